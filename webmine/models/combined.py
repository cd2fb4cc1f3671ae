"""Several methods' guesses, reranked together with word frequency.

Two log-linear rounds keep it quick. The first weighs every member's guesses; the second asks the
networks for further opinions, on only those forms that are still in the running.
"""

import math
from collections.abc import Collection, Mapping, Sequence
from enum import IntEnum
from itertools import chain, pairwise
from typing import NamedTuple

import numpy as np

from webmine.models.arrays import Array, Arrays
from webmine.models.counts import Counts
from webmine.models.neural.search import NeuralSearch, Scores
from webmine.models.transducer import Guesses, Transducer, best_of, mass, shares

_LISTED = 10
_BEAM, _BEAM_SLACK = 4, 4
_FINALISTS, _FINAL_SLACK = 4, 1.5
_FLOOR = -20.0
_KNOWN_SHARE = 0.6


class Opinion(IntEnum):
    """How a network scores a form: written from either end, or read back into its word."""

    from_left = 0
    from_right = 1
    turned = 2


class _Field(NamedTuple):
    """The forms in the running, grouped by word, with a row of features for each."""

    owners: Array
    forms: list[str]
    features: Array

    def by_word(self, words: int) -> list[slice]:
        return [slice(*ends) for ends in pairwise(self.owners.searchsorted(range(words + 1)))]


class Combined:
    """The first member, a joint model, lends its alphabet and its probability of each word.

    The first network searches too; any others only judge. `known` holds pairs from lists that the
    networks are not asked to imitate, under `known_key`.
    """

    def __init__(
        self,
        members: Sequence[Transducer],
        weights: Arrays,
        frequency: Counts | None = None,
        known: tuple[Counts, str] | None = None,
    ) -> None:
        self.alphabet = members[0].alphabet
        self._listers = [each for each in members if not isinstance(each, NeuralSearch)]
        self._networks = [each for each in members if isinstance(each, NeuralSearch)]
        self._weights, self._frequency, self._known = weights, frequency, known

    def search(self, words: Sequence[str], top: int) -> list[Guesses]:
        field, listed = self._first_round(words, max(top, _LISTED))
        chances = _softmax(field.features @ self._weights["first"], field.owners)
        finalists, final = self._second_round(words, field, chances, self._weights["second"] != 0)
        held = np.bincount(final.owners, chances[finalists])[final.owners]
        chances[finalists] = held * _softmax(final.features @ self._weights["second"], final.owners)
        if self._known:
            table, style = self._known
            pairs = zip(field.owners.tolist(), field.forms, strict=True)
            known = table.levels(known_key(style, words[at], form) for at, form in pairs) > 0
            bonus = _softmax(np.log(chances + 1e-30)[known], field.owners[known])
            chances[np.isin(field.owners, field.owners[known])] *= 1 - _KNOWN_SHARE
            chances[known] += _KNOWN_SHARE * bonus
        ranked = []
        for rows, guesses in zip(field.by_word(len(words)), listed, strict=True):
            joint = (chances[rows] * (mass(guesses) or 1e-30)).tolist()
            ranked.append(best_of(dict(zip(field.forms[rows], joint, strict=True)), top))
        return ranked

    def weigh(
        self, answers: Mapping[str, Collection[str]], opinions: Sequence[Collection[Opinion]] = ()
    ) -> Arrays:
        """Weights fitted to words that no member has met.

        `opinions` are those to ask of each network in the second round; by default, all new ones.
        """
        words = list(answers)

        def fitted(field: _Field) -> Array:
            pairs = zip(field.owners.tolist(), field.forms, strict=True)
            right = np.array([form in answers[words[at]] for at, form in pairs], bool)
            return fit_weights(field.features, field.owners, right)

        field, _ = self._first_round(words, _LISTED)
        first = fitted(field)
        chances = _softmax(field.features @ first, field.owners)
        opinions = opinions or [list(Opinion)[not at :] for at in range(len(self._networks))]
        asked = np.array([True] * (1 + len(first)) + [o in e for e in opinions for o in Opinion])
        second = fitted(self._second_round(words, field, chances, asked)[1])
        return {"first": first, "second": second * asked}

    def _first_round(self, words: Sequence[str], top: int) -> tuple[_Field, list[Guesses]]:
        lists = [lister.search(words, top) for lister in self._listers]
        opinions = [[_logs(guesses) for guesses in each] for each in lists]
        for network in self._networks[:1]:
            given = [_union(each) for each in zip(*opinions, strict=True)]
            slack = min(_BEAM_SLACK, network.hopeless)
            opinions.append(network.score(words, given, width=_BEAM, slack=slack))
        pools = [_union(each) for each in zip(*opinions, strict=True)]
        forms = [form for pool in pools for form in pool]
        levels = self._frequency.levels(forms) if self._frequency else np.zeros(len(forms))
        columns = [
            *(_column(each, pools) for each in opinions),
            [
                form in scores
                for scores, pool in zip(opinions[0], pools, strict=True)
                for form in pool
            ],
            list(map(len, forms)),
            levels,
            levels > 0,
        ]
        owners = np.repeat(np.arange(len(words)), list(map(len, pools)))
        return _Field(owners, forms, np.column_stack(columns)), lists[0]

    def _second_round(
        self, words: Sequence[str], field: _Field, chances: Array, asked: Array
    ) -> tuple[Array, _Field]:
        close: list[int] = []
        for rows in field.by_word(len(words)):
            best = rows.start + np.argsort(-chances[rows], kind="stable")[:_FINALISTS]
            best = best[chances[best] > chances[best[:1]] * math.exp(-_FINAL_SLACK)]
            close += best.tolist() if len(best) > 1 else []
        finalists = np.array(close, np.int64)
        owners = field.owners[finalists]
        features = np.zeros((len(close), len(asked)))
        features[:, 0] = np.log(chances[finalists])
        start = 1 + field.features.shape[1]
        features[:, 1:start] = field.features[finalists]
        final = _Field(owners, [field.forms[at] for at in close], features)
        pools = [final.forms[rows] for rows in final.by_word(len(words))]
        for column in np.flatnonzero(asked[start:]):
            network, opinion = self._networks[column // len(Opinion)], column % len(Opinion)
            if opinion != Opinion.turned:
                scores = network.score(words, pools, from_right=opinion == Opinion.from_right)
            else:
                back = iter(network.turned().score(final.forms, [[words[at]] for at in owners]))
                scores = [{f: s for f in pool for s in next(back).values()} for pool in pools]
            features[:, start + column] = _column(scores, pools)
        return finalists, final


def known_key(style: str, word: str, form: str) -> str:
    return f"{style} {word} {form}"


def fit_weights(features: Array, owners: Array, right: Array) -> Array:
    """The weights under which each owner's right rows are likeliest, by Newton's method."""
    usable = np.isin(owners, owners[right])
    features, owners, right = features[usable], owners[usable], right[usable]
    weights = np.zeros(features.shape[1])
    # Too few examples leave the first feature, a log-probability, in charge.
    prior = np.eye(len(weights))[0]
    for _ in range(40 * usable.any()):
        scores = features @ weights
        chances = _softmax(scores, owners)
        wanted = _softmax(np.where(right, scores, -1e9), owners)
        means = np.column_stack([np.bincount(owners, chances * each) for each in features.T])
        centred = features - means[owners]
        curvature = (centred.T * chances) @ centred + 5 * np.eye(len(weights))
        weights += 0.5 * np.linalg.solve(curvature, wanted @ centred - 5 * (weights - prior))
    return weights if usable.any() else prior


def _softmax(scores: Array, owners: Array) -> Array:
    peaks = np.full(owners.max(initial=0) + 1, -np.inf)
    np.maximum.at(peaks, owners, scores)
    chances = np.exp(scores - peaks[owners])
    shared: Array = chances / np.bincount(owners, chances)[owners]
    return shared


def _logs(guesses: Guesses) -> Scores:
    return {form: math.log(share + 1e-9) for form, share in shares(guesses)}


def _union(opinions: Sequence[Scores]) -> list[str]:
    return list(dict.fromkeys(chain(*opinions)))


def _column(opinions: Sequence[Scores], pools: Sequence[Sequence[str]]) -> list[float]:
    """A form that a member did not score comes just after the worst that it did."""
    column = []
    for scores, pool in zip(opinions, pools, strict=True):
        floor = min(scores.values(), default=_FLOOR) - 1
        column += [scores.get(form, floor) for form in pool]
    return column
