"""A calibrated confidence for each variant: logistic regression over the kinds of evidence."""

import math
from collections.abc import Mapping, Sequence

from webmine.extract.features import is_part
from webmine.extract.grouping import Reading, Variant, group
from webmine.extract.sounding import sound_of
from webmine.extract.spelling import base_form, localise
from webmine.extract.window import Mention
from webmine.models.model import Model
from webmine.models.pairs import form_words
from webmine.query.affixes import AffixTable
from webmine.query.planner import main_word
from webmine.results import Candidate
from webmine.text.folding import fold
from webmine.text.names import words_of

_HOPELESS = 0.05
_BACKWARDS = 0.5  # the threshold where the user has supplied the form, edges and all


def _logit(probability: float) -> float:
    return math.log((probability + 1e-3) / (1 - probability + 1e-3))


class Ranker:
    """Backwards, the mentions are of a native form and the spans are Latin."""

    def __init__(
        self,
        model: Model,
        affixes: AffixTable,
        weights: Mapping[str, float],
        backwards: bool = False,
    ) -> None:
        self._model, self._affixes, self._weights = model, affixes, weights
        self._backwards = backwards

    def features(self, readings: Sequence[Reading]) -> list[tuple[Variant, dict[str, float]]]:
        variants = group(readings, fold if self._backwards else self._model.language.key)
        variants = [variant for variant in variants if variant.sightings[0].probability > _HOPELESS]
        # Pages use a native form by itself all the time, which says nothing against a Latin one.
        mentions = sum(bool(reading.spans) or not self._backwards for reading in readings)
        return [(variant, self._features(variant, variants, mentions)) for variant in variants]

    def _features(self, variant: Variant, rivals: list[Variant], mentions: int) -> dict[str, float]:
        best = variant.sightings[0]
        latin, native = best.reading.mention, Mention(best.reading.mention.text, *best.span[:2])
        if self._backwards:
            latin, native = native, latin
        word, parts = main_word(latin.name), words_of(best.form)
        units = self._model.language.read_units(form_words(native.name)[-1])
        # 洛克 beside 約翰·洛克 is another form; 羅博 beside 國羅博 is another cut of the same one.
        overlapping = max(
            (
                rival.mass
                for rival in rivals
                if rival is not variant
                and (rival.key in variant.key or variant.key in rival.key)
                and rival.key not in parts
                and variant.key not in words_of(rival.sightings[0].form)
            ),
            default=0,
        )
        cuts = [
            s for s in best.reading.spans if s.start < best.span.end and best.span.start < s.end
        ]
        between = latin.text[min(latin.end, native.end) : max(latin.start, native.start)]
        prefix = math.sqrt(self._affixes.probability(word, "prefix", units[0]))
        suffix = math.sqrt(self._affixes.probability(word, "suffix", units[-1]))
        return {
            "base": 1,
            "reading": _logit(max(sighting.span.probability for sighting in variant.sightings)),
            "other mentions": _logit(best.probability) - _logit(best.span.probability),
            # The reader may be sure that a form stands there, and doubt only its edges.
            "any cut": _logit(min(1, sum(span.probability for span in cuts))),
            "runner-up": best.span.probability < max(span.probability for span in cuts),
            "sites": math.log(variant.sites),
            "share": math.log(variant.mass / max(rival.mass for rival in rivals)),
            "mentions without it": math.log(max(1, mentions / len(variant.sure))),
            "rival cut": overlapping / (variant.mass + overlapping),
            "distance": math.log(max(len(between), 1)),
            "no bracket": "(" not in fold(between),
            "part of a name": is_part(latin),
            "prefix": prefix,
            "suffix": suffix,
            "one character": len(variant.key) == 1,
        }

    def _tie_break(self, candidate: Candidate) -> float:
        """Backwards, one form serves several names, and the one that it renders best leads."""
        item = candidate.evidence[0]
        if not self._backwards or candidate.confidence < 0.9:
            return candidate.confidence
        form = item.snippet[item.name_start : item.name_end]
        return sound_of(candidate.text, form, self._model)[0]

    def confidence(self, features: Mapping[str, float]) -> tuple[float, dict[str, float]]:
        """The chance that a variant is right, and each feature's part of the log-odds."""
        parts = {key: self._weights[key] * value for key, value in features.items()}
        chance = 1 / (1 + math.exp(-sum(parts.values())))
        return round(chance, 3), {key: round(part, 2) for key, part in parts.items() if part}

    def rank(self, readings: Sequence[Reading]) -> tuple[list[Candidate], dict[str, float]]:
        """The attested candidates, best first, and the confidence of each form passed over."""
        ranked, passed_over = [], {}
        for variant, features in self.features(readings):
            confidence, parts = self.confidence(features)
            if confidence < (_BACKWARDS if self._backwards else self._weights["threshold"]):
                passed_over[variant.spelling] = confidence
                continue
            candidate = Candidate(variant.spelling, "attested", confidence, why={"score": parts})
            candidate.sites, candidate.pages = variant.sites, variant.pages
            candidate.evidence = variant.evidence()
            if not self._backwards:
                localise(candidate, variant, self._model.language)
                candidate.text = base_form(candidate.text, variant, self._model)
            ranked.append(candidate)
        # Among forms that are all but certain, the most widely used comes first.
        ranked.sort(
            key=lambda c: (-min(c.confidence, 0.9), -c.sites, -c.pages, -self._tie_break(c), c.text)
        )
        return ranked, passed_over
