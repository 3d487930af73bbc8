from aes_desk.values.results import Flag, FlagKind
from tests.assignment.helpers import batch, essays, snapshot

SHORT = (Flag(FlagKind.TOO_SHORT, "It is short."),)


def test_late_essays_are_scored_alone(assignment, keys):
    scores = assignment.scores
    scores.keep(snapshot(assignment, dict.fromkeys(keys, 3)))
    scores.accept(keys[0])
    assignment.essays.add(batch(essays(2, start=8)))
    late = scores.late()
    assert late == list(assignment.essays.all())[8:]
    scores.keep(snapshot(assignment, dict.fromkeys(keys + late, 5), dict.fromkeys([keys[0], late[0]], SHORT)), late)
    assert [row.marks[0].score for row in scores.sheet().rows] == [3] * 8 + [5] * 2
    assert (list(scores.snapshot.flags), scores.row(keys[0]).reviewed) == (late[:1], True)
    assert (scores.late(), scores.out_of_date) == ([], "")


def test_scores_that_did_not_move_are_as_out_of_date_as_before(assignment, keys):
    scores = assignment.scores
    scores.keep(snapshot(assignment, dict.fromkeys(keys, 3)))
    assignment.grading.grade(keys[0], 6)
    assignment.essays.add(batch(essays(1, start=8)))
    scores.keep(snapshot(assignment, dict.fromkeys(assignment.essays.all(), 5)), scores.late())
    assert scores.out_of_date.startswith("Your grades")


def test_a_class_can_be_scored_a_part_at_a_time(assignment, keys):
    scores, whole = assignment.scores, snapshot(assignment, dict.fromkeys(keys, 3))
    scores.keep(whole, keys[:3])
    assert scores.late() == keys[3:]
    scores.keep(whole, keys[3:])
    assert scores.snapshot == whole
