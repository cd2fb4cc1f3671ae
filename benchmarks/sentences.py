"""Word error rates on the test sentences, beside word-by-word Phonetisaurus.

python -m benchmarks.sentences DATA [LANG]... [--jobs N]

"Words only" leaves out punctuation and digits, which Phonetisaurus passes through as they are.
Two more tasks: `mixing` scores code-mixing against `english_words.tsv`, a model-labelled sample of
the test sentences laid out as `training.mixing` says, and `speed` times small and large inputs.
"""

import time
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from pathlib import Path

from benchmarks.generation import main, peer, run
from training.mixing import labelled
from training.sentences import CODES
from webmine.evaluation import read_guesses, word_error_rate
from webmine.sentences import align_sentences, code_mixing, convert, read_sentences
from webmine.sentences.tokens import TOKEN, is_word, tokens_of

_LABELS = Path(__file__).with_name("english_words.tsv")


def _rates(wanted: Sequence[str], got: Sequence[str]) -> str:
    words = ([" ".join(filter(is_word, tokens_of(s))) for s in side] for side in (wanted, got))
    whole, bare = word_error_rate(wanted, got).value, word_error_rate(*words).value
    return f"{whole:.3f} (words only {bare:.3f})"


def _by_peer(data: Path, work: Path, code: str, lines: Sequence[str], backwards: bool) -> list[str]:
    words = {token for line in lines for token in TOKEN.findall(line) if is_word(token)}
    run([*peer(data, code, work, backwards), "--top", 1], words, work / "out.jsonl")
    forms = {word: each[0] for word, each in read_guesses(work / "out.jsonl").items() if each}
    return [TOKEN.sub(lambda token: forms.get(token[0]) or token[0], line) for line in lines]


def measure(data: Path, work: Path, code: str) -> str:
    sides = list(zip(*read_sentences(data / f"sentences/{code}.test.tsv", code), strict=True))
    cells = []
    for romanise, label in ((False, "to native"), (True, "romanised")):
        given, wanted = sides[romanise], sides[not romanise]
        ours = _rates(wanted, list(convert(given, code, romanise=romanise)))
        theirs = _rates(wanted, _by_peer(data, work, code, given, romanise))
        cells.append(f"{label} {ours}, Phonetisaurus {theirs}")
    return " | ".join(cells)


def mixing(data: Path, work: Path) -> str:
    """Each sampled word counts, however often it was drawn."""
    outcomes = {}
    for code in CODES:
        sample = labelled(_LABELS, data / f"sentences/{code}.test.tsv", code)
        english = code_mixing([[pair for pair, _ in sample]], code).english
        outcomes[code] = Counter((pair in english, right) for pair, right in sample)
    outcomes["all"] = sum(outcomes.values(), Counter())
    cells = []
    for code, counts in outcomes.items():
        hits, false, missed = counts[True, True], counts[True, False], counts[False, True]
        figures = f"precision {hits / (hits + false):.3f} recall {hits / (hits + missed):.3f}"
        cells.append(f"{code} ({hits + missed} English of {counts.total()}) {figures}")
    return " | ".join(cells)


def speed(data: Path, work: Path) -> str:
    """Processor seconds, once the models are loaded."""
    pairs = read_sentences(data / "sentences/hi.test.tsv", "hi")
    roman = [sentence for sentence, _ in pairs]
    runs = (zip(*pairs[at : at + 25], strict=True) for at in range(0, len(pairs), 25))
    long = [(" ".join(ours), " ".join(theirs)) for ours, theirs in runs]
    jobs: dict[str, Callable[[], Iterable[object]]] = {
        "loading": lambda: convert(roman[:1], "hi"),
        "convert 500": lambda: convert(roman[:500], "hi"),
        "convert 5,000": lambda: convert(roman, "hi"),
        "fast 500": lambda: convert(roman[:500], "hi", fast=True),
        "fast 5,000": lambda: convert(roman, "hi", fast=True),
        "fast 5,000 on one line": lambda: convert(" ".join(roman), "hi", fast=True),
        "align 500": lambda: align_sentences(pairs[:500], "hi"),
        "align 5,000": lambda: align_sentences(pairs, "hi"),
        "align 5,000, 25 to a line": lambda: align_sentences(long, "hi"),
    }
    cells = []
    for label, job in jobs.items():
        start = time.process_time()
        list(job())
        cells.append(f"{label}: {time.process_time() - start:.1f} s")
    return " | ".join(cells)


if __name__ == "__main__":
    main({code: partial(measure, code=code) for code in CODES} | {"mixing": mixing, "speed": speed})
