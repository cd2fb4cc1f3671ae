"""Rebuild the shipped combinations: python -m training.combined DATA [LANG | latin]...

Run it after `training.networks`, and for `latin` first.
"""

import heapq
import sys
from collections.abc import Mapping
from pathlib import Path

from training.lists import Lists
from training.networks import INDIC
from webmine.models import assembly, ngram
from webmine.models.align import aligned, aligned_back
from webmine.models.arrays import Arrays, pack_strings, save_parts
from webmine.models.beam import BeamSearch
from webmine.models.combined import Combined, Opinion, known_key
from webmine.models.counts import Counts, count_arrays
from webmine.models.methods import part_name
from webmine.models.pairs import Pair, answers_of
from webmine.models.transducer import Transducer
from webmine.text.languages import LANGUAGES, Language

_MOST_WORDS = {"latin": 250_000, "ru": 200_000, "zh": 20_000, "ja": 70_000}
_USUAL_WORDS = 150_000
_MOST_DEV_NAMES = 5000
# Where reading the forms back is worth its time.
_TURNING = {"hi", "bn", "te", "ta"}


def frequency(code: str, levels: Mapping[str, float]) -> Arrays:
    kept = heapq.nlargest(_MOST_WORDS.get(code, _USUAL_WORDS), levels, levels.__getitem__)
    return count_arrays({word: round(2 * levels[word]) / 2 for word in kept})


def chinese_lists(data: Path) -> dict[str, Arrays]:
    """The naming rules' own joint model, and the pairs that follow usage instead, as London's."""
    from training.chinese import chinese_pools

    pools = chinese_pools(Lists(data, LANGUAGES["zh"]))
    people = {word for word, _ in pools.people}
    styles = {f"zh-{region}": pools.regional[region] for region in ("TW", "HK")}
    styles["zh"] = [pair for pair in pools.mainland if pair[0] not in people]
    keys = (known_key(style, *pair) for style, pairs in styles.items() for pair in pairs)
    main = ngram.estimate(aligned(pools.people, LANGUAGES["zh"].chunks))
    return {
        "known": count_arrays(dict.fromkeys(keys, 1), room=20_000),
        "listed": count_arrays({word: 1 for word, _ in styles["zh"]}),
        "main": main | {"tags": pack_strings(["zh", "zh-CN"])},
    }


def opinions(code: str, backwards: bool) -> dict[str, list[Opinion]]:
    """The networks, of which the first searches, and what each is asked about close calls."""
    if code == "zh" and not backwards:
        return {"zh-quick": [], "zh": [Opinion.from_right]}
    name = "zh-quick" if code == "zh" else "indic" if code in INDIC else code
    return {name: [Opinion.from_right] + [Opinion.turned] * (code in _TURNING)}


def members(
    language: Language, styles: Mapping[str, list[Pair]], backwards: bool
) -> list[Transducer]:
    """As shipped, but with a joint model that has met no dev name in another list."""
    words = styles[language.code] + styles.get(f"{language.code}+", [])
    paths = (aligned_back if backwards else aligned)(words, language.chunks)
    joint = BeamSearch(ngram.estimate(paths, 7 - backwards, 4 - backwards))
    networks = map(assembly.shipped_network, opinions(language.code, backwards))
    return [joint, *(assembly.shipped_search(each, language.code, backwards) for each in networks)]


def dev_answers(dev: list[Pair], backwards: bool) -> dict[str, list[str]]:
    answers = list(answers_of(dev, backwards).items())
    return dict(answers[:: len(answers) // _MOST_DEV_NAMES + 1])


def weigh(
    language: Language, styles: Mapping[str, list[Pair]], dev: list[Pair], words: Arrays
) -> dict[str, Arrays]:
    parts = {}
    for backwards in (False, True):
        team, asked = members(language, styles, backwards), opinions(language.code, backwards)
        counts = Counts(assembly.shipped_frequency(language, True) if backwards else words)
        answers = dev_answers(dev, backwards)
        weights = Combined(team, {}, counts).weigh(answers, list(asked.values()))
        parts[part_name("weights", backwards)] = weights | {"networks": pack_strings(asked)}
        found = Combined(team, weights, counts).search(list(answers), 1)
        right = sum(
            f in forms for forms, g in zip(answers.values(), found, strict=True) for f, _ in g
        )
        print(part_name(language.code, backwards), f"dev top-1 {right / len(answers):.3f}")
    return parts


def rebuild(data: Path, code: str) -> None:
    from training.frequencies import latin_levels, native_levels
    from training.styles import dev_words, styles_of

    if code == "latin":
        parts = {"frequency": frequency(code, latin_levels())}
    else:
        words = frequency(code, native_levels(data, LANGUAGES[code]))
        parts = weigh(LANGUAGES[code], styles_of(data, code), dev_words(data, code), words)
        parts |= {"frequency": words} | (chinese_lists(data) if code == "zh" else {})
    save_parts(assembly.combined_path(code), parts)


if __name__ == "__main__":
    for each in sys.argv[2:] or ["latin", *LANGUAGES]:
        rebuild(Path(sys.argv[1]), each)
