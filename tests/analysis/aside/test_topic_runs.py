"""The tables of products give what the plain formulas do."""

from collections import Counter

import numpy as np
import pytest

from aes_desk.analysis.aside.topics.coverage import Coverage
from aes_desk.analysis.aside.topics.evidence import class_evidence, writing
from aes_desk.analysis.aside.topics.runs import runs_of, sentence_by_sentence, whole_features
from aes_desk.analysis.aside.topics.spaces import rarities, unit
from aes_desk.languages.english.language import ENGLISH
from aes_desk.text.analysed import AnalysedText
from tests.scoring.classes import CLASS

LAYOUT = 7


def evidence_of(texts, task=CLASS.task.text):
    return dict(class_evidence([AnalysedText(text) for text in texts], task, None, ENGLISH))


EVIDENCE = evidence_of(CLASS.texts)
LONGEST = max(EVIDENCE, key=lambda essay: EVIDENCE[essay].sizes.sum())


def plain_description(space, sizes, inside):
    sides = (inside, ~inside)
    directions = [unit(space.sentences[side].sum(axis=0)) for side in sides]
    ranked = [sorted(space.classmates @ direction, reverse=True) for direction in directions]

    def likeness(sentence, side):
        others = side & (np.arange(len(sizes)) != sentence)
        return unit(space.sentences[sentence]) @ unit(space.sentences[others].sum(axis=0))

    def mean_likeness(of, to):
        return np.average([likeness(sentence, to) for sentence in np.flatnonzero(of)], weights=sizes[of])

    return np.hstack(
        [
            directions[0] @ directions[1],
            *(space.landmarks @ direction for direction in directions),
            [each[1] for each in ranked],
            [each[1 + len(each) // 5] for each in ranked],
            *(np.average(space.votes[side], axis=0, weights=sizes[side]) for side in sides),
            [mean_likeness(side, side) for side in sides],
            [mean_likeness(side, ~side) for side in sides],
            [max(likeness(sentence, ~side) for sentence in np.flatnonzero(side)) for side in sides],
        ]
    )


def test_each_run_is_described_as_the_plain_formulas_have_it():
    essay = EVIDENCE[LONGEST]
    runs = runs_of(essay)
    assert len(runs.inside) > 20
    for inside, features in zip(runs.inside, runs.features, strict=True):
        plain = plain_description(essay.spaces[0], essay.sizes, inside)
        assert features[LAYOUT : LAYOUT + len(plain)] == pytest.approx(plain, abs=1e-3)


def test_every_long_enough_run_that_leaves_an_essay_is_tried():
    sizes = EVIDENCE[LONGEST].sizes
    wanted = {
        tuple(range(start, stop))
        for stop in range(len(sizes) + 1)
        for start in range(stop)
        if 25 <= sizes[start:stop].sum() <= sizes.sum() - 12
    }
    assert {tuple(np.flatnonzero(inside)) for inside in runs_of(EVIDENCE[LONGEST]).inside} == wanted


def test_a_giant_essay_has_no_more_runs_than_a_long_one():
    giant = evidence_of([*CLASS.texts, " ".join(CLASS.texts)])[30]
    assert len(giant.sizes) > 150 and len(runs_of(giant).inside) <= 48 * 47 / 2


def test_neither_an_essay_nor_its_copy_vouches_for_it():
    alone = evidence_of([*CLASS.texts, "Zebras graze on wide plains, and lions stalk zebras at dusk by the river."])
    copied = evidence_of(
        [*CLASS.texts, *["Zebras graze on wide plains, and lions stalk zebras at dusk by the river."] * 3]
    )
    assert len(alone[30].spaces[0].classmates) == 30
    assert whole_features(copied[32]) == pytest.approx(whole_features(alone[30]))


def test_coverage_is_the_share_of_the_classmates_phrases_that_an_essay_uses():
    essays = [writing(AnalysedText(text), ENGLISH) for text in CLASS.texts[:10]]
    coverage = Coverage(dict.fromkeys(essays, ()), shares := ENGLISH.stem_shares())
    for length in (1, 2, 3):
        phrases = [
            {tuple(stems[at : at + length]) for stems in essay.words for at in range(len(stems) - length + 1)}
            for essay in essays
        ]
        for at, essay in enumerate(essays):
            users = Counter(phrase for other in range(10) if other != at for phrase in phrases[other])
            weights = {
                phrase: (count - 1) * rarities(phrase, shares).sum() for phrase, count in users.items() if count > 1
            }
            share = sum(weights.get(phrase, 0) for phrase in phrases[at]) / max(sum(weights.values()), 1)
            assert coverage.of(essay, ())[length - 1] ** 2 == pytest.approx(share, abs=1e-4)


def test_the_order_of_the_class_does_not_matter():
    reversed_class = evidence_of(CLASS.texts[::-1])
    assert np.array_equal(runs_of(reversed_class[29 - LONGEST]).features, runs_of(EVIDENCE[LONGEST]).features)


def test_a_run_is_weighed_by_its_sentences_and_its_neighbours():
    odds, inside = np.array([-3.0, 2, -1, 40]), np.array([[0, 1, 1, 0], [0, 0, 0, 1]], dtype=bool)
    middle, last = sentence_by_sentence(inside, odds)
    # The sum; the same about the mean; how far each falls short of the best run's; and what speaks against the run.
    assert 2 * np.sinh(middle[:6]) == pytest.approx([1, -1, 5, 6, 1, 6], abs=1e-4)
    assert middle[6:] == pytest.approx([-3, 2, -1, 6, 0.5, 1.5])
    assert last[6:] == pytest.approx([-1, 6, 6, 0, 6, -2 / 3])
