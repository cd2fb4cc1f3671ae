"""What every format reads into and writes from."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from typing import Any, Self, get_args

from webmine.dictionary.entries import DETAILS, LONGEST_NOTE, Case, Entry, Form, State, one_line
from webmine.errors import InputError
from webmine.results import Evidence
from webmine.text.folding import MIDDLE_DOTS
from webmine.text.languages import LANGUAGES, Language, every_language, language
from webmine.text.names import clean_name, with_dot

LARGEST_GLOSSARY = 200 << 20
_SCRIPTS = {"hans": "CN", "hant": "TW"}
_FAILED_FORMULA = re.compile(r"#(N/A|(REF|VALUE|NULL|NUM|DIV/0|SPILL|CALC)!|NAME\?)")
_STATES: dict[str, State] = {
    "": "accepted",
    "admitted": "accepted",
    "approved": "accepted",
    "deprecated": "rejected",
    "superseded": "rejected",
    "forbidden": "rejected",
    "notrecommended": "rejected",
    **{state: state for state in get_args(State)},
}


def known_tag(tag: str) -> str | None:
    """Our tag for another tool's, such as zh-TW for zh-Hant; None for another language."""
    code, *rest = re.split("[-_]", tag.strip().lower())
    # ja-Latn is a romanisation, and so no form.
    if "latn" in rest or not (profile := LANGUAGES.get(code) or every_language().get(code)):
        return None
    regions = [part.upper() for part in rest] + [_SCRIPTS.get(part) for part in rest]
    return next((f"{code}-{each}" for each in regions if each in profile.regions), code)


def is_filled(cell: str) -> bool:
    """The #N/A of a spreadsheet's failed lookup is no form."""
    return bool(cell.strip()) and not _FAILED_FORMULA.fullmatch(cell)


def state_named(word: str) -> State | None:
    plain = unicodedata.normalize("NFKC", word).lower()
    return _STATES.get(re.sub(r"term(-admn-sts)?$|[\s.]", "", plain))


class Glossary:
    """The entries of one file, gathered pair by pair."""

    def __init__(self, place: str, language: Language) -> None:
        self.place, self.language = place, language
        self.skipped: Counter[str] = Counter()  # by reason
        self._entries: dict[tuple[str, str], Entry] = {}
        self._assumed: list[str] = []

    @property
    def entries(self) -> list[Entry]:
        return list(self._entries.values())

    @property
    def notices(self) -> list[str]:
        return [f"skipped {count:,} {reason}" for reason, count in self.skipped.items()]

    def add(
        self,
        where: str,
        name: str,
        text: str,
        lang: str = "",
        state: str = "",
        *,
        evidence: Iterable[Evidence] = (),
        added: str = "",
        **details: str,
    ) -> None:
        """`where` continues the file's name in a message, as `:12` does."""
        tag = known_tag(lang) if lang else self.language.tag
        if tag is None or not is_filled(text):
            self.skipped[f"in the unknown language '{lang}'" if not tag else "with no form"] += 1
            return
        try:
            name, text = clean_name(name), clean_name(text, "form")
            if not (chosen := state_named(state)):
                raise InputError(f"the state is preferred, accepted or rejected, not '{state}'")
            entry = self._entry(name, {key: one_line(value) for key, value in details.items()})
            entry.choose(Form(text, tag, chosen, list(evidence), added))
        except InputError as error:
            raise InputError(f"{self.place}{where}: {error}") from None
        if not lang and text != name:
            self._assumed.append(text)

    def _entry(self, name: str, details: dict[str, str]) -> Entry:
        """The name's entry, with these details. Its rows' notes add up."""
        referent, note = details.pop("referent", ""), details.pop("note", "")
        details["case"] = details.get("case", "").lower()
        if details["case"] not in ("", *get_args(Case)):
            raise InputError(f"the case rule is auto, exact or any, not '{details['case']}'")
        entry = self._entries.setdefault((name, referent), Entry(name, referent))
        if note not in entry.note:
            entry.note = f"{entry.note}; {note}".removeprefix("; ")
        if max(map(len, (entry.note, referent, *details.values()))) > LONGEST_NOTE:
            raise InputError(f"a note or a detail has at most {LONGEST_NOTE:,} characters")
        for detail, value in details.items():
            if value:
                setattr(entry, detail, value)
        return entry

    def finish(self) -> None:
        sample = self._assumed[:1000]
        if sample and sum(map(self.language.written_in, sample)) * 2 < len(sample):
            odd = next(text for text in sample if not self.language.written_in(text))
            raise InputError(
                f"{self.place}: forms such as '{odd}' are not {self.language.name}; pass --lang"
            )
        if self.skipped and not self._entries:
            raise InputError(f"{self.place} has no pairs to import: {', '.join(self.notices)}")
        for entry in self._entries.values():
            entry.settle()


@dataclass
class Export:
    """Entries on their way out, and what the format could not hold."""

    entries: list[Entry]
    language: Language
    data: bytes = b""
    left_out: list[str] = field(default_factory=list)

    @classmethod
    def of(cls, entries: list[Entry], lang: str | None, preferred: bool) -> Self:
        profiles = [language(tag) for tag in lang.split(",")] if lang else []
        if profiles or preferred:
            entries = [replace(each, forms=_wanted(each, profiles, preferred)) for each in entries]
        return cls([each for each in entries if each.forms], (*profiles, language("zh"))[0])

    def restyle(self, dot: str) -> None:
        """Give the forms the house's middle dot, as `replace` does."""

        def styled(entry: Entry, form: Form) -> Form:
            return form if form.text == entry.name else replace(form, text=with_dot(form.text, dot))

        if dot and self.language.joiner in MIDDLE_DOTS:
            self.entries = [replace(e, forms=[styled(e, f) for f in e.forms]) for e in self.entries]

    def chosen(self) -> Iterator[tuple[Entry, Form]]:
        """Each entry with the one form to use."""
        for entry in self.entries:
            if form := entry.preferred(self.language):
                yield entry, form
            elif any(form.state != "rejected" for form in entry.forms):
                self.left_out.append(f"{entry.label}: its regions differ; name one with --lang")


def _wanted(entry: Entry, profiles: list[Language], preferred: bool) -> list[Form]:
    forms = [] if profiles else entry.forms
    for profile in profiles:
        one = entry.preferred(profile) if preferred else None
        forms += [
            form for form in ([one] if one else entry.forms_for(profile)) if form not in forms
        ]
    return [form for form in forms if form.state == "preferred" or not preferred]


def details_of(entry: Entry) -> dict[str, Any]:
    """The referent and the details that are set."""
    details = {key: getattr(entry, key) for key in ("referent", *DETAILS)}
    return {key: text for key, text in details.items() if text and (key, text) != ("case", "auto")}


def remark(entry: Entry) -> str:
    """All of those that a reader cares for, for a format with one comment."""
    return "; ".join(text for key, text in details_of(entry).items() if key != "case")
