from dataclasses import replace

import numpy as np
import pytest

from aes_desk.analysis.class_analysis import ClassAnalysis
from aes_desk.scoring.evidence.aspects import _MeasuredEssay
from aes_desk.scoring.interface import GradeSet
from aes_desk.values.essays import Prompt, Task
from aes_desk.values.marks import Mark, MarkKind
from tests.analysis.helpers import prepare
from tests.scoring.classes import CLASS, CLASS_SCORES, SCALE

NAMES = ("Counterclaim", "Conventions", "Flair")
PASSAGE = (
    "Researchers in Leeds followed nine hundred pupils for three years. Attendance rose sharply once lessons began "
    "later, and nurses recorded fewer headaches. Bus companies complained about the altered timetable."
)


@pytest.fixture(scope="module")
def scorer():
    return prepare("desk", CLASS)


def rubric(essays, names=NAMES):
    def grades(name):
        noise = np.random.default_rng(len(name)).integers(-1, 2, len(CLASS_SCORES))
        return {at: float(np.clip(CLASS_SCORES[at] + noise[at], 1, 6)) for at in essays}

    first, *others = (GradeSet(SCALE, grades(name), criterion=name) for name in names)
    return replace(first, others=tuple(others))


def test_a_held_out_score_is_that_of_a_fit_without_any_of_the_essay_s_grades(scorer):
    graded = range(10, 19)
    refitted = [scorer.fit(rubric(set(graded) - {essay})).predicted[essay] for essay in graded]
    assert scorer.fit(rubric(graded)).held_out() == pytest.approx(refitted, abs=1e-4)


def test_the_order_of_the_other_criteria_changes_nothing_and_the_reasons_add_up(scorer):
    fit = scorer.fit(rubric(range(9)))
    assert scorer.fit(rubric(range(9), (NAMES[0], *NAMES[:0:-1]))).predicted == pytest.approx(fit.predicted)
    assert sum(fit.contributions(12).values()) == pytest.approx(fit.predicted[12] - fit.predicted.mean())


def test_a_criterion_learns_the_teacher_s_way_from_the_others(scorer):
    reversed_grades = {at: 7 - grade for at, grade in enumerate(CLASS_SCORES[:20])}
    own = GradeSet(SCALE, dict(list(reversed_grades.items())[:2]), criterion="Ideas")
    others = tuple(GradeSet(SCALE, reversed_grades, criterion=name) for name in ("Flair", "Effort"))
    alone, together = (
        np.corrcoef(scorer.fit(each).predicted, CLASS_SCORES)[0, 1] for each in (own, replace(own, others=others))
    )
    assert together < alone - 0.3


def test_only_a_criterion_without_evidence_is_like_the_overall_score(scorer):
    orders = (NAMES, NAMES[::-1])
    assert [scorer.fit(rubric(range(9), names)).is_like_overall for names in orders] == [False, True]


@pytest.mark.parametrize(
    ("criterion", "added"),
    [
        ("Evidence", 'According to the article, "attendance rose sharply once lessons began later" in Leeds.'),
        ("Rebuttal", "Some critics argue that it costs too much. Admittedly that is true. However, it pays in time."),
        ("Reasoning", "This shows what matters, which leads to a choice, and therefore we gain by trying it out."),
    ],
)
def test_doing_what_a_criterion_asks_earns_more_under_it_than_under_another(criterion, added):
    plain = CLASS.texts[int(np.argsort(CLASS_SCORES)[len(CLASS_SCORES) // 2])]
    scorer = prepare("desk", Prompt((*CLASS.texts, plain, f"{plain} {added}"), Task(CLASS.task.text, PASSAGE)))
    grades = dict(enumerate(CLASS_SCORES[:5]))
    own, other = (
        np.diff(scorer.fit(GradeSet(SCALE, grades, criterion=name)).predicted[-2:])[0] for name in (criterion, "Flair")
    )
    assert own > other + 0.2


def test_a_passage_that_is_set_aside_makes_no_new_paragraph():
    text = " ".join(CLASS.texts[int(np.argmax(CLASS_SCORES))].split())
    [essay] = ClassAnalysis.whole(Prompt((text,))).essays
    middle = Mark(MarkKind.SET_ASIDE, "off-topic", len(text) // 2, len(text) // 2 + 60)
    assert len(_MeasuredEssay(replace(essay, set_aside=(middle,))).paragraphs) == 1
