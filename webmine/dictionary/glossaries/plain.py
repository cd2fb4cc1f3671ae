"""The tab-separated, unquoted glossaries of OmegaT and DeepL."""

import re
from collections import defaultdict
from pathlib import Path

from webmine.dictionary.glossaries.glossary import LARGEST_GLOSSARY, Export, Glossary, remark
from webmine.dictionary.glossaries.sheets import read_csv
from webmine.errors import InputError
from webmine.text.files import read_text
from webmine.text.folding import fold
from webmine.text.tables import lines_of

_QUOTED_CELL = re.compile(r'(?:^|\t)"[^"\n]*[,\t][^"\n]*"(?:\t|\r?$)', re.MULTILINE)
_DEEPL_TERM = 1024  # bytes
_DEEPL_FILE = 10_000_000


def write_omegat(export: Export) -> bytes:
    lines = ["# -*- coding: utf-8 -*-\n"]
    for entry in export.entries:
        if entry.name.startswith("#"):
            export.left_out.append(f"{entry.label}: OmegaT would take it for a comment")
            continue
        for text in dict.fromkeys(form.text for form in entry.forms if form.state != "rejected"):
            lines.append(f"{entry.name}\t{text}\t{remark(entry)}".rstrip("\t") + "\n")
    return "".join(lines).encode()


def write_deepl(export: Export) -> bytes:
    targets: dict[str, set[str]] = defaultdict(set)
    for entry, form in export.chosen():
        targets[entry.name].add(form.text)
    lines = []
    for name, forms in targets.items():
        if len(forms) > 1:
            export.left_out.append(f"{name}: it has several referents, and DeepL takes one form")
        elif max(len(term.encode()) for term in (name, *forms)) > _DEEPL_TERM:
            export.left_out.append(f"{name}: DeepL takes at most {_DEEPL_TERM} bytes a term")
        else:
            lines.append(f"{name}\t{forms.pop()}\n")
    data = "".join(lines).encode()
    if len(data) > _DEEPL_FILE:
        raise InputError("the glossary is larger than DeepL's limit of 10 MB")
    return data


def read_omegat(path: Path, encoding: str | None, glossary: Glossary) -> None:
    _read(path, encoding, glossary, comment="#")


def read_deepl(path: Path, encoding: str | None, glossary: Glossary) -> None:
    _read(path, encoding, glossary, comment=None)


def _read(path: Path, encoding: str | None, glossary: Glossary, comment: str | None) -> None:
    text = read_text(path, LARGEST_GLOSSARY, encoding)
    lines = {
        number: line.split("\t", 2)
        for number, line in enumerate(lines_of(text, str(path)), 1)
        if line.strip() and not (comment and line.startswith(comment))
    }
    pairs = [cells for cells in lines.values() if len(cells) > 1]
    # People save any table as .txt; one that does not open with a plain pair is read as a table.
    from_excel = comment and not text.startswith(comment) and _QUOTED_CELL.search(text)
    if lines and (from_excel or not (pairs and _is_plain_pair(pairs[0], glossary))):
        read_csv(path, encoding, glossary)
        return
    for number, cells in lines.items():
        name, form, note = (*cells, "", "")[:3]
        glossary.add(f":{number}", name, form, note=note)


def _is_plain_pair(cells: list[str], glossary: Glossary) -> bool:
    name, form, written_in = *cells[:2], glossary.language.written_in
    quoted = name.startswith('"') and form.startswith('"')
    latin = bool(re.search("[a-z]", fold(name)))
    return name == form or (latin and written_in(form) and not quoted)
