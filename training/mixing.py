"""Teach the sentence models to tell English words: python -m training.mixing DATA

`english_words.tsv` is a model-labelled random sample of the dev sentences' words that CMUdict has:
the language, the line, where the romanised and the native word start in it (in NFC), and the label.
Foreign names and doubtful words are labelled `unclear`, and count for nothing.
"""

import sys
import unicodedata
from collections import Counter
from pathlib import Path

import numpy as np

from training.edits import logistic_weights
from training.lists import Lists, rows
from training.sentences import CODES
from webmine.models import ngram
from webmine.models.align import aligned
from webmine.models.arrays import Array, Arrays, save_parts
from webmine.models.pairs import Pair
from webmine.sentences import align_sentences, read_sentences
from webmine.sentences.aligning import word_counts
from webmine.sentences.context import sentence_part, sentences_path
from webmine.sentences.mixing import english_levels, english_sounds, signs
from webmine.sentences.tokens import tokens_of
from webmine.text.languages import LANGUAGES, Language

LABELS = Path(__file__).with_name("english_words.tsv")
# A native word so long seldom spells an English one so common (on the Zipf scale) by chance.
_LEAST_LETTERS, _LEAST_LEVEL = 5, 3.5


def labelled(labels: Path, sentences: Path, code: str) -> list[tuple[Pair, bool]]:
    """Each sampled word, and whether it is English."""
    lines = unicodedata.normalize("NFC", sentences.read_text("utf-8")).split("\n")
    found = []
    for lang, line, *starts, label in rows(labels):
        if lang == code and label != "unclear":
            roman, native = (tokens_of(lines[int(line) - 1][int(at) :])[0] for at in starts)
            found.append(((roman.lower(), native), label == "english"))
    return found


def loans(words: list[Pair], language: Language) -> Arrays:
    """How the language writes English sounds."""
    said = english_sounds(word for word, _ in words if len(word) >= _LEAST_LETTERS)
    levels = english_levels(said, language)
    pairs = {(said[word][0], form) for word, form in words if levels.get(word, 0) >= _LEAST_LEVEL}
    return ngram.estimate(aligned(sorted(pairs), (2, 3), keep=0.97), 4, 3)


def words_of(data: Path, code: str) -> Counter[Pair]:
    sentences = read_sentences(data / f"sentences/{code}.dev.tsv", code)
    listed = Lists(data, LANGUAGES[code]).read(f"dakshina/{code}.train.tsv")
    return Counter(listed) + word_counts(align_sentences(sentences, code))


def examples(data: Path, code: str, words: Counter[Pair]) -> tuple[Array, Array]:
    """As in new text, the model has met a labelled word only if it also stands elsewhere."""
    sample = labelled(LABELS, data / f"sentences/{code}.dev.tsv", code)
    labels, language = dict(sample), LANGUAGES[code]
    unmet = loans(list(words - Counter(pair for pair, _ in sample)), language)
    said = english_sounds(roman for roman, _ in labels)
    return signs(list(labels), said, unmet, language), np.array(list(labels.values()))


def rebuild(data: Path) -> None:
    words = {code: words_of(data, code) for code in CODES}
    found = zip(*(examples(data, code, words[code]) for code in CODES), strict=True)
    weights = logistic_weights(*map(np.concatenate, found))
    for code in CODES:
        language = LANGUAGES[code]
        parts = {
            "context": sentence_part(language, "context"),
            "loans": loans(list(words[code]), language) | {"weights": weights},
        }
        save_parts(sentences_path(code), parts)


if __name__ == "__main__":
    rebuild(Path(sys.argv[1]))
