"""Checking a finished translation against the dictionary."""

import re
from collections.abc import Iterator

from webmine.dictionary import Entry
from webmine.dictionary.parts import is_person, matching_parts
from webmine.documents.matcher import Matcher, Term, terms_of
from webmine.documents.part import Document, Part, Problem
from webmine.documents.spotting import CharacterSpotter, Known, WordSpotter, spotter_for
from webmine.errors import InputError
from webmine.text.languages import Language

_EPISODE = re.compile(r"(?<![a-z\d])(?:s(\d+)[ ._-]?e|(\d\d?)x)(\d{1,3})(?!\d)", re.IGNORECASE)
_ENDINGS = re.compile(r"(?:[._-][a-z]{2,3}(?:[-_][a-z]{2,4})?)?\.\w+$", re.IGNORECASE)


def find_drift(
    documents: list[Document], entries: list[Entry], language: Language
) -> list[Problem]:
    """Each use of a rejected form, a variant that is not preferred, or a near spelling."""
    spotter = spotter_for(language, list(_known(entries, language)))
    problems = []
    for part in (part for document in documents for part in document.parts):
        for start, end, known, near in spotter.find(part.text):
            if near or known.fault:
                written = " ".join(part.text[start:end].split())
                fault = f"is close to {known.text}, a form of" if near else known.fault
                advice = f"; use {known.wanted}" if known.wanted else ""
                problems.append(part.problem(start, end, f"{written} {fault} {known.name}{advice}"))
    return problems


def _known(entries: list[Entry], language: Language) -> Iterator[Known]:
    for entry in entries:
        preferred = entry.preferred(language)
        wanted = preferred.text if preferred else ""
        parts = matching_parts(entry.name, wanted) if is_person(entry) else {}
        yield from (Known(text, part, text) for part, text in parts.items())
        for form in entry.forms_for(language):
            if form.state == "rejected":
                yield Known(form.text, entry.label, wanted, "was rejected for")
            elif preferred and form is not preferred:
                yield Known(form.text, entry.label, wanted, "is not the preferred form of")
            else:
                yield Known(form.text, entry.label, form.text)


def find_missing(
    originals: list[Document],
    translations: list[Document],
    entries: list[Entry],
    language: Language,
) -> list[Problem]:
    """Each cue of the original whose name has no saved form in the cues shown at that time."""
    matcher, problems = Matcher(terms_of(entries, language)), []
    watcher = spotter_for(language, list(_known(entries, language)))
    for original, translation in _paired(originals, translations):
        for cue in original.cues:
            matches = [m for m in matcher.find(original.text[cue.start : cue.end]) if m.is_name]
            shown = translation.cues_beside(cue) if matches else []
            for terms in {match.terms[0].name: match.terms for match in matches}.values():
                forms = [term.text for term in terms if term.text]
                # A subtitle has little room, so a part of a full name will do.
                short = [t for term in terms for t in matching_parts(term.name, term.text).values()]
                spotter = spotter_for(language, [Known(t, "", t) for t in forms + short])
                texts = [translation.text[each.start : each.end] for each in shown]
                if forms and all(near for text in texts for *_, near in spotter.find(text)):
                    if any(_drifts(watcher, text, terms[0]) for text in texts):
                        continue  # `find_drift` tells of it, and says more
                    message = f"the cue lacks {' or '.join(forms)}, for {terms[0].name}"
                    part, where = (translation, shown[0]) if shown else (original, cue)
                    problems.append(part.problem(where.start, where.end, message))
    return problems


def _drifts(spotter: CharacterSpotter | WordSpotter, text: str, term: Term) -> bool:
    return any(
        (near or known.fault) and known.name in (term.name, term.entry.label)
        for *_, known, near in spotter.find(text)
    )


def _episode(name: str) -> str:
    """What Show.S01E02.en.srt shares with its translation: the number, or else the stem."""
    if found := _EPISODE.search(name):
        return f"{int(found[1] or found[2])}x{int(found[3])}"
    return _ENDINGS.sub("", name).casefold()


def _paired(originals: list[Document], translations: list[Document]) -> list[tuple[Part, Part]]:
    """By name or by episode where those agree, and otherwise in order."""
    for key in (str, _episode):
        named = {key(document.name): document for document in originals}
        strays = [each.name for each in translations if key(each.name) not in named]
        if len(named) == len(originals) and not strays:
            originals = [named[key(document.name)] for document in translations]
            break
    else:
        if strays and all(_EPISODE.search(each.name) for each in (*originals, *translations)):
            raise InputError(f"no original is the same episode as {strays[0]}")
    if len(originals) != len(translations):
        raise InputError("give one original for each translation, or originals with the same names")
    for document in (*originals, *translations):
        if not any(part.cues for part in document.parts):
            raise InputError(f"{document.name} has no cues; only subtitles are compared cue by cue")
    return [(a.parts[0], b.parts[0]) for a, b in zip(originals, translations, strict=True)]
