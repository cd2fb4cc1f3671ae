"""`webmine match`."""

from pathlib import Path
from typing import Annotated

import typer

from webmine.cli import options
from webmine.cli.options import Format
from webmine.cli.output import print_rows
from webmine.cli.terminal import complain
from webmine.errors import InputError
from webmine.matching import match_many
from webmine.matching.spelling import checked
from webmine.text.tables import read_table

Spelling = Annotated[str | None, typer.Argument(metavar="[SPELLING]", callback=options.as_typed)]


def match(
    first: Spelling = None,
    second: Spelling = None,
    file: Annotated[
        Path | None,
        typer.Option("--from", metavar="FILE", help="A table with two spellings in each row."),
    ] = None,
    lang: options.AnyLang = None,
    form: options.OutputFormat = Format.table,
    encoding: options.Encoding = None,
) -> int:
    """Score whether two spellings, in any scripts, are one name."""
    if file and first is None:
        table = read_table(file, encoding, delimited=True)
        at = table.first_column()
        given = [(f"{table.place}:{r.line}: ", (r.cell(at), r.cell(at + 1))) for r in table.rows]
    elif file or first is None or second is None:
        raise InputError("give two SPELLINGs, or --from FILE")
    else:
        given = [("", (first, second))]
    pairs = []
    for place, pair in given:
        try:
            checked(pair[0], None), checked(pair[1], None)
            pairs.append(pair)
        except InputError as error:
            complain(f"{place}{error}")
    rows = [
        {"first": one, "second": other, "same": found.same, "score": found.score}
        | {"distance": found.distance, "romanised": " ".join(found.romanised)}
        for (one, other), found in zip(pairs, match_many(pairs, lang), strict=True)
    ]
    print_rows(rows, form)
    return 2 if len(pairs) < len(given) else 0
