import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from rapidfuzz.distance import Levenshtein

import webmine
from webmine import Dictionary
from webmine.matching import match, similar_entries
from webmine.models import swarm
from webmine.models.edits import UNIT_COSTS, Costs

WORDS = st.text("abc", min_size=1, max_size=6)


@given(WORDS, WORDS)
def test_unit_costs_give_the_plain_edit_distance(a, b):
    [distance] = Costs(UNIT_COSTS, 1, 1).distances([(a, b)])
    assert distance * (len(a) + len(b)) / 2 == pytest.approx(Levenshtein.distance(a, b), abs=1e-4)


def test_the_swarm_finds_a_minimum():
    best = swarm.minimise(lambda places: ((places - 0.3) ** 2).sum(1), np.ones(5), 1.5)
    assert np.allclose(best, 0.3, atol=0.01)


def test_match_across_scripts(run):
    for first, second in [("Gorbachev", "Горбачёв"), ("克林顿", "Clinton"), ("Jon Doe", "Doe Jon")]:
        assert match(first, second).same
    assert not match("Clinton", "Горбачёв").same
    assert run("match", "Putin", "Путин", "--format", "jsonl").records[0]["same"]
    assert run("match", "Putin", "123").status == 2


def test_fuzzy_search_finds_a_misspelt_name():
    with Dictionary() as store:
        store.add("Mikhail Gorbachev", "Михаил Горбачёв", "ru")
        store.add("Clinton", "克林顿", "zh")
        assert [entry.name for entry in similar_entries(store, "Gorbachov")] == [
            "Mikhail Gorbachev"
        ]


@pytest.mark.parametrize(
    ("first", "second", "same"),
    [
        ("Smith", "史密斯", True),
        ("Trump", "特朗普", True),
        ("John", "約翰", True),
        ("Paul", "保罗", True),
        ("Smith", "约翰", False),
        ("John Smith", "约翰·史密斯", True),
        ("John Smith", "史密斯", False),
        ("Xi Jinping", "习近平", True),
        ("Ban Ki-moon", "Ban Kimoon", True),
        ("V. Putin", "Владимир Путин", True),
        ("Vladimir Putin", "Владимир Владимирович Путин", True),
        ("Vladimir Putin", "Владимир Потанин", False),
        ("Mohammed Ali Hassan", "Muhammad Ali Hasan", True),
        ("Mohammed Ali Hassan", "Mohammed Ali Hussein", False),
        ("Mohammed Ali Hassan", "محمد علي حسن", True),
        ("Mohammed Ali Hassan", "محمد علي حسين", False),
        ("Henry VII", "Henry VIII", False),
        ("Henry VII of England", "Henry VIII of England", False),
        ("Henry VII", "亨利七世", True),
        ("Henry VII", "亨利八世", False),
        ("Elizabeth II", "Элизабет II", True),
    ],
)
def test_names_match_by_sound_and_word_by_word(first, second, same):
    assert webmine.match(first, second).same == webmine.match(second, first).same == same
