import csv
from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from aes_desk.scoring.hisk import intersections
from aes_desk.scoring.hisk import kernel as hisk
from aes_desk.scoring.hisk.kernel import hisk_cross, hisk_matrix

texts = st.lists(st.text("ab é😀", max_size=40) | st.text("a", max_size=40) | st.text(max_size=20), max_size=9)


def counted(rows, columns):
    def ngrams(text):
        return Counter(text[start : start + n] for n in range(1, 16) for start in range(len(text) - n + 1))

    counts = [[(ngrams(row) & ngrams(column)).total() for column in columns] for row in rows]
    return np.array(counts, dtype=int).reshape(len(rows), len(columns))


@given(texts)
def test_matrix_equals_counting(essays):
    np.testing.assert_array_equal(hisk_matrix(essays), counted(essays, essays))


@given(texts, texts)
def test_cross_equals_counting(rows, columns):
    np.testing.assert_array_equal(hisk_cross(rows, columns), counted(rows, columns))


def test_an_alphabet_too_large_for_a_byte():
    alphabet = "".join(chr(0x4E00 + index) for index in range(700))
    essays = [alphabet, alphabet[100:400] * 2, alphabet[::-1]]
    np.testing.assert_array_equal(hisk_matrix(essays), counted(essays, essays))


@pytest.mark.parametrize(
    ("rare", "frequent", "sparse"),
    [(1000, 2, 0), (1, 0, 0), (1, 1000, 0), (1, 1000, 1), (5, 2, 0.3)],
    ids=["pairs of suffixes", "definition", "dense", "sparse", "all"],
)
@pytest.mark.parametrize("characters", [150, 10_000])
def test_every_way_of_counting_gives_the_same_matrix(monkeypatch, characters, rare, frequent, sparse):
    random = np.random.default_rng(0)
    essays = ["".join(random.choice(list("abc "), size)) for size in random.integers(0, 90, 8)]
    essays += [essays[0] * 3, essays[0], "ab" * 20]
    monkeypatch.setattr(hisk, "_BLOCK_CHARACTERS", characters)
    for name, value in {"_RARE": rare, "_FREQUENT_A_TEXT": frequent, "_SPARSE_SHARE": sparse, "_AT_ONCE": 30}.items():
        monkeypatch.setattr(intersections, name, value)
    expected = counted(essays, essays)
    np.testing.assert_array_equal(hisk_matrix(essays), expected)
    np.testing.assert_array_equal(hisk_cross(essays[:4], essays[4:]), expected[:4, 4:])


@pytest.mark.parametrize("length", [254, 255, 256, 65_535, 65_536])
def test_counts_at_the_edges_of_small_integers(length):
    essays = ["a" * length, "a" * (length + 1), "b"]
    assert hisk_matrix(essays)[0].tolist() == [sum(length - n for n in range(15))] * 2 + [0]


def test_more_texts_than_a_byte_can_number():
    essays = [f"{number % 130} x" for number in range(260)]
    np.testing.assert_array_equal(hisk_matrix(essays)[-3:], counted(essays[-3:], essays))


@pytest.mark.corpus
def test_matches_the_authors_program(shared):
    with (shared / "data/asap/set2.csv").open(encoding="utf-8", newline="") as file:
        essays = [" ".join(row["essay"].lower().split()) for row in csv.DictReader(file)][:150]
    kernel = hisk_matrix(essays)
    assert kernel.sum() == 123_058_339
    assert kernel[:2, :3].tolist() == [[39165, 2963, 4578], [2963, 12390, 2338]]
