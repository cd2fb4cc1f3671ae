"""A table of pairs: whether it has a header, and which two columns hold the spellings."""

import re
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from webmine.errors import InputError
from webmine.matching.names import match
from webmine.matching.spelling import LATIN, checked
from webmine.text.folding import fold
from webmine.text.tables import NAME_HEADINGS, Table, read_table

_NEVER = re.compile("(?!)")
_SAMPLE = 1000


def read_pairs(
    path: Path, columns: Sequence[str], header: bool | None, encoding: str | None
) -> tuple[Table, int, int]:
    """The table and its two columns. `columns` are headings or numbers, or none."""
    if len(columns) not in (0, 2):
        raise InputError("give --column twice, once for each spelling")
    named = [re.escape(fold(each)) for each in columns if not each.isdecimal()]
    headings = re.compile("|".join(named)) if named else NAME_HEADINGS
    table = read_table(
        path, encoding, headings=_NEVER if header is False else headings, delimited=True
    )
    if not table.header and table.rows and header is None and not named:
        header = _looks_headed(table) or None
    if header and table.rows and not table.header:
        table.header = table.rows.pop(0).cells
    if not table.rows:
        raise InputError(f"{table.place} holds no pairs")
    one, other = [_column(table, each) for each in columns] or _name_columns(table)
    if one == other:
        raise InputError("give two different columns")
    top = table.rows[0]
    if header is None and not table.header and not _is_pair(top.cell(one), top.cell(other)):
        raise InputError(
            f"{table.place}:{top.line} may be headings or a pair; give --header or --no-header"
        )
    return table, one, other


def width(table: Table) -> int:
    return max(len(table.header), *(len(row.cells) for row in table.rows))


def _is_name(cell: str) -> bool:
    return any(map(str.isalpha, cell)) and not any(map(str.isdigit, cell))


def _looks_headed(table: Table) -> bool:
    """Words stand above a column of numbers, or lower case above names that never are."""
    top, *rows = table.rows[:_SAMPLE]
    if not rows or not all(any(map(str.isalpha, cell)) for cell in top.cells if cell):
        return False
    below = [row.cell(at) for row in rows for at in range(len(top.cells))]
    lower = all(c.islower() for c in top.cells if c) and not any(map(str.islower, below))
    return lower or any(
        _is_name(cell) and all(any(map(str.isdigit, row.cell(at))) for row in rows)
        for at, cell in enumerate(top.cells)
    )


def _is_pair(one: str, other: str) -> bool:
    """Two headings are seldom in different scripts, or alike."""
    with suppress(InputError):
        latin = {checked(each, None).script == LATIN for each in (one, other)}
        return len(latin) == 2 or match(one, other).same
    return True  # a bad row, which is kept with its reason


def _name_columns(table: Table) -> list[int]:
    found = []
    for at in range(width(table)):
        cells = [cell for row in table.rows[:_SAMPLE] if (cell := row.cell(at))]
        if cells and 2 * sum(map(_is_name, cells)) >= len(cells):
            found.append(at)
    if len(found) != 2:
        raise InputError(
            f"which two columns of {table.place} hold the spellings?"
            f" Give --column twice, from: {_choices(table)}"
        )
    return found


def _column(table: Table, asked: str) -> int:
    if asked.isdecimal():
        found = [at for at in range(width(table)) if str(at + 1) == asked.lstrip("0")]
    else:
        found = [at for at, each in enumerate(table.header) if each == asked]
        found = found or [at for at, each in enumerate(table.header) if fold(each) == fold(asked)]
    if len(found) > 1:
        raise InputError(f"{table.place} has several columns '{asked}'; give a number")
    if not found:
        raise InputError(f"{table.place} has no column '{asked}'; it has: {_choices(table)}")
    return found[0]


def _choices(table: Table) -> str:
    cells = table.header or table.rows[0].cells
    return ", ".join(f"{at} ({cell[:30]})" for at, cell in enumerate(cells[:20], 1))
