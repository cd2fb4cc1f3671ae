"""Generating whole names with any method, in either direction.

Most names are transliterated word by word. A romanised Chinese, Japanese or Korean name has
characters of its own, so each such origin has a model too. A joint model gives the probability
of the name itself, which is all that Bayes' rule needs to weigh the origins.
"""

import heapq
import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from operator import itemgetter
from typing import NamedTuple

import regex

from webmine.models.origin import Origin
from webmine.models.pairs import form_words, letters_of
from webmine.models.transducer import Guesses, Transducer, best_of, mass
from webmine.text.folding import HYPHENS, fold
from webmine.text.languages import Language

_HYPHEN = re.compile(f"[{re.escape(HYPHENS)}＝=]")
# A mark with no letter to sit on, or Hangul letters that make no syllable.
_GARBLED = regex.compile(r"^\p{M}|[\u1100-\u11ff]")
# What Arabic and Hebrew script may do without: the tatweel and vowel marks.
_OPTIONAL = regex.compile(r"[\u0640\u064b-\u065f\u0670]|(?=\p{Mn})\p{Hebrew}")
NUMERAL = re.compile("(?=.)X{0,3}(?:IX|IV|V?I{0,3})")
_SPARE = 3  # guesses beyond those asked for, which steady the shares
_NEGLIGIBLE = 1e-4  # of an origin's guess, beside those by sound


class Generated(NamedTuple):
    guesses: Guesses
    origin: str = ""  # empty for a name that is transliterated by its sound


class Generator:
    def __init__(
        self, language: Language, search: Transducer, origins: Mapping[str, Origin], backwards: bool
    ) -> None:
        self._language, self._search, self._origins = language, search, origins
        self._backwards = backwards
        self._joiner, self._hyphen = (" ", "-") if backwards else (language.joiner, language.hyphen)
        self._spell = str.title if backwards else language.spell

    def unknown_characters(self, name: str) -> str:
        read = "".join(word for _, word in self._words(name) if not word.isupper())
        return "".join(c for c in dict.fromkeys(read) if c not in self._search.alphabet)

    def generate(self, names: Sequence[str], top: int) -> list[Generated]:
        """The likeliest forms of each name; none for a name that no model can read."""
        split = [self._words(name) for name in names]
        words = list({word for name in split for _, word in name if not word.isupper()})
        found = dict(zip(words, self._search.search(words, top + _SPARE), strict=True))
        offers = [{"": self._join(name, found, top + _SPARE)} for name in split]
        wholes = [
            (offer, whole, _NEGLIGIBLE * mass(offer[""]))
            for name, offer in zip(split, offers if self._origins else (), strict=False)
            for whole in self._orders([word for _, word in name])
        ]
        for label, origin in self._origins.items():
            self._add_origin(label, origin, wholes, top)
        return [_mixed(each, top) for each in offers]

    def _add_origin(
        self,
        label: str,
        origin: Origin,
        wholes: list[tuple[dict[str, Guesses], str, float]],
        top: int,
    ) -> None:
        """To each name's offers, the guesses that are likelier than its least."""
        if self._backwards:
            tries = [each for each in wholes if origin.rough_chance(each[1]) > each[2]]
        else:
            tries = [each for each in wholes if origin.may_spell(each[1])]
        results = origin.search.search([whole for _, whole, _ in tries], top) if tries else []
        for (offer, _, least), guesses in zip(tries, results, strict=True):
            for form, chance in guesses:
                if (weighed := origin.prior * chance) > least:
                    offer.setdefault(label, []).append((self._spell(form.strip()), weighed))

    def _words(self, name: str) -> list[tuple[str, str]]:
        """Each word as the model reads it, after what joins it to the one before.

        Initials and numerals, which are not sounded out, are the only words in upper case.
        """
        if name.isascii() and name.isalpha():
            return [("", name.lower())]
        name = _OPTIONAL.sub("", name)
        words, kept = [], set() if self._backwards else _unsounded(name)
        for piece, part in enumerate(_HYPHEN.split(name)):
            for at, word in enumerate(form_words(part)):
                read = self._language.units(word) if self._backwards else letters_of(word)
                known = "".join(c if c in self._search.alphabet else fold(c) for c in read)
                joiner = self._hyphen if piece and not at else self._joiner
                if word in kept:
                    known = word + "." * (len(word) == 1 and f"{word}." in name)
                words.append((joiner, known))
        return [(joiner, word) for joiner, word in words if word]

    def _orders(self, words: list[str]) -> list[str]:
        """A romanised name may have its family name last."""
        if self._backwards or len(words) < 2:
            return words if len(words) == 1 else []
        plain = [fold(word) for word in words]
        return [f"{plain[0]} {''.join(plain[1:])}", f"{plain[-1]} {''.join(plain[:-1])}"]

    def _join(self, name: list[tuple[str, str]], found: Mapping[str, Guesses], top: int) -> Guesses:
        joined: Guesses = []
        for at, (joiner, word) in enumerate(name):
            guesses = self._written(word, found.get(word, []))
            both = ((a + joiner + b, p * q) for a, p in joined for b, q in guesses)
            joined = heapq.nlargest(top, both, key=itemgetter(1)) if at else guesses
        return joined

    def _written(self, word: str, guesses: Guesses) -> Guesses:
        if self._backwards:
            if word.isascii():
                return [(word.upper(), 1)]
            return [(form.title(), chance) for form, chance in guesses]
        if word.endswith("."):
            return [(self._language.initial(word[0]) + "." * (self._joiner == " "), 1)]
        if word.isupper():
            return [(word if NUMERAL.fullmatch(word) else self._language.initial(word), 1)]
        spelt = ((self._spell(form), chance) for form, chance in guesses)
        return [guess for guess in spelt if not _GARBLED.search(guess[0])]


def _unsounded(name: str) -> set[str]:
    """The initials and regnal numerals beside a name. A vowel with no dot is a word: O Se-hun."""
    words = form_words(name)
    capitals = (word for word in words if len(word) == 1 and word.isupper())
    kept = {word for word in capitals if f"{word}." in name or fold(word) not in "aeiouy"}
    kept.update(filter(NUMERAL.fullmatch, words[1:]))
    return set() if kept.issuperset(words) else kept


def _mixed(offers: Mapping[str, Guesses], top: int) -> Generated:
    masses = {label: mass(guesses) for label, guesses in offers.items()}
    total = sum(masses.values()) or 1
    best = offers[""]
    if len(offers) > 1:
        summed: dict[str, float] = defaultdict(float)
        for guesses in offers.values():
            for form, chance in guesses:
                summed[form] += chance
        best = best_of(summed, top)
    shares = [(form, round(chance / total, 4)) for form, chance in best[:top]]
    return Generated(shares, max(masses, key=masses.__getitem__))
