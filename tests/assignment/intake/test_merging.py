import pytest
from hypothesis import given
from hypothesis import strategies as st

from aes_desk.assignment.intake import importing
from aes_desk.assignment.intake.importing import merged
from aes_desk.storage.state import ProjectState
from aes_desk.support.errors import InputError, LimitError
from aes_desk.values.essays import Essay, EssayBatch, GradeColumn
from aes_desk.values.rubric import OVERALL, Criterion
from aes_desk.values.scales import Scale
from tests.assignment.helpers import SIX, batch, essays


def numbered(rows, prefix="essay-"):
    return [Essay(f"{prefix}{n}", name, text) for n, (name, text) in enumerate(rows, 1)]


def texts(assignment):
    return [essay.text for essay in assignment.essays.all().values()]


def test_importing_again_adds_only_late_essays_and_changes_no_grade(assignment, keys):
    assignment.grading.grade(keys[0], 5)
    outcome = assignment.essays.add(batch(essays(10), {"s0": 2, "s9": 3}))
    assert outcome.sentence == "Added 2 essays; 8 already here; 1 grade read."
    assert assignment.grading.grades(keys[0]) == (5,)
    assert "Student 00" in outcome.notes[0] and "stands" in outcome.notes[0]


def test_an_import_that_adds_nothing_is_not_an_undo_step(assignment):
    assignment.essays.add(batch(essays(8)))
    assignment.undo()
    assert not assignment.essays.all()


@pytest.mark.parametrize(("prefix", "own_ids"), [("essay-", False), ("", True)])
def test_row_numbers_do_not_identify_a_student(empty, prefix, own_ids):
    empty.essays.add(batch(numbered([("", "Alpha"), ("", ""), ("", "Beta")], prefix), own_ids=own_ids))
    first = next(iter(empty.essays.all()))
    empty.grading.grade(first, 4)
    empty.essays.add(batch(numbered([("", "Late"), ("", "Alpha"), ("", ""), ("", "Beta")], prefix), own_ids=own_ids))
    empty.essays.add(batch(numbered([("", "Later")], prefix), own_ids=own_ids))
    assert texts(empty) == ["Alpha", "", "Beta", "Late", "Later"]
    assert len({essay.id for essay in empty.essays.all().values()}) == 5
    assert empty.grading.grades(first) == (4,)


def test_a_student_who_copied_a_classmate_is_not_taken_for_them(assignment, keys):
    copied = assignment.essays[keys[3]].text
    assert assignment.essays.add(batch([Essay("essay-1", "Student 99", copied)], own_ids=False)).added == 1
    assignment.undo()
    assert assignment.essays.add(batch([Essay("s100", "", copied)])).added == 1


def test_the_same_essay_from_another_kind_of_export_is_recognised(assignment, keys):
    outcome = assignment.essays.add(batch([Essay("login-3", "03, student", assignment.essays[keys[3]].text)]))
    assert (outcome.added, outcome.unchanged) == (0, 1)


def test_a_namesake_is_added_and_a_blank_is_filled(empty):
    empty.essays.add(batch(numbered([("Student 01", "The river floods"), ("Student 02", "")]), own_ids=False))
    later = numbered([("Student 01", "Uniforms save time"), ("Student 02", "Handed in at last")])
    outcome = empty.essays.add(batch(later, own_ids=False))
    assert (outcome.added, outcome.updated) == (1, 1) and "like name" in outcome.notes[0]


def test_one_id_with_two_names_is_two_students(assignment):
    assignment.essays.add(batch([Essay("s0", "Student 77", "Another essay")]))
    assert [essay.id for essay in assignment.essays.all().values()][::8] == ["s0", "s0 (2)"]


ROWS = st.lists(st.tuples(st.sampled_from(["", "A", "B"]), st.sampled_from(["", "x y", "x y z", "q"])), min_size=1)


@given(ROWS, st.booleans(), st.randoms())
def test_importing_the_same_rows_in_any_order_adds_nothing(rows, own_ids, random):
    first = numbered(rows, "id")
    state, _ = merged(ProjectState(), batch(first, own_ids=own_ids))
    again = random.sample(first, len(rows)) if own_ids else numbered(random.sample(rows, len(rows)), "id")
    assert len(state.essays) == len(rows)
    assert merged(state, batch(again, own_ids=own_ids))[0] == state


def test_the_first_import_sets_the_scale_and_grades_then_hold_it(empty):
    letters = Scale.parse("F,C,A")
    empty.essays.add(batch(essays(2), {"s0": 2}, letters))
    assert empty.rubric.criteria == (Criterion(OVERALL, letters),)
    assert "keeps that scale" in empty.essays.add(batch(essays(3))).notes[0]
    before = empty.state
    with pytest.raises(InputError, match="already has grades on F,C,A"):
        empty.essays.add(batch(essays(4), {"s3": 2}))
    assert empty.state is before


@pytest.mark.parametrize(
    ("overall", "expected"),
    [({}, [("Ideas", 1), ("Style", 1)]), ({"s0": 3}, [(OVERALL, 0), ("Ideas", 1), ("Style", 1)])],
)
def test_criteria_become_the_rubric_and_an_overall_grade_is_not_counted_twice(empty, overall, expected):
    columns = [GradeColumn(OVERALL, SIX, overall), *(GradeColumn(name, SIX, {"s0": 2}) for name in ("Ideas", "Style"))]
    empty.essays.add(EssayBatch(tuple(essays(2)), tuple(columns)))
    empty.essays.add(batch(essays(3)))
    assert [(criterion.name, criterion.weight) for criterion in empty.rubric.criteria] == expected


def test_criteria_imported_later_take_an_overall_grade_out_of_the_total(assignment, keys):
    assignment.grading.grade(keys[0], 6)
    assignment.essays.add(EssayBatch(tuple(essays(1)), tuple(GradeColumn(name, SIX, {"s0": 2}) for name in "AB")))
    assert (assignment.grading.grades(keys[0]), assignment.scores.sheet().total(assignment.scores.row(keys[0]))) == (
        (6, 2, 2),
        4,
    )


def test_the_limit_counts_the_essays_already_there(assignment, monkeypatch):
    monkeypatch.setattr(importing, "MAX_ESSAYS", 9)
    assignment.essays.add(batch(essays(9)))
    with pytest.raises(LimitError, match="10 essays"):
        assignment.essays.add(batch(essays(1, start=9)))
