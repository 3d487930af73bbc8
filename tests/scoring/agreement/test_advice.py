from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from aes_desk.scoring.agreement.advice import advise, describe_closeness
from aes_desk.scoring.agreement.calibration import Calibration
from aes_desk.scoring.class_model import ClassModel
from aes_desk.values.essays import Prompt
from aes_desk.values.results import Advice, Estimate
from aes_desk.values.scales import Scale
from tests.scoring.classes import CLASS, grade_set

SPANISH = (
    "Creo que los estudiantes deberían empezar las clases más tarde porque necesitan dormir. "
    "Muchos llegan cansados y no pueden concentrarse durante la primera hora. "
    "Además, los profesores también tendrían tiempo para preparar sus lecciones y hablar con las familias. "
)


def test_ready_rests_on_the_lower_end_of_the_forecast():
    assert advise(Estimate(0.76, 0.7, 0.82), 0.7, 10, 34, True)[0] is Advice.READY
    assert advise(Estimate(0.76, 0.55, 0.85), 0.7, 10, 34, True)[0] is Advice.CHECK_EACH
    assert advise(Estimate(0.85, 0.8, 0.9), 0.7, 9, 34, True)[0] is Advice.KEEP_GRADING


@pytest.mark.parametrize(
    ("forecast", "graded", "left", "step"),
    [
        (Estimate(0.8, 0.7, 0.9), 7, 37, "Grade 3 more."),
        (Estimate(0.8, 0.7, 0.9), 7, 1, "Grade 1 more."),
        (Estimate(0.8, 0.7, 0.9), 10, 34, "Ready to score the other 34."),
        (Estimate(0.64, 0.52, 0.74), 10, 34, "Score the other 34, and check each."),
        (Estimate(0.55, 0.2, 0.74), 12, 32, "Grade 8 more."),
        (Estimate(0.55, 0.2, 0.74), 12, 16, "Grade 2 more."),
        (Estimate(0.55, 0.2, 0.74), 20, 100, "Score the other 100, and check each."),
        (Estimate(0.55, 0.2, 0.74), 20, 0, "Nothing is left to score."),
    ],
)
def test_the_next_step_has_a_number_and_asks_for_grades_only_to_settle_a_doubt(forecast, graded, left, step):
    assert advise(forecast, 0.6, graded, left, True)[1].startswith(step)


@given(
    st.lists(st.floats(-0.3, 0.99), min_size=3, max_size=3), st.floats(-1, 1), st.integers(5, 60), st.integers(1, 60)
)
def test_no_advice_contradicts_the_figures_as_they_are_shown(figures, so_far, graded, left):
    low, value, high = sorted(figures)
    advice, sentence = advise(Estimate(value, low, high), so_far, graded, left, True)
    forecast, shown = float(f"{value:.2f}"), float(f"{so_far:.2f}")
    assert advice is not Advice.READY or (forecast >= 0.7 and shown >= 0.45)
    assert " is short" not in sentence or forecast < 0.7
    assert "does not follow" not in sentence or shown < 0.2
    assert "grades well" not in sentence or shown >= 0.7
    assert advice is not Advice.KEEP_GRADING or int(sentence.split()[1]) <= min(left, 20 - graded)
    assert "essay" not in sentence


@pytest.mark.parametrize(
    ("scale", "said"),
    [
        ("1-6", "about 5 should be the same as yours, and more than 9 within a point."),
        ("1-5/0.5", "about 8 should be within 0.5 points of yours."),
        ("0-100", "more than 9 should be within 10 points of yours."),
        ("F,E,D,C,B,A", "about 5 should be the same as yours, and more than 9 within 1 grade."),
        *((short, "about 5 should be the same as yours.") for short in ("0-1", "0-2", "1-4", "F,D,C,B,A")),
    ],
)
def test_closeness_is_said_in_the_scales_own_terms(scale, said):
    shares = {0: 0.55, 0.5: 0.86, 1: 0.97, 10: 0.96}
    assert describe_closeness(shares.__getitem__, Scale.parse(scale)) == f"Of 10 scores, {said}"


def test_a_penalty_is_not_left_to_score():
    given = replace(grade_set(25), penalties=frozenset({0}))
    assert f"the other {len(CLASS.texts) - 25}" in ClassModel(CLASS).assess(replace(given, sources=())).sentence


def test_essays_in_another_language_than_the_assignments_are_never_ready():
    texts = [f"{' '.join(SPANISH.split()[n:])} {SPANISH[: 9 * n]}" for n in range(14)]
    model, given = ClassModel(Prompt(tuple(texts), language="en")), replace(grade_set(), sources=())
    assert "English" in model.assess(replace(given, grades={})).caution
    assessment = model.assess(given)
    assert (assessment.advice, assessment.closeness) == (Advice.UNRELIABLE, "") and "English" in assessment.caution


def test_short_answers_get_a_lower_forecast_than_essays():
    given, short = replace(grade_set(6), sources=()), 14
    texts = tuple(" ".join(text.split()[:short]) + "." for text in CLASS.texts)
    answers, essays = (ClassModel(each).assess(given) for each in (Prompt(texts), CLASS))
    assert not answers.caution and answers.expected_qwk.value < essays.expected_qwk.value - 0.1


def test_an_ordinary_class_has_no_caution():
    assessment = ClassModel(CLASS).assess(replace(grade_set(), sources=()))
    assert not assessment.caution and 0.4 < assessment.within_point < 0.9


def test_one_trait_is_ready_only_when_the_whole_forecast_is():
    nearly, wholly = Estimate(0.76, 0.67, 0.83), Estimate(0.79, 0.71, 0.85)
    assert advise(nearly, 0.7, 10, 20, True)[0] is Advice.READY
    assert advise(nearly, 0.7, 10, 20, True, is_one_trait=True)[0] is Advice.CHECK_EACH
    assert advise(wholly, 0.7, 10, 20, True, is_one_trait=True)[0] is Advice.READY


@pytest.mark.parametrize(("criterion", "advice"), [("Overall", Advice.READY), ("Conventions", Advice.CHECK_EACH)])
def test_a_criterions_name_says_whether_it_is_one_trait(criterion, advice, monkeypatch):
    monkeypatch.setattr(Calibration, "forecast", lambda *_: Estimate(0.76, 0.67, 0.83))
    assert ClassModel(CLASS).assess(replace(grade_set(), sources=(), criterion=criterion)).advice is advice


@pytest.mark.parametrize(
    ("cross_validated", "forecast", "advice", "said", "unsaid"),
    [
        (-0.3, Estimate(0.5, 0.3, 0.66), Advice.UNRELIABLE, "does not follow your grades", "partly follows"),
        (0.57, Estimate(0.42, 0.2, 0.6), Advice.UNRELIABLE, "partly follows your grades", "not matching"),
        (0.85, Estimate(0.66, 0.4, 0.78), Advice.KEEP_GRADING, "follows your grades well", "partly follows"),
        (0.15, Estimate(0.76, 0.7, 0.82), Advice.KEEP_GRADING, "does not follow your grades", "Ready"),
    ],
)
def test_the_caption_agrees_with_the_agreement_shown(cross_validated, forecast, advice, said, unsaid, monkeypatch):
    monkeypatch.setattr(Calibration, "forecast", lambda *_: forecast)
    monkeypatch.setattr("aes_desk.scoring.fitted.bootstrap_qwk", lambda *_: Estimate(cross_validated, -1, 1))
    found = ClassModel(CLASS).assess(replace(grade_set(), sources=()))
    assert found.advice is advice and said in found.sentence and unsaid not in found.sentence


@pytest.mark.parametrize("count", [5, 10])
def test_the_forecast_is_low_whenever_the_grades_show_no_agreement(count):
    model, random = ClassModel(CLASS), np.random.default_rng(0)
    drawn = (dict(enumerate(random.choice([3.0, 4.0, 5.0], count))) for _ in range(20))
    found = [model.assess(replace(grade_set(), grades=grades, sources=())) for grades in drawn]
    found = [each for each in found if each.expected_qwk]
    assert np.mean([each.expected_qwk.value for each in found]) < 0.35
    assert max(each.expected_qwk.value for each in found if each.cv_qwk.value <= 0) < 0.35
