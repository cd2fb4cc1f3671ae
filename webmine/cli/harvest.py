"""`webmine harvest` and `download`."""

from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from webmine.cli import options
from webmine.cli.output import plural, print_csv, print_json, table_lines
from webmine.cli.terminal import ProgressBar, complain, say, styled
from webmine.errors import InputError

if TYPE_CHECKING:
    from webmine.harvest.lexicon import Lexicon


class LexiconFormat(StrEnum):
    jsonl = "jsonl"
    csv = "csv"
    sqlite = "sqlite"
    table = "table"


def harvest(
    paths: Annotated[list[str], typer.Argument(metavar="PATH...", show_default=False)],
    lang: options.Lang,
    output: Annotated[
        Path | None,
        typer.Option(
            "--output", "-o", metavar="FILE", help="Write a .jsonl, .csv or .sqlite file."
        ),
    ] = None,
    form: Annotated[
        LexiconFormat | None,
        typer.Option(
            "--format", case_sensitive=False, help="[default: as --output ends, or jsonl]"
        ),
    ] = None,
    min_confidence: Annotated[
        float, typer.Option(metavar="P", min=0, max=1, help="Leave out less certain pairs.")
    ] = 0,
    min_sites: Annotated[
        int, typer.Option(metavar="N", min=1, help="Leave out pairs that fewer sites use.")
    ] = 1,
    snippets: Annotated[
        int, typer.Option(metavar="N", min=1, max=10, help="Snippets for each form.")
    ] = 3,
    deep: Annotated[
        bool, typer.Option("--deep", help="Read names outside brackets too; much slower.")
    ] = False,
    workers: Annotated[
        int, typer.Option(metavar="N", min=1, max=1024, help="Processes on this machine.")
    ] = 1,
    scheduler: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Run on this Dask cluster.")
    ] = None,
    work: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="Where to keep finished work; a cluster must share it."),
    ] = None,
    shard_size: Annotated[
        float, typer.Option(metavar="MB", min=0.001, max=1e6, help="Input for one task.")
    ] = 8,
    model: options.ModelPath = None,
    encoding: options.Encoding = None,
) -> int:
    """Mine every name pair from a dump, a crawl or your own pages.

    Takes files, folders, globs and fsspec addresses of WARC, WET, MediaWiki XML, CirrusSearch,
    ZIM, JSON Lines, HTML, Markdown and text. Stop at any time: a rerun does only the rest.

    \b
    webmine harvest zhwiki-*.xml.bz2 --lang zh --workers 4 --output names.sqlite
    webmine harvest 'crawl/*.wet.gz' --lang ja --min-confidence 0.9 --format csv
    """
    from webmine.harvest.lexicon import check_output
    from webmine.harvest.running import harvest as run

    if output:
        check_output(output, form, paths)
    elif form is LexiconFormat.sqlite:
        raise InputError("--format sqlite needs --output FILE")
    with ProgressBar() as progress:
        lexicon = run(
            paths, lang, workers=workers, scheduler=scheduler, work=work, deep=deep, model=model,
            encoding=encoding, shard_bytes=int(shard_size * (1 << 20)), progress=progress,
        ).keeping(min_confidence, min_sites, snippets)  # fmt: skip
    if output:
        lexicon.save(output, form)
    else:
        _print(lexicon, form)
    tally, given = lexicon.tally, lexicon.given
    say(
        f"Harvested {plural(given.pairs, 'pair')} for {plural(given.names, 'name')} from "
        f"{plural(tally.pages, 'page')}; skipped {plural(tally.skipped, 'bad record')}; "
        f"{lexicon.reused} of {plural(lexicon.shards, 'shard')} reused, kept in {lexicon.folder}"
    )
    return 3 if tally.unread else 2 if tally.skipped and not tally.pages else 0


def _print(lexicon: "Lexicon", form: LexiconFormat | None) -> None:
    if form is LexiconFormat.table:
        for result in lexicon:
            print(*table_lines(result, lexicon.snippets, False, True), "", sep="\n")
    elif form is LexiconFormat.csv:
        for row in lexicon.rows():
            print_csv(row)
    else:
        for record in lexicon.records():
            print_json(record)


def download(
    targets: Annotated[
        list[str] | None, typer.Argument(metavar="[WIKI|CRAWL|URL]...", show_default=False)
    ] = None,
    listing: Annotated[
        str | None,
        typer.Option("--from", metavar="LIST", help="A file or URL of paths, as wet.paths.gz."),
    ] = None,
    folder: Annotated[
        Path, typer.Option("--to", metavar="DIR", help="Where to put the files.")
    ] = Path(),
    first: Annotated[
        int | None, typer.Option(metavar="N", min=1, help="Only the first N files.")
    ] = None,
    mirror: Annotated[
        str, typer.Option(metavar="URL", help="In place of Wikimedia's or Common Crawl's server.")
    ] = "",
    checksum: Annotated[
        str, typer.Option(metavar="HEX", help="The MD5 or SHA that one URL must have.")
    ] = "",
) -> int:
    """Fetch a Wikipedia dump or crawl files, and print their paths. A rerun resumes.

    \b
    webmine download zhwiki --to dumps
    webmine download CC-MAIN-2025-18 --first 10 --to crawl
    """
    from webmine.harvest.catalogue import download as fetch

    status = 0
    with ProgressBar() as progress:
        for remote, outcome in fetch(
            targets or (), folder, listing=listing, mirror=mirror, first=first, checksum=checksum,
            progress=progress,
        ):  # fmt: skip
            if isinstance(outcome, Path):
                checked = f"{remote.algorithm} matches" if remote.digest else "no checksum to check"
                say(f"{remote.name}: {checked}")
                print(styled(str(outcome)), flush=True)
            else:
                complain(str(outcome))
                status = 3
    return status
