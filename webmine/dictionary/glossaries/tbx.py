"""TBX termbases. Versions 2 and 3 are read; 2 is written, because CAT tools expect it."""

from itertools import groupby
from pathlib import Path
from xml.etree.ElementTree import Element

from webmine.dictionary.glossaries import markup
from webmine.dictionary.glossaries.glossary import Export, Glossary, state_named
from webmine.dictionary.glossaries.markup import child, descendants, lang_of, text_of

_STATUS = {"preferred": "preferred", "accepted": "admitted", "rejected": "deprecated"}
_GENDERS = ("masculine", "feminine", "neuter")  # all that the standard category may hold


def write_tbx(export: Export) -> bytes:
    root = Element("martif", {"type": "TBX", markup.LANG: "en"})
    about = child(child(root, "martifHeader"), "fileDesc")
    child(child(about, "sourceDesc"), "p", "A webmine dictionary")
    body = child(child(root, "text"), "body")
    for number, entry in enumerate(export.entries, 1):
        concept = child(body, "termEntry", id=f"c{number}")
        if entry.referent:
            child(concept, "descrip", entry.referent, type="x-referent")
        if entry.type:
            child(concept, "descrip", entry.type, type="subjectField")
        if entry.note:
            child(concept, "note", entry.note)
        name = child(child(concept, "langSet", lang="en"), "tig")
        child(name, "term", entry.name)
        if entry.gender:
            kind = "grammaticalGender" if entry.gender in _GENDERS else "x-gender"
            child(name, "termNote", entry.gender, type=kind)
        if entry.case != "auto":
            child(name, "termNote", entry.case, type="x-case")
        for lang, forms in groupby(sorted(entry.forms, key=lambda f: f.lang), lambda f: f.lang):
            side = child(concept, "langSet", lang=lang)
            for form in forms:
                child(term := child(side, "tig"), "term", form.text)
                status = f"{_STATUS[form.state]}Term-admn-sts"
                child(term, "termNote", status, type="administrativeStatus")
    return markup.serialised(root)


def read_tbx(path: Path, encoding: str | None, glossary: Glossary) -> None:
    root = markup.parse(path, encoding, "TBX", ("martif", "tbx"))
    for number, concept in enumerate(descendants(root, "termEntry", "conceptEntry"), 1):
        sides = list(descendants(concept, "langSet", "langSec"))
        source = markup.names_side(sides, lang_of(root))
        if source is None or len(sides) == 1:
            glossary.skipped["with no name and form to pair"] += 1
            continue
        notes = [text_of(note) for note in descendants(concept, "note")]
        details = {
            "referent": _category(concept, "x-referent"),
            "type": _category(concept, "subjectField"),
            "note": "; ".join(dict.fromkeys(notes)) or _category(concept, "definition"),
            "gender": _category(source, "x-gender") or _category(source, "grammaticalGender"),
            "case": _category(source, "x-case"),
        }
        forms = [
            (lang_of(side), *term) for side in sides if side != source for term in _terms(side)
        ]
        for name, _ in _terms(source):
            for lang, text, state in forms:
                glossary.add(f", entry {number}", name, text, lang, state, evidence=(), **details)


def _terms(side: Element) -> list[tuple[str, str]]:
    terms: list[tuple[str, str]] = []
    for section in descendants(side, "tig", "ntig", "termSec"):
        status = _category(section, "administrativeStatus") or _category(
            section, "normativeAuthorization"
        )
        terms += [(text_of(t), state_named(status) or "") for t in descendants(section, "term")]
    return terms


def _category(parent: Element, kind: str) -> str:
    """A data category, which version 3 may give as an element of its own."""
    return next((text_of(e).strip() for e in parent.iter() if kind in (e.get("type"), e.tag)), "")
