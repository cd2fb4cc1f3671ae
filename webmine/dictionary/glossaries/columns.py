"""Telling which column of someone's table holds what."""

import re

from webmine.dictionary.glossaries.glossary import Glossary, is_filled, known_tag, state_named
from webmine.errors import InputError
from webmine.text.folding import fold
from webmine.text.tables import FORM_HEADINGS, NAME_HEADINGS, Row, Table

HEADINGS = re.compile(f"{NAME_HEADINGS.pattern}|{FORM_HEADINGS.pattern}")
_DETAILS = {
    "lang": re.compile("lang|language|locale|target(lang|language)|语言"),
    "state": re.compile("state|status"),
    "referent": re.compile("referent"),
    "type": re.compile("type|kind|category|类型|类别"),
    "gender": re.compile("gender|sex|性别"),
    "case": re.compile("case|caserule"),
    "note": re.compile("notes?|comments?|info|description|remarks?|备注|说明|注释"),
}
_SAMPLE = 200
_OR = re.compile("[/／;；]")


def read_rows(table: Table, glossary: Glossary) -> None:
    if not table.rows:
        return
    found = {key: at for key, each in _DETAILS.items() if (at := table.find(each)) is not None}
    # Another tool's status column may hold anything, but one that has our words has only those.
    if "state" in found and not any(_is_state(row.cell(found["state"])) for row in table.rows):
        del found["state"]
    free = [at for at in range(max(len(r.cells) for r in table.rows)) if at not in found.values()]
    forms = _form_columns(table, free, glossary)
    name = _name_column(table, [at for at in free if at not in forms])
    if name is None or not forms:
        raise InputError(
            f"{table.place} has no column of names beside one of {glossary.language.name} forms;"
            " head them 'name' and 'form', or pass --lang"
        )
    rows = table.rows
    if not table.header:
        rows = _below_the_titles(rows, name, min(forms), glossary)
        found["note"] = max(name, *forms) + 1
    for row in rows:
        cells = {key: row.cell(at) for key, at in found.items()}
        for at in [at for at in forms if row.cell(at)] or [min(forms)]:
            given = cells | ({"lang": forms[at]} if forms[at] else {})
            # A table with states has a row for each form; people write 雪梨／悉尼 in one cell.
            whole = "state" in found or _OR.search(row.cell(name)) or not is_filled(row.cell(at))
            texts = [] if whole else [each for each in _OR.split(row.cell(at)) if each.strip()]
            for text in texts or [row.cell(at)]:
                glossary.add(f":{row.line}", row.cell(name), text, evidence=(), **given)


def _is_state(cell: str) -> bool:
    return bool(cell and state_named(cell))


def _cells(table: Table, at: int) -> list[str]:
    return [row.cell(at) for row in table.rows[:_SAMPLE] if is_filled(row.cell(at))]


def _form_columns(table: Table, free: list[int], glossary: Glossary) -> dict[int, str]:
    """Each column of forms, with its language where the heading gives one."""
    tagged = {
        at: tag
        for at, heading in enumerate(table.header)
        if (tag := known_tag(heading)) and len(heading) <= len("zh-Hant-TW")
    }
    if tagged:
        return tagged
    if (headed := table.find(FORM_HEADINGS)) is not None:
        return {headed: ""}
    for at in free:
        cells = _cells(table, at)
        if cells and sum(map(glossary.language.written_in, cells)) * 2 >= len(cells):
            return {at: ""}
    return {}


def _name_column(table: Table, free: list[int]) -> int | None:
    headed = [at for at in free if at < len(table.header)]
    headed = [at for at in headed if NAME_HEADINGS.fullmatch(fold(table.header[at]))]
    for at in headed or free:
        cells = _cells(table, at)
        latin = sum(bool(re.search("[a-z]", fold(cell))) for cell in cells)
        if cells and (latin * 2 >= len(cells) or len(headed) == 1):
            return at
    return None


def _below_the_titles(rows: list[Row], name: int, form: int, glossary: Glossary) -> list[Row]:
    """Without the titles and unknown headings that come before the first pair."""
    for at, row in enumerate(rows):
        if row.cell(name) == row.cell(form) != "" or (
            re.search("[a-z]", fold(row.cell(name)))
            and glossary.language.written_in(row.cell(form))
        ):
            if at:
                glossary.skipped["above the first pair, as headings"] += at
            return rows[at:]
    return rows
