import pytest

from aes_desk.assignment.exporting import exported, last_exported, scores_of
from aes_desk.assignment.intake.comparing import Decision, Verdict
from aes_desk.exchange.exporting.gradebook import Gradebook, plan_fill
from aes_desk.exchange.grades.points import parse_table
from aes_desk.library.stage import as_finished
from aes_desk.values.essays import Essay
from aes_desk.values.identity import Identity
from aes_desk.values.rubric import OVERALL, Criterion
from aes_desk.values.scales import Scale
from tests.assignment.helpers import batch
from tests.exchange.exporting.books import after
from tests.exchange.samples import put


def export(assignment, folder, *cells, keys=None):
    rows = [["ID", "Quiz", "Year 9 (out of 20)"], *([f"s{n}", "1", cell] for n, cell in enumerate(cells))]
    choices = assignment.exporting.choices("Year 9 (out of 20)", keys)
    plan = plan_fill(Gradebook.open(put(folder, "book.csv", rows)), assignment.scores.sheet(), choices)
    assignment.exporting.record_gradebook(plan)
    return after(plan)


def test_a_change_in_the_gradebook_outlasts_any_number_of_exports(assignment, keys, tmp_path):
    for key in keys[:2]:
        assignment.grading.grade(key, 3)
    assert export(assignment, tmp_path, "", "", "") == ["10", "10", ""]
    for score, points in ((6, "20"), (3, "10")):
        last = "10" if score == 6 else "20"
        for key in keys[:2]:
            assignment.grading.grade(key, score)
        assignment.exporting.record(scores_of(assignment.state, keys))
        assert export(assignment, tmp_path, "12", last, "") == ["12", points, ""]


def test_an_essay_counts_as_exported_while_its_score_stays(assignment, keys, tmp_path):
    assert (exported(assignment.state), last_exported(assignment.state)) == (set(), None)
    for key in keys[:4]:
        assignment.grading.grade(key, 3)
    assert export(assignment, tmp_path, "", "", "", keys=keys[1:]) == ["", "10", "10"]
    assert exported(assignment.state) == set(keys[1:3]) and last_exported(assignment.state)
    assignment.grading.grade(keys[1], 4)
    assert exported(assignment.state) == {keys[2]}
    assignment.essays.delete([keys[2]])
    assert list(assignment.state.exports) == [keys[1]]


def test_a_points_table_carries_over_only_to_the_same_scale(assignment, keys, tmp_path):
    assert not assignment.exporting.take_points_table(parse_table("4=85/100", [Criterion(OVERALL, Scale(1, 4))]))
    assert assignment.exporting.take_points_table(parse_table("4=85,6=A/100", assignment.rubric.criteria))
    assignment.grading.grade(keys[0], 4)
    assert export(assignment, tmp_path, "") == ["17"]


def test_a_revisions_grade_replaces_the_one_that_we_exported_for_its_draft(assignment, keys, tmp_path):
    assignment.grading.grade(keys[0], 3)
    export(assignment, tmp_path, "")
    revision = batch([Essay("s0", "Student 00", "Text number 0. It has a second sentence now.")], {"s0": 6})
    assignment.essays.add(revision, {0: Decision(Verdict.REVISE, keys[0])})
    assert not exported(assignment.state)
    assert export(assignment, tmp_path, "10.00") == ["20"]


@pytest.mark.parametrize(
    ("writers", "is_owed"),
    [
        ([Identity("Uma Rao", ("s99",))], True),
        ([Identity("Uma Rao", ("s0",))], True),
        ([Identity("Student 00", ("s0",)), Identity("Uma Rao", ("s99",))], True),
        ([Identity("Student 00", ("s0", "student00@example.org"))], False),
    ],
)
def test_an_essay_given_to_another_student_is_still_to_be_exported(assignment, keys, writers, is_owed):
    assignment.grading.grade(keys[0], 3)
    assignment.exporting.record(scores_of(assignment.state, keys))
    assignment.start_from(as_finished(assignment.state))
    assignment.students.correct(keys[0], writers[0], writers[1:])
    assert (keys[0] not in exported(assignment.state), keys[0] not in assignment.state.finished) == (is_owed, is_owed)
