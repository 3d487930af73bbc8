from dataclasses import replace

import numpy as np
import pytest

from aes_desk.analysis.class_analysis import ClassAnalysis
from aes_desk.analysis.key_points import suggested_points
from aes_desk.models.catalogue import ENTAILMENT
from aes_desk.models.loading import installed_models
from aes_desk.scoring.class_model import ClassModel
from aes_desk.scoring.evidence.key_points import POINTS_GROUP
from aes_desk.scoring.interface import GradeSet
from aes_desk.support.errors import LimitError
from aes_desk.text.annotation import PointStatus
from aes_desk.text.key_points import listed_points, points_of
from aes_desk.values.essays import KeyPoint, Prompt, Task
from aes_desk.values.results import FlagKind
from aes_desk.values.scales import Scale
from tests.scoring.classes import CLASS, grade_set

MADE, UNSURE, MISSING, CONTRADICTED = PointStatus
POINTS = listed_points(
    "Roots take up water from the soil. (2 marks)\nChlorophyll absorbs sunlight.\nOxygen is released."
)
TASK = Task("How does a plant feed itself?", key_points=POINTS)
SAID = (
    "The roots take water up from the soil.",
    "Sunlight is absorbed by chlorophyll.",
    "Finally oxygen gets released.",
)
FILLERS = (
    "My aunt grows roses on her balcony.",
    "We talked about this on Tuesday, and it was very interesting to all of us at the back table.",
    "Cacti look funny.",
)
MADE_BY = [[bool(number >> point & 1) for point in range(3)] for number in range(8)] * 3
ANSWERS = tuple(
    " ".join([*np.compress(made, SAID), FILLERS[at // 8], FILLERS[1] * (sum(made) < 2 and at // 8 != 1)]).strip()
    for at, made in enumerate(MADE_BY)
)
GRADED = [0, 7, 9, 11, 14, 18, 21, 23]


@pytest.fixture(params=["without the encoder", "with it"])
def present(request):
    if request.param == "with it":
        request.getfixturevalue("models")
    return installed_models()


def statuses(point, *answers, models=frozenset(), **fields):
    analysis = ClassAnalysis.of(Prompt(answers, Task(key_points=(KeyPoint(point),)), **fields), models)
    return [essay.points[0].status for essay in analysis.essays]


def test_points_are_read_as_teachers_list_them():
    typed = "A good answer says:\n\n1. Ice melts. (2 marks)\n• It takes in heat [0,5 points]\n-5 °C is too cold"
    typed += "\nb) Ice melts. (2 marks)"
    assert listed_points(typed) == (
        KeyPoint("Ice melts.", 2),
        KeyPoint("It takes in heat", 0.5),
        KeyPoint("-5 °C is too cold"),
    )
    assert [each.text for each in points_of("Dr. Wu heats it; it melts.  It boils.")] == [
        "Dr. Wu heats it",
        "it melts.",
        "It boils.",
    ]
    with pytest.raises(LimitError, match="41 key points"):
        listed_points("\n".join(f"Point number {number}" for number in range(41)))


def test_each_point_is_marked_on_the_sentence_that_makes_it(present):
    for essay, made in zip(ClassAnalysis.of(Prompt(ANSWERS[:8], TASK), present).essays, MADE_BY, strict=False):
        assert [each.status for each in essay.points] == [MADE if each else MISSING for each in made]
        marks = {
            mark.label: essay.text[mark.start : mark.end] for mark in essay.annotation.marks if mark.kind == "point"
        }
        assert marks == {str(at + 1): SAID[at] for at in range(3) if made[at]}


@pytest.mark.parametrize(
    ("point", "wrong", "right"),
    [
        (
            "The pharaoh was at the top of society and slaves were at the bottom.",
            "In Egypt the slave was at the top.",
            "Slaves were at the bottom, and the pharaoh was on top.",
        ),
        ("Nobles were below the pharaoh.", "Nobles were above the pharaoh.", "The pharaoh was above the nobles."),
        ("Nobles were below the pharaoh.", "The nobles were at the top.", "At the top were the pharaohs."),
        (
            "Serfs and servants were at the bottom, working the land and paying rent.",
            "At the top of the ladder were the serfs, who owned it all. Below them were the servants.",
            "Serfs were at the bottom. Above the serfs were the knights.",
        ),
        (
            "The king was at the top and was thought to be holy.",
            "At the bottom of the whole social order was the king.",
            "Below the king, there were the barons.",
        ),
        (
            "The king was at the top and was thought to be holy.",
            "The king was not thought to be holy.",
            "The barons were below the king.",
        ),
        ("Iron is heavier than wood.", "Iron is lighter than wood.", "Wood is lighter than iron."),
        ("Plants need light to grow.", "Plants do not need light to grow.", "Plants need light to grow, not sweets."),
        (
            "Sugar dissolves faster in hot water.",
            "The sugar dissolves slower.",
            "Sugar does not dissolve slower in hot water.",
        ),
    ],
)
def test_an_answer_that_says_the_opposite_does_not_make_the_point(point, wrong, right, present):
    first, second = statuses(point, wrong, right, models=present)
    assert first is CONTRADICTED and second is not CONTRADICTED


@pytest.mark.usefixtures("models")
@pytest.mark.parametrize(
    ("point", "wrong", "right"),
    [
        ("The magnet attracts the iron nail.", "The magnet does nothing to the nail.", "The magnet pulls the nail in."),
        ("The Earth goes around the Sun.", "The Earth stays still.", "The Earth orbits the Sun."),
    ],
)
def test_the_entailment_model_finds_denials_that_no_word_gives_away(point, wrong, right):
    assert statuses(point, wrong, right, models=installed_models()) == [CONTRADICTED, MADE]
    assert CONTRADICTED not in statuses(point, wrong, right, models=installed_models() - {ENTAILMENT})
    assert statuses(point, wrong, models=installed_models(), corrections={0: {point: True}}) == [MADE]


def test_a_contradiction_is_sent_for_review():
    prompt = Prompt((*ANSWERS, "Chlorophyll reflects sunlight."), TASK)
    kinds = [[flag.kind for flag in flags] for flags in ClassModel(prompt).flags([])]
    assert [at for at, own in enumerate(kinds) if FlagKind.CONTRADICTION in own] == [24]


def test_a_correction_teaches_the_point_to_answers_that_are_like_it(present):
    point = "Condensation occurs."
    answers = ("The steam turns back into drops.", "Steam turns into little drops.", "The glass has a crack in it.")
    assert MADE not in statuses(point, *answers, models=present)
    after = statuses(point, *answers, models=present, corrections={0: {point: True}})
    assert after[:2] == [MADE, MADE] and after[2] is not MADE


def test_the_scores_follow_the_points_and_not_the_length():
    truth = np.sum(MADE_BY, axis=1)
    given = GradeSet(Scale(0, 3), {at: float(truth[at]) for at in GRADED})
    model = ClassModel(Prompt(ANSWERS, TASK))
    assert np.mean([score.score for score in model.score(given)] == truth) >= 0.9
    reasons = model.explain(given, 15).contributions
    assert max(reasons, key=reasons.get) == POINTS_GROUP


def test_the_only_zero_among_short_answers_is_learned_from():
    right, wrong = "The roots take up water from the {} soil.", "The bees take off early from the {} hive."
    words = ["wet", "dark", "damp", "deep", "soft", "rich", "cool", "warm", "brown", "black"]
    answers = tuple(each.format(word) for word in words for each in (right, wrong))
    model = ClassModel(Prompt(answers, replace(TASK, key_points=POINTS[:1])))
    scores = model.score(GradeSet(Scale(0, 5), {1: 0.0} | dict.fromkeys(range(0, 18, 2), 5.0)))
    assert {each.score for each in scores[::2]} == {5} and max(each.score for each in scores[1::2]) <= 1
    # That they are all written alike is no reason to pull their scores together.
    narrow = GradeSet(Scale(0, 2), {1: 0.0} | dict.fromkeys(range(0, 18, 2), 2.0))
    assert model.explain(narrow, 19).prediction < 0.15


def test_points_of_another_subject_leave_the_scores_alone():
    given = replace(grade_set(), sources=())
    plain, with_points = (
        ClassModel(replace(CLASS, task=replace(CLASS.task, key_points=each))) for each in ((), POINTS)
    )
    moved = [plain.explain(given, at).prediction - with_points.explain(given, at).prediction for at in range(30)]
    assert np.abs(moved).max() < 0.1


def test_a_sum_of_marks_needs_no_grade_and_follows_a_correction():
    prompt = Prompt(ANSWERS[:8], replace(TASK, sums_points=True))
    scores = ClassModel(prompt).score(GradeSet(Scale(0, 4), {}))
    assert [each.score for each in scores] == [np.dot(made, [2, 1, 1]) for made in MADE_BY[:8]]
    denied = ClassModel(replace(prompt, corrections={7: {POINTS[0].text: False}}))
    assert denied.score(GradeSet(Scale(0, 4), {}))[7].score == 2


def test_a_sum_that_rests_on_an_unsure_point_is_sent_for_review():
    task = replace(TASK, sums_points=True)
    model = ClassModel(
        Prompt((*SAID, "It has long roots that hold it steady in the wind and get it water."), task, is_question=True)
    )
    assert model.analysis.essays[3].points[0].status is UNSURE
    assert [[flag.kind for flag in own] for own in model.flags([0])] == [[], [], [], [FlagKind.UNSURE_POINT]]
    assert model.flags([3]) == [()] * 4
    assert "needs no grades" in model.assess(GradeSet(Scale(0, 4), {})).sentence


def test_suggested_points_are_what_the_best_answers_share(present):
    essays = ClassAnalysis.of(Prompt(ANSWERS, Task(TASK.text)), present).essays
    grades = dict(enumerate(np.sum(MADE_BY, axis=1).tolist()))
    assert {point.text for point in suggested_points(essays, grades)[:3]} == set(SAID)
    assert suggested_points(essays, {}) == suggested_points(essays, {7: 3}) == ()


def test_a_short_answer_may_be_suggested_though_it_leans_on_its_question(present):
    answers = ("It vibrates.", "It vibrates fast.", "Because it vibrates.", "It is made of rubber.", "It is stretchy.")
    essays = ClassAnalysis.of(Prompt(answers, Task("Why does a plucked rubber band make a sound?")), present).essays
    assert "vibrates" in suggested_points(essays, dict(enumerate([1, 1, 1, 0, 0])))[0].text
