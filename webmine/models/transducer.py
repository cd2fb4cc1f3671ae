"""What every method of generation offers."""

from collections.abc import Mapping, Sequence
from operator import itemgetter
from typing import Protocol, TypeAlias

Guesses: TypeAlias = list[tuple[str, float]]  # outputs with their probabilities, best first
_chance = itemgetter(1)


class Transducer(Protocol):
    """Turns words of one script into words of another."""

    @property
    def alphabet(self) -> frozenset[str]: ...

    def search(self, words: Sequence[str], top: int) -> list[Guesses]:
        """The best outputs for each word; none where the model cannot read it."""


def best_of(chances: Mapping[str, float], top: int) -> Guesses:
    return sorted((each for each in chances.items() if each[0]), key=_chance, reverse=True)[:top]


def shares(guesses: Guesses) -> Guesses:
    total = mass(guesses) or 1
    return [(form, chance / total) for form, chance in guesses]


def mass(guesses: Guesses) -> float:
    return float(sum(map(_chance, guesses)))
