"""`webmine cache`."""

from contextlib import closing
from pathlib import Path
from typing import Annotated
from urllib.parse import unquote_plus

import typer

from webmine import settings
from webmine.cli import options
from webmine.cli.options import Format
from webmine.cli.output import print_rows
from webmine.cli.terminal import say
from webmine.sources.http.cache import ReplyCache

app = typer.Typer(
    help="Inspect, clear, export or import the cached replies.", rich_markup_mode=None
)


def _cache(folder: Path | None) -> closing[ReplyCache]:
    return closing(ReplyCache(folder, settings.load()))


@app.command()
def info(cache: options.Cache = None, form: options.OutputFormat = Format.table) -> None:
    """Count the replies of each source."""
    with _cache(cache) as replies:
        rows = replies.summary()
    print_rows(rows, form)
    say(f"{replies.path}{'' if rows else ' holds nothing'}")


@app.command("list")
def list_replies(cache: options.Cache = None, form: options.OutputFormat = Format.table) -> None:
    """List the cached requests, oldest first."""
    with _cache(cache) as replies:
        rows = [
            {"date": day, "source": source, "request": unquote_plus(request)}
            for day, source, request in replies.requests()
        ]
    print_rows(rows, form)


@app.command()
def clear(
    source: Annotated[str | None, typer.Option(metavar="KIND", help="Only this source's.")] = None,
    expired: Annotated[bool, typer.Option("--expired", help="Only the expired ones.")] = False,
    cache: options.Cache = None,
) -> None:
    """Delete cached replies."""
    with _cache(cache) as replies:
        count = replies.clear(source, expired)
    say(f"Replies cleared from {replies.path}: {'all' if count is None else count}")


@app.command()
def export(
    file: Annotated[Path, typer.Argument(metavar="FILE")], cache: options.Cache = None
) -> None:
    """Write the replies as JSON Lines."""
    with _cache(cache) as replies:
        say(f"Replies exported to {file}: {replies.export(file)}")


@app.command("import")
def import_replies(
    file: Annotated[Path, typer.Argument(metavar="FILE")], cache: options.Cache = None
) -> None:
    """Add the replies of an export."""
    with _cache(cache) as replies:
        say(f"Replies imported: {replies.load(file)}")
