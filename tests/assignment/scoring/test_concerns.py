import pytest

from aes_desk.exchange.exporting.scores import clipboard_text
from aes_desk.reports.class_report import class_report
from aes_desk.support.errors import ScoringError
from aes_desk.values.marks import Mark, MarkKind, MarkStatus
from aes_desk.values.results import Advice, Assessment, Flag, FlagKind
from tests.assignment.helpers import snapshot

CONCERN = (Flag(FlagKind.CONCERN, "It may tell of harm."),)


@pytest.fixture
def scored(assignment, keys):
    assignment.grading.grade(keys[7], 1)
    flags = {keys[1]: (Flag(FlagKind.TOO_SHORT, "It is short."),), **dict.fromkeys(keys[5:], CONCERN)}
    assignment.scores.keep(snapshot(assignment, dict.fromkeys(keys, 3), flags))
    return assignment


def test_concerns_come_first_even_when_graded(scored, keys):
    assert scored.scores.review_queue()[:4] == [*keys[5:], keys[1]]


def test_nothing_is_accepted_in_bulk_until_each_concern_is_read(scored, keys):
    dismissed = {keys[6]: [Mark(MarkKind.CONCERN, "abuse", 0, 4)]}
    for read in (
        lambda: scored.grading.grade(keys[5], 4),
        lambda: scored.marks.decide(dismissed, MarkStatus.REJECTED),
        lambda: scored.scores.accept(keys[7]),
    ):
        with pytest.raises(ScoringError, match="needs help"):
            scored.scores.accept_all(keys)
        read()
    scored.scores.accept_all(keys)
    assert scored.scores.review_queue() == [keys[1]]


def test_what_others_may_read_tells_of_no_concern(scored):
    assert "concern" not in clipboard_text(scored.scores.sheet())
    report = class_report(scored.state, [[Assessment(1, Advice.NEEDS_GRADES, "")]], "Year 9")
    assert report.flags == [("Too short", 1, 1)]
