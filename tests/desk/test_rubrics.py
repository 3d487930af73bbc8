import pytest

from aes_desk.desk.rubrics import GradesOffScale, source_keys
from aes_desk.errors import InputError
from aes_desk.essays import EssayBatch, GradeColumn
from aes_desk.project.state import Role
from aes_desk.rubric import OVERALL, Criterion
from aes_desk.scales import Scale
from tests.desk.helpers import SIX, essays, snapshot

IDEAS, STYLE = Criterion("Ideas", SIX, 2), Criterion("Style", Scale.parse("Low,High"), 1, ("Flat", "Vivid"))


def test_grades_keep_their_written_form_on_a_wider_scale(desk, keys):
    desk.rubric.set_scale(Scale.parse("C,B,A"))
    desk.grading.grade(keys[0], 1)
    desk.rubric.set_scale(Scale.parse("F,D,C,B,A"))
    assert desk.rubric.criteria[0].scale.format(*desk.grading.grades(keys[0])) == "B"


def test_a_narrower_scale_needs_consent_and_the_old_grade_stays_in_the_history(desk, keys):
    desk.grading.grade(keys[0], 6)
    desk.grading.grade(keys[1], 2)
    with pytest.raises(GradesOffScale, match="no level for 1 grade on “Overall”, such as 6"):
        desk.rubric.set_scale(Scale(0, 4))
    desk.rubric.set_scale(Scale(0, 4), convert=True)
    assert [desk.grading.grades(key) for key in keys[:2]] == [(4,), (1,)]
    assert [event.grade for event in desk.grading.history(keys[0])] == ["6", "4"]


def test_grades_follow_their_criterion_and_return_with_it(desk, keys):
    desk.grading.grade(keys[0], 5)
    desk.rubric.edit([(None, IDEAS), (None, STYLE)])
    desk.grading.grade(keys[0], 3, criterion=0)
    desk.rubric.edit([(1, STYLE), (0, Criterion("Content", SIX)), (None, Criterion("overall", SIX))])
    assert desk.grading.grades(keys[0]) == (None, 3, 5)


@pytest.mark.parametrize(
    ("criteria", "message"),
    [
        ([], "at least one"),
        ([Criterion(" ", SIX)], "no name"),
        ([IDEAS, Criterion("ideas ", SIX)], "Two criteria"),
        ([Criterion("A", SIX, -1)], "weight"),
        ([Criterion("A", SIX, 0)], "Every weight"),
        ([Criterion("A", SIX, 1, ("Only one",))], "each level"),
        ([Criterion(str(n), SIX) for n in range(21)], "at most 20"),
    ],
)
def test_an_unusable_rubric_is_refused(desk, criteria, message):
    with pytest.raises(InputError, match=message):
        desk.rubric.edit([(None, criterion) for criterion in criteria])


def test_a_new_scale_voids_machine_scores_and_a_new_weight_does_not(desk, keys):
    desk.scores.keep(snapshot(desk, {keys[0]: 6}))
    desk.rubric.edit([(0, Criterion(OVERALL, SIX, 3))])
    assert desk.scores.machine(keys[0]) and not desk.scores.out_of_date
    desk.rubric.set_scale(Scale(1, 4))
    assert desk.scores.snapshot is None


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ([OVERALL, "trait_ideas"], [["trait_ideas"], [OVERALL]]),
        (["Voice"], [["Voice"], ["Voice"]]),
        (["IDEAS", "Voice"], [["IDEAS"], ["IDEAS", "Voice"]]),
    ],
)
def test_criteria_pair_by_name_or_else_with_the_whole_source(desk, source, expected):
    desk.essays.add(EssayBatch(tuple(essays(2)), tuple(GradeColumn(n, SIX, {"s0": 2}) for n in source)), Role.SOURCE)
    held = desk.state.source_criteria
    assert [[held[key].criterion.name for key in source_keys(held, name)] for name in ("Ideas", "Style")] == expected
    assert [criterion.name for criterion in desk.rubric.suggested()] == [name for name in source if name != OVERALL]
