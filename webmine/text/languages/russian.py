"""Russian, where each word of a name takes case endings."""

import re

from webmine.text.languages.profile import Language
from webmine.text.names import words_of

# Each oblique ending, and the nominative endings that it can stand for.
_CASES = {
    "ого": "ий ый ой", "ому": "ий ый ой", "ым": " ый", "им": "ий", "ом": " ий", "ем": "ь й ",
    "ой": "а ая", "ей": "я а", "ую": "ая", "а": "", "я": "ь й", "у": " а", "ю": "ь й я",
    "е": " а я ь й", "ы": "а", "и": "а я",
}  # fmt: skip
_ENDING = re.compile(f"(?<=...)(?:{'|'.join(_CASES)}|ий|ый|ая|ь|й)$")
_SOFT = re.compile("(?<=...)[ие]$")


class Russian(Language):
    def key(self, form: str) -> str:
        return "".join(_SOFT.sub("", _ENDING.sub("", word)) for word in words_of(form))

    def base_forms(self, word: str) -> list[str]:
        return [
            word.removesuffix(ending) + base
            for ending, bases in _CASES.items()
            if word.endswith(ending) and len(word) > len(ending) + 1
            for base in bases.split(" ")
        ]

    def stem(self, form: str) -> str:
        return _ENDING.sub("", form.split()[-1])

    def spell(self, units: str) -> str:
        return units.capitalize()


PROFILE = Russian(
    code="ru",
    name="Russian",
    script=r"\p{Cyrillic}",
    initials="А Б К Д Э Ф Г Х И Дж К Л М Н О П К Р С Т У В У Кс Й З",
    never="ЂЃЄЅІЇЈЉЊЋЌЎЏђ-џ\u0460-\u052f",
)
