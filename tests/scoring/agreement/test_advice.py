from dataclasses import replace

import pytest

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
    assert advise(Estimate(0.76, 0.7, 0.82), 0.7, 10, True)[0] is Advice.READY
    assert advise(Estimate(0.76, 0.61, 0.85), 0.7, 10, True)[0] is Advice.KEEP_GRADING
    assert advise(Estimate(0.85, 0.8, 0.9), 0.7, 9, True)[0] is Advice.KEEP_GRADING


@pytest.mark.parametrize(
    ("scale", "share", "sentence"),
    [
        ("1-6", 0.97, "More than 9 scores in 10 should be within a point of yours."),
        ("1-5/0.5", 0.86, "About 8 scores in 10 should be within a point of yours."),
        ("0-100", 0.7, "About 7 scores in 10 should be within 10 points of yours."),
        ("F,D,C,B,A", 0.9, "About 9 scores in 10 should be within one grade of yours."),
        ("0-1", 0.8, "About 8 scores in 10 should be the same as yours."),
    ],
)
def test_closeness_is_said_in_the_scales_own_terms(scale, share, sentence):
    assert describe_closeness(share, Scale.parse(scale)) == sentence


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
    assert not assessment.caution and 0.7 < assessment.within_point <= 1


def test_one_trait_is_ready_only_when_the_whole_forecast_is():
    nearly, wholly = Estimate(0.76, 0.67, 0.83), Estimate(0.79, 0.71, 0.85)
    assert advise(nearly, 0.7, 10, True)[0] is Advice.READY
    assert advise(nearly, 0.7, 10, True, is_one_trait=True)[0] is Advice.KEEP_GRADING
    assert advise(wholly, 0.7, 10, True, is_one_trait=True)[0] is Advice.READY


@pytest.mark.parametrize(("criterion", "advice"), [("Overall", Advice.READY), ("Conventions", Advice.KEEP_GRADING)])
def test_a_criterions_name_says_whether_it_is_one_trait(criterion, advice, monkeypatch):
    monkeypatch.setattr(Calibration, "forecast", lambda *_: (Estimate(0.76, 0.67, 0.83), 0.9))
    assert ClassModel(CLASS).assess(replace(grade_set(), sources=(), criterion=criterion)).advice is advice


@pytest.mark.parametrize(
    ("cross_validated", "forecast", "advice", "said", "unsaid"),
    [
        (-0.3, Estimate(0.5, 0.3, 0.66), Advice.KEEP_GRADING, "does not follow your grades", "partly follows"),
        (0.57, Estimate(0.42, 0.2, 0.6), Advice.UNRELIABLE, "partly follows your grades", "not matching"),
        (0.85, Estimate(0.66, 0.5, 0.78), Advice.KEEP_GRADING, "follows your grades well", "partly follows"),
        (0.0, Estimate(0.76, 0.7, 0.82), Advice.KEEP_GRADING, "does not follow your grades", "Ready"),
    ],
)
def test_the_caption_agrees_with_the_agreement_shown(cross_validated, forecast, advice, said, unsaid, monkeypatch):
    monkeypatch.setattr(Calibration, "forecast", lambda *_: (forecast, 0.9))
    monkeypatch.setattr("aes_desk.scoring.fitted.bootstrap_qwk", lambda *_: Estimate(cross_validated, -1, 1))
    found = ClassModel(CLASS).assess(replace(grade_set(), sources=()))
    assert found.advice is advice and said in found.sentence and unsaid not in found.sentence
