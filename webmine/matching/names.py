"""Whole names: which word goes with which, and what the words' odds come to."""

import math
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import TypeAlias, TypeVar

from webmine.matching.spelling import (
    LATIN,
    Couple,
    Spelling,
    checked,
    distances,
    in_order,
    spelling_of,
)
from webmine.matching.words import word_odds
from webmine.models.edits import ANY, romanised
from webmine.models.generator import NUMERAL
from webmine.models.model import model_for
from webmine.models.pairs import Pair, form_words
from webmine.text.folding import fold
from webmine.text.languages import language
from webmine.text.names import uninverted, untitled

Word = TypeVar("Word", str, Spelling)
# One way to set two names side by side: words to judge, and the odds of those that need no judge.
Layout: TypeAlias = list[Couple | float]

_LIKELY = 0.5
_PAIRS_AT_ONCE = 2000
_NO_EVIDENCE = 1.0  # even odds: a look-alike would have that initial, or lack that word, as well
_INITIAL_GUESSES = 3
_SYLLABLES = re.compile("[가-힣]{2,4}")  # a Korean name, which has no space after the family name
_ARTICLE = re.compile("^ال(?=...)")
_LATIN_ARTICLE = re.compile(r"[aeiou]+l|[ae]([dnrstz]h?)\1")  # or a first syllable that is like it
_ARTICLE_APART = re.compile("^[ae]l[ -](?=(?![ae]l)...)", re.IGNORECASE)
_CHILD_OF = re.compile("b[ei]nt?|ibn|binti|ould|ا?بن|بنت|ولد|би?н|бен|ибн|бинт")
_PATRONYMIC = re.compile(r"(?:[oe][vw]|[yl])i(?:t?s?ch|cz|c)$|(?:[oe][vw]|ich)na$")


@dataclass(frozen=True)
class Match:
    score: float  # the chance that they are one name, if that was as likely as a look-alike
    distance: float  # the cost of the edits, for each letter
    romanised: tuple[str, str]

    @property
    def same(self) -> bool:
        return self.score >= _LIKELY


def match(first: str, second: str, lang: str | None = None) -> Match:
    """`lang` is the language of the side that is not Latin, where its script does not tell."""
    return next(match_many([(first, second)], lang))


def match_many(pairs: Iterable[Pair], lang: str | None = None) -> Iterator[Match]:
    """As `match`, but far quicker than one pair at a time."""
    asked, waiting = language(lang) if lang else None, iter(pairs)
    while batch := list(islice(waiting, _PAIRS_AT_ONCE)):
        orders = [_turns(checked(one, asked), checked(other, asked)) for one, other in batch]
        found = iter(distances([in_order(*turn) for turns in orders for turn in turns]).tolist())
        for score, turns in zip(name_chances(batch, lang), orders, strict=True):
            distance, (one, other) = min(zip(islice(found, len(turns)), turns, strict=True))
            spelt = romanised(one.text), romanised(other.text)
            yield Match(round(score, 4), round(distance, 4), spelt)


def _turns(one: Spelling, other: Spelling) -> list[Couple]:
    other = other._replace(text=uninverted(other.text))
    return [(Spelling(" ".join(words), one.script), other) for words in turned(words_in(one.text))]


def name_chances(pairs: Iterable[Pair], lang: str | None = None) -> list[float]:
    asked = language(lang) if lang else None
    layouts = [list(_layouts(checked(a, asked), checked(b, asked))) for a, b in pairs]
    parts = (part for each in layouts for layout in each for part in layout)
    couples = list(dict.fromkeys(part for part in parts if isinstance(part, tuple)))
    odds = dict(zip(couples, word_odds(couples).tolist(), strict=True))
    return [
        max(_chance([odds[p] if isinstance(p, tuple) else p for p in layout]) for layout in each)
        for each in layouts
    ]


def words_in(name: str) -> list[str]:
    return form_words(uninverted(name)) or [name]


def turned(words: list[Word]) -> list[list[Word]]:
    """As they are, and with the family name at the other end."""
    return [words[at:] + words[:at] for at in (0, 1, -1)[: len(words)]]


def _chance(odds: Sequence[float]) -> float:
    """By Bayes' rule, against a namesake in whom any one of the words is a look-alike.

    A word spelt the same on both sides cannot be that one, so it does not excuse a doubtful word.
    """
    if not all(odds):
        return 0
    if min(odds) < _NO_EVIDENCE:
        odds = [each for each in odds if each < math.inf]
    return len(odds) / (len(odds) + sum(1 / each for each in odds))


def _layouts(one: Spelling, other: Spelling) -> Iterator[Layout]:
    one, other = in_order(one, other)
    if fold(one.text) == fold(other.text):
        yield [math.inf]
        return
    names = _without_numerals(one, other)
    if names is None:
        yield [0.0]
        return
    fewer, more = sorted(map(_words, names), key=len)
    yield from _word_by_word(fewer, more)
    for lineage in _lineages(fewer, more):
        yield from ([*each, _NO_EVIDENCE] for each in _word_by_word(fewer, lineage))
    if len(fewer) == 1 < len(more) and _SYLLABLES.fullmatch(fewer[0].text):
        text, script = fewer[0]
        for parts in ([text[0], text[1:]], list(text)):
            if len(parts) <= len(more):
                yield from _word_by_word([Spelling(part, script) for part in parts], more)


def _lineages(fewer: list[Spelling], more: list[Spelling]) -> Iterator[list[Spelling]]:
    """A name that gives the father, as X bin Y does, may stop before the forefathers and clan."""
    ours, theirs = (
        [at for at, word in enumerate(words[1:-1], 1) if _CHILD_OF.fullmatch(word.text.lower())]
        for words in (fewer, more)
    )
    if ours and len(theirs) >= len(ours):
        father = theirs[len(ours) - 1] + 1
        ends = father + 1, father + 2  # his name may be written as two words
        yield from (more[:end] for end in ends if len(fewer) <= end < len(more))


def _word_by_word(fewer: list[Spelling], more: list[Spelling]) -> Iterator[Layout]:
    """A run of the longer name's words may be written as one, or left out."""
    extra = len(more) - len(fewer)
    for ours, theirs in _orders(fewer, more):
        for at in range(len(ours) if extra else 1):
            before, run, after = theirs[:at], theirs[at : at + extra + 1], theirs[at + extra + 1 :]
            yield list(map(_compared, ours, [*before, _joined(run), *after]))
            if at:  # only middle names
                yield [*map(_compared, ours, [*before, run[-1], *after]), _NO_EVIDENCE]


def _words(name: Spelling) -> list[Spelling]:
    """Each is in the name's language, unless it is Latin, as an initial may be."""
    asked = None if name.script in (LATIN, ANY) else language(name.script)
    return [spelling_of(word, asked) for word in words_in(name.text)]


def _orders(
    fewer: list[Spelling], more: list[Spelling]
) -> Iterator[tuple[list[Spelling], list[Spelling]]]:
    turns = turned(fewer)
    yield from ((each, more) for each in turns)
    if len(more) > len(fewer):
        # Only a patronymic shows that a last word which the other side lacks is no family name.
        sure = _PATRONYMIC.search(romanised(more[-1].text))
        yield from ((each, more[1:] + more[:1]) for each in (turns if sure else [fewer]))
    if len(more) > 2 and len(fewer) == 1:
        yield fewer, more[-1:] + more[:-1]


def _joined(words: list[Spelling]) -> Spelling:
    scripts = {word.script for word in words}
    return Spelling(" ".join(w.text for w in words), scripts.pop() if len(scripts) == 1 else ANY)


def _compared(one: Spelling, other: Spelling) -> Couple | float:
    short, long = sorted((one, other), key=lambda word: len(word.text))
    if len(short.text) == 1 and short.text.isupper():
        return _NO_EVIDENCE if _begins(long, short) else 0.0
    if fold(one.text) == fold(other.text):
        return math.inf
    numerals = all(NUMERAL.fullmatch(word.text) for word in (one, other))
    if numerals or not (romanised(one.text) and romanised(other.text)):
        return 0.0
    return _without_article(*in_order(one, other))


def _without_article(name: Spelling, form: Spelling) -> Couple:
    """Latin spellings often leave out the Arabic al-: Zawahiri for الظواهري."""
    if name.script == LATIN and _ARTICLE.match(form.text):
        name = name._replace(text=_ARTICLE_APART.sub("", name.text))  # on both sides, it is noise
    bare = name.script == LATIN and not _LATIN_ARTICLE.match(fold(name.text))
    return name, form._replace(text=_ARTICLE.sub("", form.text)) if bare else form


def _begins(word: Spelling, initial: Spelling) -> bool:
    """J. is the initial of Джон, which only its Latin spelling shows."""
    if romanised(word.text).startswith(romanised(initial.text)):
        return True
    latin, native = in_order(word, initial)
    if latin.script != LATIN or native.script in (LATIN, ANY):
        return False
    model = model_for(language(native.script))
    [guesses] = model.guess([word.text], _INITIAL_GUESSES, backwards=word is native)
    return any(fold(guess).startswith(fold(initial.text)) for guess, _ in guesses)


def _without_numerals(one: Spelling, other: Spelling) -> Couple | None:
    """The names less any title and regnal numeral; nothing if their numerals differ."""
    sides = [words_in(untitled(name.text)) for name in (one, other)]
    numerals = [words[-1] for words in sides if len(words) > 1 and NUMERAL.fullmatch(words[-1])]
    first, second = map(" ".join, sides)
    if len(numerals) == 2:
        if numerals[0] != numerals[1]:
            return None
        first, second = (" ".join(words[:-1]) for words in sides)
    elif numerals and one.script == LATIN and other.script not in (LATIN, ANY):
        _, core, after = language(other.script).framed(first)
        if after and fold(second).endswith(after[-1]):  # a numeral in the language's own words
            if second.removesuffix(after) in ("", second):
                return None
            first, second = core, second.removesuffix(after)
    return one._replace(text=first), other._replace(text=second)
