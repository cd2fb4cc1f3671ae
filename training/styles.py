"""The pairs that the shipped networks learn from, by style.

A language's code names the style of its main list, and `CODE+` that of its other lists. Dev names
are held out like test names, so that the combination can be weighed on them.
"""

from pathlib import Path

from training.chinese import chinese_pools
from training.lists import Lists, held_back, main_list, rows, without_halves
from training.others import COMPOUNDING, SMALL_LIST, pair_files, towns_of
from webmine.models.pairs import Pair, word_pairs
from webmine.text.languages import LANGUAGES


def styles_of(data: Path, code: str, kin: tuple[str, ...] = ()) -> dict[str, list[Pair]]:
    lists = Lists(data, LANGUAGES[code], kin, hold_dev=True)
    if code == "zh":
        pools = chinese_pools(lists)
        regions = {f"zh-{region}": pools.of_region(region) for region in ("TW", "HK")}
        return {"zh": pools.people, "zh+": pools.mainland[len(pools.people) :]} | regions
    main = main_list(data, code, "train")
    styles: dict[str, list[Pair]] = {}
    for file in pair_files(data, code):
        style = code if main in (None, lists.folder / file) else f"{code}+"
        styles.setdefault(style, []).extend(lists.read(file))
    if len(styles[code]) < SMALL_LIST:
        styles[code] += towns_of(lists, styles[code])
    if code in COMPOUNDING:
        whole = set(without_halves([pair for pairs in styles.values() for pair in pairs]))
        styles = {style: [p for p in pairs if p in whole] for style, pairs in styles.items()}
    if main is None:
        styles[code] = [pair for pair in styles[code] if not held_back(pair[0])]
    return styles


def dev_words(data: Path, code: str) -> list[Pair]:
    """A language with no dev file has a tenth of its list held back."""
    language = LANGUAGES[code]
    if path := main_list(data, code, "dev"):
        return word_pairs([(row[0], row[1]) for row in rows(path)], language)
    lists = Lists(data, language)
    return [p for file in pair_files(data, code) for p in lists.read(file) if held_back(p[0])]
