"""Romanised sentences: converting them, aligning them, and studying their spelling."""

from webmine.sentences.aligning import align_sentences
from webmine.sentences.converting import convert
from webmine.sentences.mixing import code_mixing
from webmine.sentences.reading import read_sentences
from webmine.sentences.variation import spelling_variation

__all__ = ["align_sentences", "code_mixing", "convert", "read_sentences", "spelling_variation"]
