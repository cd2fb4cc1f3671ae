"""Quality through a real MediaWiki, and offline: python -m benchmarks.services DATA"""

import asyncio
import re
import sys
from pathlib import Path

import webmine
from benchmarks.common import clean_home, key_entries, mining_scores, records
from tests import servers
from training.lists import rows
from webmine.text.folding import fold


def through_mediawiki(data: Path) -> None:
    entries = key_entries(data, "zh.tune")[:100]
    names, corpus = [entry["name"] for entry in entries], data / "pages/zh"
    mention = re.compile(f"(?<![A-Za-z])(?:{'|'.join(map(re.escape, names))})(?![A-Za-z])")
    texts = (f"{page['title']}\n\n{page['text']}" for page in records(corpus))
    articles = {f"页{n}": text for n, text in enumerate(filter(mention.search, texts))}

    def top1(results: list[webmine.Result]) -> float:
        return mining_scores(data, entries, (result.as_dict() for result in results))["top1"]

    async def ask(api: str) -> tuple[list[webmine.Result], int]:
        async with webmine.Miner(sources=[f"wikipedia={api}"]) as miner:
            return [r async for r in miner.lookup_many(names)], miner.fetcher.sent.total()

    with servers.mediawiki(articles) as api:
        results, sent = asyncio.run(ask(api))
    local = top1(list(webmine.lookup_many(names, corpus=corpus)))
    print(
        f"MediaWiki with {len(articles)} pages: top1 {top1(results):.3f} against {local:.3f} by "
        f"--corpus; {sent / len(names):.2f} requests a name; "
        f"{sum(bool(r.errors) for r in results)} failed"
    )


def offline() -> None:
    known = rows(Path(__file__).with_name("well_known.tsv"))[1:]
    results = list(webmine.lookup_many([name for name, _ in known], sources=["reference"]))
    listed = sum(any(c.status == "listed" for c in result.candidates) for result in results)
    missed = [
        name
        for (name, forms), result in zip(known, results, strict=True)
        if {fold(c.text) for c in result.candidates[:3]}.isdisjoint(map(fold, forms.split()))
    ]
    print(
        f"offline, {len(known)} well-known names: {listed} listed, "
        f"{len(known) - len(missed)} right in three"
    )
    print("  missed:", ", ".join(missed))


if __name__ == "__main__":
    with clean_home():
        through_mediawiki(Path(sys.argv[1]))
        offline()
