"""JSON: the backup, which holds everything, and the simpler shapes that other tools use."""

from pathlib import Path
from typing import Any

import msgspec

from webmine.dictionary.entries import Entry, is_well_marked
from webmine.dictionary.glossaries.glossary import Export, Glossary, details_of
from webmine.errors import InputError
from webmine.text.files import kind_of, read_text

_VERSION = 1
_LARGEST = 1000 << 20  # a backup has the evidence too
_KEYS = {
    "name": ("name", "source", "src", "term"),
    "text": ("text", "form", "target", "dst", "translation"),
    "note": ("note", "info", "comment"),
} | {key: (key,) for key in ("lang", "state", "referent", "type", "gender", "case")}


class _Backup(msgspec.Struct):
    entries: list[Entry]


def write_json(export: Export) -> bytes:
    records = msgspec.to_builtins(export.entries)
    for record in records:
        del record["id"]
    document = msgspec.json.encode({"webmine": _VERSION, "entries": records})
    return msgspec.json.format(document, indent=1) + b"\n"


def read_json(path: Path, encoding: str | None, glossary: Glossary) -> None:
    text = read_text(path, _LARGEST, encoding)
    try:
        decoder = msgspec.json.Decoder()
        content = decoder.decode_lines(text) if kind_of(path) == ".jsonl" else decoder.decode(text)
        if isinstance(content, dict) and content.keys() >= {"webmine", "entries"}:
            if msgspec.convert(content["webmine"], float) > _VERSION:
                raise InputError(f"{path} was written by a newer webmine; upgrade to import it")
            _restore(msgspec.convert(content, _Backup).entries, glossary)
        elif isinstance(content, dict):
            for name, form in msgspec.convert(content, dict[str, str | None]).items():
                glossary.add("", name, form or "")
        else:
            _read_records(msgspec.convert(content, list[dict[str, Any]]), glossary)
    except (msgspec.MsgspecError, RecursionError) as error:
        raise InputError(f"{path} is not a JSON glossary: {error}") from None


def _restore(entries: list[Entry], glossary: Glossary) -> None:
    for number, entry in enumerate(entries, 1):
        for form in entry.forms:
            where = f", entry {number}"
            if not all(map(is_well_marked, form.evidence)):
                raise InputError(f"{glossary.place}{where}: a mark lies outside its snippet")
            glossary.add(
                where, entry.name, form.text, form.lang, form.state,
                evidence=form.evidence, added=form.added, **details_of(entry),
            )  # fmt: skip


def _read_records(records: list[dict[str, Any]], glossary: Glossary) -> None:
    for number, record in enumerate(records, 1):
        given = {key.lower(): str(value) for key, value in record.items() if value is not None}
        cells = {
            field: next((given[key] for key in keys if key in given), "")
            for field, keys in _KEYS.items()
        }
        glossary.add(f", entry {number}", evidence=(), **cells)
