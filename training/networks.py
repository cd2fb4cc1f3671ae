"""Rebuild the shipped networks, best on a GPU: python -m training.networks DATA [NAME]..."""

import sys
from dataclasses import replace
from pathlib import Path

from webmine.models.arrays import save_parts
from webmine.models.assembly import network_path
from webmine.models.neural.recipe import Recipe

INDIC = ("hi", "mr", "bn", "te", "ta")
_USUAL = Recipe(batch=1024)
_PUPIL = Recipe(width=128, encoders=4, epochs=12, dropout=0.05)
# Each network's languages and recipe.
NETWORKS: dict[str, tuple[tuple[str, ...], Recipe]] = {
    "zh": (("zh",), replace(_USUAL, width=256, inner=768, encoders=4, epochs=36, dropout=0.2)),
    "zh-quick": (("zh",), replace(_PUPIL, batch=2048, rate=3e-3)),
    "indic": (INDIC, Recipe(inner=768, encoders=4, epochs=18, dropout=0.1, batch=2048)),
    "ru": (("ru",), replace(_USUAL, epochs=12, dropout=0.1)),
    "ja": (("ja",), replace(_USUAL, epochs=16, dropout=0.1)),
    "ko": (("ko",), replace(_USUAL, epochs=16, dropout=0.1)),
    "ur": (("ur",), replace(_USUAL, epochs=8, dropout=0.1)),
    "ar": (("ar",), replace(_USUAL, epochs=18)),
    "he": (("he",), replace(_USUAL, epochs=22)),
    "el": (("el",), replace(_USUAL, epochs=26)),
    "fa": (("fa",), replace(_USUAL, epochs=16)),
    "th": (("th",), Recipe(width=128, inner=384, epochs=60, dropout=0.2)),
}


def rebuild(data: Path, name: str) -> None:
    from training.distilling import with_taught_pairs
    from training.styles import styles_of
    from webmine.models.neural.fitting import fit

    codes, recipe = NETWORKS[name]
    styles = {k: pairs for code in codes for k, pairs in styles_of(data, code, codes).items()}
    if name == "zh-quick":
        styles = with_taught_pairs(data, styles)
    path = network_path(name)
    save_parts(path, {"network": fit(styles, recipe, path.with_suffix(".checkpoint"))})


if __name__ == "__main__":
    for each in sys.argv[2:] or NETWORKS:
        rebuild(Path(sys.argv[1]), each)
        print("rebuilt", each, flush=True)
