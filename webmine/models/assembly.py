"""Putting each method together from its parts of a model file."""

from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path
from typing import TypeAlias

from webmine.models.arrays import SHIPPED, Arrays, load_part, unpack_strings
from webmine.models.beam import BeamSearch
from webmine.models.combined import Combined
from webmine.models.counts import Counts
from webmine.models.methods import Method, part_name
from webmine.models.neural.networks import Network, network_from
from webmine.models.neural.search import NeuralSearch
from webmine.models.phonemes import Chain, Lexicon
from webmine.models.rules import Romaniser
from webmine.models.tagger import Tagger
from webmine.models.transducer import Guesses, Transducer
from webmine.text.languages import Language

Parts: TypeAlias = Callable[[str], Arrays]


def member(method: Method, parts: Parts, language: Language, backwards: bool) -> Transducer:
    if method in (Method.lstm, Method.transformer):
        return NeuralSearch(network_from(parts(method)), language.code, backwards)
    arrays = parts(part_name(method, backwards))
    if method is Method.phoneme:
        lexicon, spelling = Lexicon(parts(part_name("lexicon", backwards))), BeamSearch(arrays)
        return Chain(spelling, lexicon) if backwards else Chain(lexicon, spelling)
    if method is Method.rules and backwards:
        return Romaniser(arrays, language)
    return Tagger(arrays) if "labels" in arrays else BeamSearch(arrays)


def trained(
    methods: Sequence[Method], parts: Parts, language: Language, backwards: bool
) -> Transducer:
    members = [member(method, parts, language, backwards) for method in methods]
    if len(members) == 1:
        return members[0]
    frequency = parts(part_name("frequency", backwards))
    weights = parts(part_name("weights", backwards))
    return Combined(members, weights, Counts(frequency) if frequency else None)


def combined_path(code: str) -> Path:
    return SHIPPED / f"{code}.combined.npz"


def network_path(name: str) -> Path:
    return SHIPPED / f"{name}.network.npz"


def shipped_frequency(language: Language, backwards: bool) -> Arrays:
    """Of the words that a direction writes; none for a language that is not shipped."""
    path = combined_path("latin" if backwards else language.code)
    return load_part(path, "frequency") if path.exists() else {}


@cache
def shipped_network(name: str) -> Network:
    return network_from(load_part(network_path(name), "network"))


def shipped_search(network: Network, style: str, backwards: bool) -> NeuralSearch:
    if backwards and style == "zh":
        # Spellings are many and long here, and following the unlikely ones gains nothing on dev.
        return NeuralSearch(network, style, backwards, hopeless=3)
    return NeuralSearch(network, style, backwards)


def shipped(joint: Transducer, language: Language, backwards: bool) -> Combined:
    """The shipped combination, around the language's joint n-gram model."""
    path = combined_path(language.code)
    weights = load_part(path, part_name("weights", backwards))
    networks = [shipped_network(name) for name in unpack_strings(weights["networks"])]
    regional = not backwards and language.tag in networks[0].symbols.styles
    style = language.tag if regional else language.code
    known = {} if backwards else load_part(path, "known")
    return Combined(
        [joint, *(shipped_search(network, style, backwards) for network in networks)],
        weights,
        Counts(shipped_frequency(language, backwards)),
        (Counts(known), style) if known else None,
    )


class _ByList:
    """Words that the pooled lists hold go to the pooled model, and others to the main list's."""

    def __init__(self, pooled: Transducer, main: Transducer, listed: Counts) -> None:
        self._pooled, self._main, self._listed = pooled, main, listed
        self.alphabet = pooled.alphabet

    def search(self, words: Sequence[str], top: int) -> list[Guesses]:
        levels = zip(words, self._listed.levels(words).tolist(), strict=True)
        new = [word for word, level in levels if not level]
        found = dict(zip(new, self._main.search(new, top), strict=True))
        rest = [word for word in words if not found.get(word)]
        found.update(zip(rest, self._pooled.search(rest, top), strict=True))
        return [found[word] for word in words]


def shipped_fast(joint: Transducer, language: Language, backwards: bool) -> Transducer:
    """Pooling lists of other conventions helps lookups, but blurs the guess at a new name."""
    path = combined_path(language.code)
    main = {} if backwards else load_part(path, "main")
    if not main or language.tag not in unpack_strings(main["tags"]):
        return joint
    return _ByList(joint, BeamSearch(main), Counts(load_part(path, "listed")))
