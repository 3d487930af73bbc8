import pytest

from aes_desk.assignment.rubrics import GradesOffScale, source_keys
from aes_desk.support.errors import InputError
from aes_desk.values.essays import EssayBatch, GradeColumn
from aes_desk.values.rubric import OVERALL, Criterion
from aes_desk.values.scales import Scale
from tests.assignment.helpers import SIX, essays, set_scale, snapshot

IDEAS, STYLE = Criterion("Ideas", SIX, 2), Criterion("Style", Scale.parse("Low,High"), 1, ("Flat", "Vivid"))


def test_grades_keep_their_written_form_on_a_wider_scale(assignment, keys):
    set_scale(assignment, Scale.parse("C,B,A"))
    assignment.grading.grade(keys[0], 1)
    set_scale(assignment, Scale.parse("F,D,C,B,A"))
    assert assignment.rubric.criteria[0].scale.format(*assignment.grading.grades(keys[0])) == "B"


def test_a_narrower_scale_needs_consent_and_the_old_grade_stays_in_the_history(assignment, keys):
    assignment.grading.grade(keys[0], 6)
    assignment.grading.grade(keys[1], 2)
    with pytest.raises(GradesOffScale, match="no level for 1 grade on “Overall”, such as 6"):
        set_scale(assignment, Scale(0, 4))
    set_scale(assignment, Scale(0, 4), convert=True)
    assert [assignment.grading.grades(key) for key in keys[:2]] == [(4,), (1,)]
    assert [event.grade for event in assignment.history.rows(keys[0])] == ["6", "4"]


def test_grades_follow_their_criterion_and_return_with_it(assignment, keys):
    assignment.grading.grade(keys[0], 5)
    assignment.rubric.edit([(None, IDEAS), (None, STYLE)])
    assignment.grading.grade(keys[0], 3, criterion=0)
    assignment.rubric.edit([(1, STYLE), (0, Criterion("Content", SIX)), (None, Criterion("overall", SIX))])
    assert assignment.grading.grades(keys[0]) == (None, 3, 5)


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
def test_an_unusable_rubric_is_refused(assignment, criteria, message):
    with pytest.raises(InputError, match=message):
        assignment.rubric.edit([(None, criterion) for criterion in criteria])


def test_a_new_scale_voids_machine_scores_and_a_new_weight_does_not(assignment, keys):
    assignment.scores.keep(snapshot(assignment, {keys[0]: 6}))
    assignment.rubric.edit([(0, Criterion(OVERALL, SIX, 3))])
    assert assignment.scores.machine(keys[0]) and not assignment.scores.out_of_date
    set_scale(assignment, Scale(1, 4))
    assert assignment.scores.snapshot is None


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ([OVERALL, "trait_ideas"], [["trait_ideas"], [OVERALL]]),
        (["Voice"], [["Voice"], ["Voice"]]),
        (["IDEAS", "Voice"], [["IDEAS"], ["IDEAS", "Voice"]]),
    ],
)
def test_criteria_pair_by_name_or_else_with_the_whole_source(assignment, source, expected):
    assignment.sources.add(EssayBatch(tuple(essays(2)), tuple(GradeColumn(n, SIX, {"s0": 2}) for n in source)))
    held = assignment.state.sources[1].criteria
    assert [[held[key].criterion.name for key in source_keys(held, name)] for name in ("Ideas", "Style")] == expected
    assert [criterion.name for criterion in assignment.sources.suggested_rubric()] == [
        name for name in source if name != OVERALL
    ]
