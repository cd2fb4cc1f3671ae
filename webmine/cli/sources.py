"""`webmine sources`, `cache` and `languages`: what webmine has to work with."""

import asyncio
import time
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from typing import Annotated
from urllib.parse import unquote_plus

import typer

from webmine import settings
from webmine.cli import options
from webmine.cli.options import Format
from webmine.cli.output import print_rows
from webmine.cli.terminal import say
from webmine.errors import InputError
from webmine.lookup import Miner
from webmine.models.model import quality
from webmine.sources.http.cache import ReplyCache
from webmine.text.languages import every_language

cache_app = typer.Typer(
    help="Inspect, clear, export or import the cached replies.", rich_markup_mode=None
)


def sources(
    source: options.Sources = None,
    test: Annotated[
        bool, typer.Option("--test", help="Send each source a query, past the cache.")
    ] = False,
    form: options.OutputFormat = Format.table,
) -> int:
    """Show the sources and settings in use, and test them."""
    miner = Miner(sources=source or ())
    if test and miner.settings.offline:
        raise InputError("--test opens connections, and the settings say offline")
    rows = [{"source": each.name, "about": each.about()} for each in miner.sources]
    verdicts = asyncio.run(_test(miner)) if test else [{}] * len(rows)
    print_rows([row | verdict for row, verdict in zip(rows, verdicts, strict=True)], form)
    chosen = miner.settings
    files = ", ".join(map(str, chosen.files)) or f"none yet; yours go in {settings.user_file()}"
    say(f"Settings: {files}")
    say(f"Dictionary: {miner.dictionary.path}")
    say(f"Cache: {miner.fetcher.cache.path.parent}" + "; offline" * chosen.offline)
    return 3 if any(verdict.get("state") == "failed" for verdict in verdicts) else 0


async def _test(miner: Miner) -> list[dict[str, str]]:
    miner.fetcher.settings = replace(miner.settings, cache_days=0)

    async def one(name: str) -> dict[str, str]:
        started = time.monotonic()
        result = await miner.lookup("London", only=[name], budget=1, saved=False)
        detail = (
            result.errors[0].message if result.errors else f"{time.monotonic() - started:.1f} s"
        )
        return {"state": result.sources[name], "detail": detail}

    async with miner:
        return await asyncio.gather(*(one(each.name) for each in miner.sources))


def languages(form: options.OutputFormat = Format.table) -> None:
    """List the languages, with their measured quality."""
    rows = [
        {"lang": " ".join(each.tags), "name": each.name}
        | {
            task: quality().get(code, {}).get(task, "unmeasured")
            for task in ("mining", "generation")
        }
        for code, each in every_language().items()
    ]
    print_rows(rows, form)
    say("Figures are top-1 accuracy; docs/figures.md says how they were measured.")


def _cache(folder: Path | None) -> closing[ReplyCache]:
    return closing(ReplyCache(folder, settings.load()))


@cache_app.command("info")
def info(cache: options.Cache = None, form: options.OutputFormat = Format.table) -> None:
    """Count the replies of each source."""
    with _cache(cache) as replies:
        rows = replies.summary()
    print_rows(rows, form)
    say(f"{replies.path}{'' if rows else ' holds nothing'}")


@cache_app.command("list")
def list_replies(cache: options.Cache = None, form: options.OutputFormat = Format.table) -> None:
    """List the cached requests, oldest first."""
    with _cache(cache) as replies:
        rows = [
            {"date": day, "source": source, "request": unquote_plus(request)}
            for day, source, request in replies.requests()
        ]
    print_rows(rows, form)


@cache_app.command()
def clear(
    source: Annotated[str | None, typer.Option(metavar="KIND", help="Only this source's.")] = None,
    expired: Annotated[bool, typer.Option("--expired", help="Only the expired ones.")] = False,
    cache: options.Cache = None,
) -> None:
    """Delete cached replies."""
    with _cache(cache) as replies:
        count = replies.clear(source, expired)
    say(f"Replies cleared from {replies.path}: {'all' if count is None else count}")


@cache_app.command()
def export(
    file: Annotated[Path, typer.Argument(metavar="FILE")], cache: options.Cache = None
) -> None:
    """Write the replies as JSON Lines."""
    with _cache(cache) as replies:
        say(f"Replies exported to {file}: {replies.export(file)}")


@cache_app.command("import")
def import_replies(
    file: Annotated[Path, typer.Argument(metavar="FILE")], cache: options.Cache = None
) -> None:
    """Add the replies of an export."""
    with _cache(cache) as replies:
        say(f"Replies imported: {replies.load(file)}")
