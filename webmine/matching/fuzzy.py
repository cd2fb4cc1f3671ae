"""Searching the dictionary by edit costs alone, which is quick enough for every entry."""

from collections import defaultdict

from webmine.dictionary import Dictionary, Entry
from webmine.matching.names import turned, words_in
from webmine.matching.spelling import Spelling, checked, costs_code, in_order, spelling_of
from webmine.models.edits import romanised, shipped_costs
from webmine.models.pairs import form_words
from webmine.text.languages import language
from webmine.text.names import uninverted

_NEAR = 0.5


def similar_entries(
    dictionary: Dictionary, text: str, lang: str | None = None, limit: int = 20
) -> list[Entry]:
    """The entries whose name or form, or one word of either, is spelt like `text`; best first."""
    asked = language(lang) if lang else None
    wanted, entries = checked(text, asked), dictionary.search(lang=lang)
    owners = defaultdict(list)
    for entry in entries:
        for whole in (entry.name, *(f.text for f in entry.forms if f.state != "rejected")):
            for each in {whole, *form_words(whole)}:
                owners[each].append(entry.id)
    by_script: dict[str, list[str]] = defaultdict(list)
    for each in owners:
        by_script[spelling_of(each, asked).script].append(each)
    ranked = sorted(
        (-nearness, owner)
        for script, texts in by_script.items()
        for each, nearness in zip(texts, _nearness(wanted, script, texts), strict=True)
        if nearness >= _NEAR
        for owner in owners[each]
    )
    return [dictionary.get(owner) for owner in list(dict.fromkeys(o for _, o in ranked))[:limit]]


def _nearness(wanted: Spelling, script: str, texts: list[str]) -> list[float]:
    couple = in_order(wanted, Spelling("", script))
    costs, spelt = shipped_costs(costs_code(couple)), [romanised(uninverted(t)) for t in texts]
    orders = [romanised("".join(words)) for words in turned(words_in(wanted.text))]
    pairs = [(a, b) if couple[0] is wanted else (b, a) for a in orders for b in spelt]
    nearness: list[float] = costs.nearness(
        costs.distances(pairs).reshape(len(orders), -1).min(0)
    ).tolist()
    return nearness
