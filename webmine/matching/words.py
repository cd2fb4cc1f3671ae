"""The odds that two words are one name and not look-alikes."""

from collections.abc import Sequence
from functools import cache

import numpy as np

from webmine.matching.evidence import evidence, levelled
from webmine.matching.spelling import Couple, costs_code
from webmine.models.arrays import SHIPPED, Array, Arrays, load_part

JUDGES = SHIPPED / "matching.npz"
_THREE_VOWELS = ("ar", "fa", "ur")  # their script has no letters of its own for e and o
_LOOSELY_SPELT = 0.25


def word_odds(couples: Sequence[Couple]) -> Array:
    """For couples that are in order. A romanisation may be loose, as Osama is for Usama."""
    loose = [
        (levelled(name), form) if costs_code((name, form)) in _THREE_VOWELS else (name, form)
        for name, form in couples
    ]
    distinct = list(dict.fromkeys([*couples, *loose]))
    odds = dict(zip(distinct, _judged(distinct).tolist(), strict=True))
    written, respelt = (np.array([odds[each] for each in side]) for side in (couples, loose))
    mixed: Array = written + _LOOSELY_SPELT * (respelt - written)
    return mixed


def _judged(couples: Sequence[Couple]) -> Array:
    logits = np.zeros(len(couples))
    for kind, (places, rows) in evidence(couples).items():
        logits[places] = _logits(_judge(kind), rows)
    return np.exp(logits)


def scaled(judge: Arrays, rows: Array) -> Array:
    """From -1 to 1. A value beyond any met in training counts as the furthest that was."""
    low, high = judge["range"]
    inputs: Array = (2 * np.clip(rows, low, high) - low - high) / np.maximum(high - low, 1e-6)
    return inputs


def _logits(judge: Arrays, rows: Array) -> Array:
    hidden = np.tanh(scaled(judge, rows) @ judge["hidden"] + judge["hidden_bias"])
    logits: Array = hidden @ judge["output"] + judge["output_bias"]
    return logits


@cache
def _judge(kind: str) -> Arrays:
    return load_part(JUDGES, kind)
