"""One odd grade or essay leaves everyone else's scores alone."""

from dataclasses import replace

import numpy as np
import pytest

from aes_desk.scoring.class_model import ClassModel
from aes_desk.scoring.interface import GradeSet, SourceGrades
from aes_desk.scoring.joint.outliers import outliers
from aes_desk.values.scales import Scale
from tests.analysis.helpers import prepare
from tests.scoring.classes import CLASS, CLASS_SCORES, EARLIER, EARLIER_SCORES, SCALE, grade_set

PERCENT = Scale(0, 100)


@pytest.fixture(scope="module")
def model():
    return ClassModel(CLASS, [EARLIER])


def percentages(scores):
    return {essay: 58.0 + 7 * score for essay, score in enumerate(scores)}


@pytest.mark.parametrize("late", [[3], [3, 7, 11]])
def test_unmarked_zeros_teach_nothing_and_are_pointed_out(model, late):
    earned = {essay: grade for essay, grade in percentages(CLASS_SCORES[:15]).items() if essay not in late}
    given = GradeSet(PERCENT, earned | dict.fromkeys(late, 0.0))
    assert [s.score for s in model.score(given)] == [score.score for score in model.score(GradeSet(PERCENT, earned))]
    assert {surprise.essay for surprise in model.surprises(given)[: len(late)]} == set(late)
    assert "not learned from" in model.assess(given).sentence


def test_a_zero_in_the_source_teaches_nothing(model):
    earned = percentages(EARLIER_SCORES)
    del earned[2]
    fair, harsh = (GradeSet(PERCENT, {}, (SourceGrades(PERCENT, each),)) for each in (earned, earned | {2: 0.0}))
    assert model.score(harsh) == model.score(fair)


def test_a_small_part_of_a_long_scale_is_learned_from_few_grades(model):
    earned = percentages(np.array(CLASS_SCORES) / 2)
    scores = model.score(GradeSet(PERCENT, {essay: round(earned[essay]) for essay in range(7)}))
    assert np.std([score.score for score in scores]) == pytest.approx(np.std(list(earned.values())), rel=0.4)


def test_a_penalty_is_ignored_however_mild(model):
    docked = replace(grade_set(), grades={**grade_set().grades, 12: CLASS_SCORES[12] - 1}, penalties=frozenset([12]))
    assert model.score(docked) == model.score(grade_set())
    assert 12 not in model.assess(docked).held_out


def test_an_earned_lowest_grade_is_no_slip():
    assert not outliers(np.array([1, 3, 4, 3, 5, 4, 2.0]), np.array([-2, -0.3, 0.4, 0, 1.4, 0.6, -1]), SCALE).any()


def test_haphazard_grades_are_not_explained_away_as_slips():
    random = np.random.default_rng(0)
    found = [outliers(random.choice(SCALE.levels, 20), random.standard_normal(20), SCALE).sum() for _ in range(30)]
    assert np.mean(found) < 0.2


@pytest.mark.parametrize(
    ("added", "most"),
    [([" ".join(EARLIER.texts)], 1e-4), (["Late, sorry.", "idk", "See my email"], 1e-4), ([EARLIER.texts[0]], 0.06)],
    ids=["giant", "stubs", "late"],
)
def test_an_added_essay_moves_no_other_score(added, most):
    before, after = (
        prepare("desk", replace(CLASS, texts=(*CLASS.texts, *extra)), [EARLIER]).fit(grade_set()).predicted
        for extra in ([], added)
    )
    np.testing.assert_allclose(after[: before.size], before, atol=most)


def test_on_three_levels_no_grade_is_taken_for_a_slip():
    grades, measures = np.array([2.0] * 9 + [0]), np.linspace(0, 2, 10)
    assert not outliers(grades, measures, Scale(0, 2)).any()
    assert outliers(3 * grades, measures, Scale(0, 6))[-1]
