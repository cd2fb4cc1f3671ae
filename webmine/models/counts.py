"""How common strings are, by hash: about two bytes for each, and no list of words."""

import zlib
from collections.abc import Iterable, Mapping

import numpy as np

from webmine.models.arrays import Array, Arrays, find_sorted

_STEP = 0.25
_ROOM = 400  # hash values for each string, so one stranger in this many is taken for known


def _hashes(strings: Iterable[str], modulus: int) -> Array:
    return np.fromiter(map(zlib.crc32, map(str.encode, strings)), np.int64) % modulus


def count_arrays(levels: Mapping[str, float], room: int = _ROOM) -> Arrays:
    """`levels` are positive, on a logarithmic scale."""
    modulus = room * len(levels) + 1
    rising = sorted(levels, key=levels.__getitem__)
    keys, first = np.unique(_hashes(rising[::-1], modulus), return_index=True)
    steps = np.array([levels[string] / _STEP for string in rising[::-1]])[first]
    gaps = np.diff(keys, prepend=0).astype("<u4")
    return {
        "modulus": np.array(modulus),
        "gaps": np.ascontiguousarray(gaps.view(np.uint8).reshape(-1, 4).T),  # packs best by byte
        "levels": np.clip(steps.round(), 1, 255).astype(np.uint8),
    }


class Counts:
    def __init__(self, arrays: Arrays) -> None:
        self._modulus = int(arrays["modulus"])
        self._keys = np.ascontiguousarray(arrays["gaps"].T).view("<u4").cumsum(dtype=np.int64)
        self._levels = np.append(arrays["levels"] * _STEP, 0)

    def levels(self, strings: Iterable[str]) -> Array:
        """Each string's level, or 0 for a stranger."""
        levels: Array = self._levels[find_sorted(self._keys, _hashes(strings, self._modulus))]
        return levels
