"""What aligned sentences teach: each word's spellings, and which word follows which."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import pairwise
from pathlib import Path

import numpy as np

from webmine.errors import InputError
from webmine.models.arrays import SHIPPED, Arrays, load_part, pack_strings, unpack_strings
from webmine.models.counts import Counts, count_arrays
from webmine.models.pairs import Pair
from webmine.models.transducer import Guesses
from webmine.text.languages import LANGUAGES, Language

_END = "\n"
_SMOOTHING = 30


def sentences_path(code: str) -> Path:
    return SHIPPED / f"{code}.sentences.npz"


def sentence_part(language: Language, part: str) -> Arrays:
    if not sentences_path(language.code).exists():
        codes = ", ".join(code for code in LANGUAGES if sentences_path(code).exists())
        raise InputError(f"there is no sentence model for {language.name}; choose from {codes}")
    return load_part(sentences_path(language.code), part)


def context_arrays(aligned: Iterable[list[Pair]], weight: float) -> Arrays:
    """`weight` is how much the bigram model counts."""
    pairs, bigrams = Counter[Pair](), Counter[str]()
    for sentence in aligned:
        pairs.update((a.lower(), b) for a, b in sentence if a and b and " " not in a)
        bigrams.update(map(" ".join, pairwise([*(b for _, b in sentence if b), _END])))
    kept = sorted(pairs, key=lambda pair: pair[::-1])
    return count_arrays({key: math.log1p(count) for key, count in bigrams.items()}) | {
        "roman": pack_strings(roman for roman, _ in kept),
        "native": pack_strings(native for _, native in kept),
        "counts": np.array([pairs[pair] for pair in kept], np.uint32),
        "ends": np.array(sum(count for key, count in bigrams.items() if key.endswith(_END))),
        "weight": np.array(weight),
    }


class Context:
    def __init__(self, arrays: Arrays) -> None:
        self._bigrams, self.weight = Counts(arrays), float(arrays["weight"])
        # How often each token was written each way: from Latin letters, and then into them.
        self.met: tuple[dict[str, dict[str, int]], ...] = defaultdict(dict), defaultdict(dict)
        self.uses = Counter({_END: int(arrays["ends"])})
        columns = unpack_strings(arrays["roman"]), unpack_strings(arrays["native"])
        for roman, native, count in zip(*columns, arrays["counts"].tolist(), strict=True):
            self.met[0][roman][native] = self.met[1][native][roman] = count
            self.uses[native] += count
        self._total = self.uses.total()

    def likeliest(self, choices: Sequence[Guesses]) -> list[str]:
        """One native form for each token, by Viterbi's method."""
        columns = [*choices, [(_END, 1.0)]]
        leaders, trail = self._leaders(columns), []
        scores = {form: math.log(chance) for form, chance in columns[0]}
        for column in columns[1:]:
            # Every word that was never met after a given one has the same odds there.
            plain = max((score + self._pull(a), a) for a, score in scores.items())
            best = {b: plain for b, _ in column}
            for b in best.keys() & leaders.keys():
                pulls = leaders[b]
                best[b] = max([plain, *((scores[a] + pulls[a], a) for a in scores if a in pulls)])
            scores = {b: best[b][0] + math.log(chance) for b, chance in column}
            trail.append(best)
        path = [_END]
        for best in reversed(trail):
            path.append(best[path[-1]][1])
        return path[:0:-1]

    def _leaders(self, columns: list[Guesses]) -> dict[str, dict[str, float]]:
        """For each word, those that it was met after, with their pull on it."""
        known = [[form for form, _ in column if form in self.uses] for column in columns]
        links = list({(a, b) for left, right in pairwise(known) for a in left for b in right})
        counts = np.expm1(self._bigrams.levels(map(" ".join, links))).tolist()
        leaders: dict[str, dict[str, float]] = defaultdict(dict)
        for (a, b), count in zip(links, counts, strict=True):
            if count:
                met = min(count, self.uses[a], self.uses[b])  # hashes can collide
                leaders[b][a] = self._pull(a, met * self._total / (self.uses[b] + 1))
        return leaders

    def _pull(self, before: str, sightings: float = 0) -> float:
        """How much likelier a word is here than anywhere, given its sightings over its share."""
        odds = (sightings + _SMOOTHING) / (self.uses.get(before, 0) + _SMOOTHING)
        return self.weight * math.log(odds)
