"""All that the pipeline needs to know about a language."""

import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from string import ascii_lowercase

import regex

from webmine.text.folding import fold
from webmine.text.names import untitled


@cache
def _any_of(characters: str) -> "regex.Pattern[str]":
    return regex.compile(f"[{characters}]")


@dataclass(frozen=True)
class Language:
    code: str
    name: str
    script: str  # the inside of a regex character class
    own_letters: str = ""  # those that tell it from other languages in the same script
    never: str = ""  # letters of its script that only other languages use
    rtl: bool = False
    spaced: bool = True
    joiner: str = " "  # between the parts of a full name
    hyphen: str = "-"
    initials: str = ""  # how it writes the initials A to Z, unless in Latin letters
    chunks: tuple[int, int] = (2, 2)  # the most letters, and the most units, aligned as one piece
    reader: str = "shared"  # the network that reads its pages
    window: tuple[int, int] = (64, 32)  # how far left and right of a name its form can stand
    longest_form: int = 56
    longest_word: int = 4  # to look for in text without spaces
    before: tuple[str, ...] = ()  # what may attach to the front of a name
    after: tuple[str, ...] = ()
    generic: tuple[str, ...] = ()  # words such as "river", which pages add to a name
    regions: tuple[str, ...] = ()
    region: str = ""

    @property
    def tag(self) -> str:
        return f"{self.code}-{self.region}" if self.region else self.code

    @property
    def tags(self) -> list[str]:
        return [self.code, *(f"{self.code}-{region}" for region in self.regions)]

    def written_in(self, text: str) -> bool:
        """Whether any of `text` is in this language's script."""
        return bool(_any_of(self.script).search(text))

    def in_script(self, text: str) -> bool:
        """Whether all of it is."""
        return not _any_of(f"^{self.script}").search(text)

    def fits(self, text: str) -> bool:
        """Whether all of its letters are ones that this language uses."""
        letters = "".join(filter(str.isalpha, text))
        foreign = self.never and _any_of(self.never).search(letters)
        return bool(letters) and self.in_script(letters) and not foreign

    def marked_by(self, text: str) -> bool:
        return bool(self.own_letters and _any_of(self.own_letters).search(text))

    def key(self, form: str) -> str:
        """What the spellings and inflections of one variant share."""
        return fold(form)

    def is_inflection(self, word: str, form: str) -> bool:
        """Whether `word` is the form, perhaps inflected or with something attached."""
        word, form = self.key(word), self.key(form)
        head, found, tail = word.partition(form)
        attached = head in ("", *map(fold, self.before)) and tail in ("", *map(fold, self.after))
        return bool(found) and attached

    def base_forms(self, word: str) -> list[str]:
        """What an inflected word could be an inflection of."""
        return []

    def stem(self, form: str) -> str:
        """The part to search for, which no inflection changes."""
        return form

    def without_generic(self, form: str) -> tuple[int, int] | None:
        """Where the name proper stands in a form that has a generic word."""
        for word in self.generic:
            size = len(word.strip("-"))
            if len(form) > size + 1:
                if word.startswith("-") and fold(form[-size:]) == fold(word):
                    return 0, len(form[:-size].rstrip())
                if word.endswith("-") and fold(form[:size]) == fold(word):
                    return len(form) - len(form[size:].lstrip()), len(form)
        return None

    def units(self, word: str) -> str:
        """A word as the string of units that the generator reads and writes."""
        return unicodedata.normalize("NFC", word.lower())

    def spell(self, units: str) -> str:
        """Generated units as they are written."""
        return units

    def initial(self, letter: str) -> str:
        own = dict(zip(ascii_lowercase, self.initials.split(), strict=False))
        return own.get(fold(letter), letter)

    def unit(self, character: str) -> str:
        """The one character that stands for this one when a page is read."""
        folded = fold(character)
        return folded if len(folded) == 1 else unicodedata.normalize("NFKC", character)[0]

    def read_units(self, form: str) -> str:
        return "".join(self.unit(character) for character in form if fold(character))

    def inventory(self) -> Iterable[str]:
        """Characters that the sound model should know even where no pair has them."""
        return ()

    def sounds(self, unit: str) -> list[str]:
        """Labels shared by units that sound alike; the first names the unit's cluster."""
        return []

    def reading(self, form: str) -> str:
        """How the form is read aloud, where its script does not show that."""
        return ""

    def in_region(self, form: str) -> str:
        """The form in the characters of this profile's region."""
        return form

    def other_scripts(self, form: str) -> list[str]:
        """The form in the language's other set of characters, if that differs."""
        return []

    def detached(self, word: str) -> list[str]:
        """What is left of a word without each thing that may have attached to it."""
        bare = [word.removesuffix(each) for each in self.after]
        bare += [word.removeprefix(each) for each in self.before]
        return sorted(
            {each for each in bare if 1 < len(each) < len(word)}, key=lambda w: (len(w), w)
        )

    def framed(self, name: str) -> tuple[str, str, str]:
        """The part of a Latin name that goes by sound, and what is written before and after it."""
        return "", untitled(name), ""

    def regions_of(self, hosts: Iterable[str], text: str) -> list[str]:
        """The tags of the regions that a page may be from."""
        return []
