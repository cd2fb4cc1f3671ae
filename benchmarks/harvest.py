"""A harvest beside lookups, on the names in brackets: python -m benchmarks.harvest DATA [KEY]"""

import re
import sys
from pathlib import Path

import webmine
from benchmarks.common import clean_home, key_entries, mining_scores, records, show
from webmine.harvest import harvest

BRACKET = re.compile(r"[(（]\s*([A-Za-zÀ-ɏ][^()（）\n]{1,80}?)\s*[)）]")


def main(data: Path, key: str) -> None:
    pages = data / "pages/zh"
    whole = {name for page in records(pages) for name in BRACKET.findall(page["text"])}
    entries = [entry for entry in key_entries(data, key) if entry["name"] in whole]
    looked_up = webmine.lookup_many([entry["name"] for entry in entries], corpus=pages, top=20)
    show("lookup", mining_scores(data, entries, (each.as_dict() for each in looked_up), pages))
    lexicon = harvest(pages, "zh")
    with clean_home() as folder:
        lexicon.save(folder / "lexicon.jsonl")
        harvested = list(records(folder / "lexicon.jsonl"))
    show("harvest", mining_scores(data, entries, harvested, pages))
    named = {min([record["name"], *record["spellings"]]): record for record in harvested}
    sure = [each["confidence"] >= 0.9 for record in named.values() for each in record["candidates"]]
    print(f"{len(sure):,} distinct pairs, {sum(sure):,} of them with confidence 0.9 or more")


if __name__ == "__main__":
    with clean_home():
        main(Path(sys.argv[1]), (sys.argv[2:] or ["zh.tune"])[0])
