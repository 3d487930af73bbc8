import pytest

from aes_desk.exchange.students.matcher import match
from aes_desk.support.errors import InputError
from aes_desk.values.identity import Identity
from tests.assignment.helpers import batch, essays, snapshot

ROSTER = [Identity("Hale, Robert", ("101",), place="row 2")]


def test_a_correction_keeps_the_grade_and_the_scores_and_survives_the_same_import(assignment, keys):
    assignment.grading.grade(keys[0], 5)
    assignment.scores.keep(snapshot(assignment, {keys[1]: 4}))
    versions = assignment.state.versions
    assignment.students.correct(keys[0], Identity(" Rosa  Vega ", ("202", "rvega", "")), [Identity("Omar", ("",))])
    assert assignment.essays.add(batch(essays(8))).unchanged == 8
    rows = assignment.scores.sheet().by_student().rows[:2]
    assert [(row.id, row.name, row.other_ids) for row in rows] == [
        ("202", "Rosa Vega", ("rvega",)),
        ("Omar", "Omar", ()),
    ]
    assert (assignment.grading.grades(keys[0]), assignment.state.versions) == ((5,), versions)


@pytest.mark.parametrize(
    ("writer", "message"),
    [(Identity("Rosa", ("s1",)), "already the id of “Student 01”"), (Identity(" ", ("",)), "a name or an id")],
)
def test_a_correction_that_would_confuse_two_students_is_refused(assignment, keys, writer, message):
    with pytest.raises(InputError, match=message):
        assignment.students.correct(keys[0], writer)


def test_answers_are_kept_in_the_file_and_go_with_their_essay(assignment, keys):
    writers = [assignment.students.identity(key) for key in keys]
    assignment.students.remember(match(writers, ROSTER).settled(3, 0))
    assert match(writers, ROSTER, assignment.students.answers).certain == {3: 0}
    assignment.essays.delete([keys[0]])
    assert assignment.students.answers
    assignment.essays.delete([keys[3]])
    assert not assignment.students.answers
