"""A language's model file, whose parts load when first used."""

import json
from collections.abc import Callable, Sequence
from functools import cache, cached_property, partial
from pathlib import Path
from typing import Literal, TypeAlias, TypeVar

from webmine.errors import ModelError
from webmine.models.arrays import SHIPPED, Arrays, load_part, unpack_strings
from webmine.models.beam import BeamSearch
from webmine.models.generator import Generator
from webmine.models.house import HouseStyle
from webmine.models.methods import AS_SHIPPED, Method, part_name
from webmine.models.origin import Origin
from webmine.models.sound import SoundModel
from webmine.models.transducer import Guesses, Transducer
from webmine.text.languages import LANGUAGES, Language, language, own

T = TypeVar("T")
# Lookups and `fast` run on joint n-gram models; `best` is the most accurate method that there is.
Use: TypeAlias = Literal["lookup", "fast", "best"]


class Model:
    def __init__(self, language: Language, path: Path) -> None:
        self.language, self.path = language, path
        code = _load(path, "about", lambda about: unpack_strings(about["language"])[0])
        if code != language.code:
            raise ModelError(f"{path} is a model for --lang {code}, not {language.code}")
        self._generators: dict[tuple[bool, Use], Generator] = {}

    def load(self, part: str, build: Callable[[Arrays], T]) -> T:
        return _load(self.path, part, build)

    @cached_property
    def sound(self) -> SoundModel:
        return self.load("sound", SoundModel)

    def generator(self, backwards: bool = False, use: Use = "lookup") -> Generator:
        if (backwards, use) not in self._generators:
            origins = self._about("origins")
            self._generators[backwards, use] = Generator(
                self.language,
                self.transducer(backwards, use),
                {each: self.load(part_name(each, backwards), Origin) for each in origins},
                backwards,
            )
        return self._generators[backwards, use]

    def transducer(self, backwards: bool = False, use: Use = "lookup") -> Transducer:
        """What the generator asks about each word."""
        base = self.load(
            "about",
            lambda _: self._joint(backwards) if use == "lookup" else self._guesser(backwards, use),
        )
        part = part_name("house", backwards)
        return self.load(part, lambda house: HouseStyle(house, base) if house else base)

    def _joint(self, backwards: bool) -> Transducer:
        regional = self.language.region in self._about("regions") and not backwards
        part = f"ngram-{self.language.region}" if regional else part_name("ngram", backwards)
        return self.load(part, BeamSearch)

    def _guesser(self, backwards: bool, use: Use) -> Transducer:
        from webmine.models import assembly

        methods = self._about("methods") or [AS_SHIPPED if self.path.parent == SHIPPED else "ngram"]
        if methods == [AS_SHIPPED]:
            assemble = assembly.shipped_fast if use == "fast" else assembly.shipped
            return assemble(self._joint(backwards), self.language, backwards)
        if use == "fast":
            return self._joint(backwards)
        parts = partial(load_part, self.path)
        return assembly.trained(list(map(Method, methods)), parts, self.language, backwards)

    def _about(self, key: str) -> list[str]:
        return self.load("about", lambda about: unpack_strings(about[key]) if key in about else [])

    def guess(self, names: Sequence[str], top: int, backwards: bool = False) -> list[Guesses]:
        return [each.guesses for each in self.generator(backwards).generate(names, top)]


def _load(path: Path, part: str, build: Callable[[Arrays], T]) -> T:
    try:
        return build(load_part(path, part))
    except (KeyError, ValueError, IndexError, TypeError):
        raise ModelError(f"{path} is damaged or is no webmine model") from None


@cache
def _shipped(language: Language) -> Model:
    return Model(language, SHIPPED / f"{language.code}.npz")


def model_for(language: Language, path: str | Path | None = None) -> Model:
    if path is None and language.code in LANGUAGES:
        return _shipped(language)
    return Model(language, Path(path or own.model_path(language.code)))


def quality() -> dict[str, dict[str, float]]:
    """By language and task, the shipped models' measured top-1 accuracy."""
    figures: dict[str, dict[str, float]] = json.loads((SHIPPED / "quality.json").read_bytes())
    return figures


def language_for(tag: str | None, path: str | Path | None) -> Language | None:
    """The language asked for; a model file names its own, and describes one that is not shipped."""
    if path is not None:
        code, profile = _load(
            Path(path), "about", lambda about: unpack_strings(about["language"])[:2]
        )
        if code not in LANGUAGES and (tag or code).lower() == code:
            return own.from_json(profile)
        tag = tag or code
    return None if tag is None else language(tag)
