"""`webmine match`."""

from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import typer

from webmine.cli import options
from webmine.cli.options import Format
from webmine.cli.output import print_rows
from webmine.cli.terminal import complain
from webmine.errors import InputError
from webmine.matching import Match, match_many
from webmine.matching.spelling import fault_in
from webmine.matching.table import read_pairs, width
from webmine.text.tables import Table

Spelling = Annotated[str | None, typer.Argument(metavar="[SPELLING]", callback=options.as_typed)]
_VERDICT = ("same", "score", "distance", "romanised")


def match(
    first: Spelling = None,
    second: Spelling = None,
    file: Annotated[
        Path | None,
        typer.Option("--from", metavar="FILE", help="A table with two spellings in each row."),
    ] = None,
    column: Annotated[
        list[str] | None,
        typer.Option(metavar="HEADING|N", help="A column of --from to compare; give it twice."),
    ] = None,
    header: Annotated[
        bool | None,
        typer.Option("--header/--no-header", help="Whether the table starts with headings."),
    ] = None,
    lang: options.AnyLang = None,
    form: options.OutputFormat = Format.table,
    encoding: options.Encoding = None,
) -> int:
    """Score whether two spellings, in any scripts, are one name."""
    if file and first is None:
        columns = [options.as_typed(each) or "" for each in column or ()]
        rows = list(_scored(*read_pairs(file, columns, header, encoding), lang))
    elif file or first is None or second is None:
        raise InputError("give two SPELLINGs, or --from FILE")
    elif column or header is not None:
        raise InputError("--column and --header need --from FILE")
    else:
        [found] = match_many([(first, second)], lang)
        rows = [{"first": first, "second": second, **_verdict(found)}]
    print_rows(rows, form)
    return 2 if any(row.get("error") for row in rows) else 0


def _scored(table: Table, one: int, other: int, lang: str | None) -> Iterator[dict[str, object]]:
    """Every row with all its cells; a bad one has its reason in place of a score."""
    pairs = [(row.cell(one), row.cell(other)) for row in table.rows]
    errors = [fault_in(first) or fault_in(second) for first, second in pairs]
    found = match_many((pair for pair, error in zip(pairs, errors, strict=True) if not error), lang)
    keys = _keys(table, {one: "first", other: "second"})
    for row, error in zip(table.rows, errors, strict=True):
        if error:
            complain(f"{table.place}:{row.line}: {error}")
        verdict = dict.fromkeys(_VERDICT) if error else _verdict(next(found))
        cells = {key: row.cell(at) for at, key in enumerate(keys)}
        yield {**cells, **verdict, "line": row.line, "error": error}


def _keys(table: Table, unheaded: dict[int, str]) -> list[str]:
    """The headings, made distinct from each other and from the results."""
    keys: list[str] = []
    for at in range(width(table)):
        key = "".join(table.header[at : at + 1]) or unheaded.get(at, f"column_{at + 1}")
        while key in (*keys, *_VERDICT, "line", "error"):
            key += f"_{at + 1}"
        keys.append(key)
    return keys


def _verdict(found: Match) -> dict[str, object]:
    values = found.same, found.score, found.distance, " ".join(found.romanised)
    return dict(zip(_VERDICT, values, strict=True))
