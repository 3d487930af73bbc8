from dataclasses import replace

from aes_desk.assignment.assignment import Assignment
from aes_desk.assignment.session import Change
from aes_desk.values.marks import Mark, MarkKind, MarkStatus, highlight, with_decisions
from aes_desk.values.results import Flag, FlagKind
from tests.assignment.helpers import snapshot

ACCEPTED, REJECTED, SUGGESTED = MarkStatus.ACCEPTED, MarkStatus.REJECTED, MarkStatus.SUGGESTED
SLIP = Mark(MarkKind.LANGUAGE, "spelling", 0, 4, 0.9, "Check 🙂", "Some")
OTHER = Mark(MarkKind.LANGUAGE, "capital", 5, 11)


def test_decisions_are_on_disk_and_undone_one_action_at_a_time(assignment, keys):
    assignment.feedback.highlight(keys[0], 0, 4, "Mine")
    assignment.marks.decide({keys[0]: [SLIP], keys[1]: [SLIP, OTHER]}, ACCEPTED)
    assignment.marks.decide({keys[0]: [SLIP]}, REJECTED)
    assert assignment.marks.kept(keys[0]) == (highlight(0, 4, "Mine"), replace(SLIP, status=REJECTED))
    assert assignment.undo() == keys[0]
    state = assignment.state
    assert [mark.status for key in keys[:2] for mark in state.marks[key]] == [ACCEPTED] * 4
    assignment.close()
    with Assignment.open(assignment.path) as again:
        assert again.state.marks == state.marks


def test_a_decision_can_be_taken_back(assignment, keys):
    assignment.marks.decide({keys[0]: [SLIP]}, REJECTED)
    assignment.marks.decide({keys[0]: [SLIP]}, SUGGESTED)
    assert assignment.state.marks == {}


def test_a_flag_lapses_once_each_of_its_quotations_is_rejected(assignment, keys):
    key, marks = keys[0], [Mark(MarkKind.QUOTATION, "not-in-passage", *place) for place in ((0, 4), (5, 11))]
    flag = Flag(FlagKind.QUOTATION, "Not found.", places=((0, 4), (5, 11)))
    assignment.scores.keep(snapshot(assignment, {key: 3}, {key: (flag,)}))
    assignment.marks.decide({key: [marks[0], OTHER]}, REJECTED)
    assert assignment.scores.row(key).flags == (flag,)
    changes = []
    assignment.subscribe(changes.append)
    assignment.marks.decide({key: [marks[1]]}, REJECTED)
    assert Change.SCORES in changes[0]
    assert assignment.scores.row(key).flags == () and assignment.scores.unflagged() == [key]
    assignment.undo()
    assignment.close()
    with Assignment.open(assignment.path) as again:
        assert again.scores.row(key).flags == (flag,)


def test_decisions_survive_an_analysis_that_moves_relabels_or_loses_the_marks():
    kept = (replace(SLIP, status=REJECTED), replace(OTHER, status=ACCEPTED))
    moved, new = replace(SLIP, label="homophone", end=5), Mark(MarkKind.LANGUAGE, "run-on", 0, 40)
    same_place = Mark(MarkKind.ARGUMENT, "claim", 0, 4)
    assert with_decisions([moved, new, same_place], kept) == (same_place, kept[0], new, kept[1])
