"""`version-3.aesdesk` is never made again: it stands for the files that users of this format have."""

import json
import shutil
import sqlite3
from contextlib import closing
from dataclasses import replace

import pytest

from aes_desk.assignment.assignment import Assignment
from aes_desk.storage.database import read_state
from aes_desk.storage.state import WHOLE_TASK
from aes_desk.values.concerns import Concern
from aes_desk.values.essays import KeyPoint
from aes_desk.values.marks import Mark, MarkKind, MarkStatus
from aes_desk.values.results import Flag, FlagKind
from aes_desk.values.rubric import Criterion
from aes_desk.values.scales import Scale
from aes_desk.values.score_sheet import Penalty
from tests.storage import test_version_2
from tests.storage.test_version_2 import PROJECTS

CONCERN_FLAG, SHORT_FLAG = ["concern", "Read it.", None], ["too_short", "Short.", None]
DISMISSED = ["concern", "abuse", 0, 5, 0.9, "Read it.", "", "machine", "rejected"]
HIGHLIGHT = ["highlight", "", 6, 7, 1.0, "Why?", "", "teacher", "accepted"]


def contents():
    """Those of the version 2 file, and one of everything that version 3 adds."""
    state = test_version_2.contents()
    first, second, *_ = state.essays
    essay, mark = state.essays[first], Mark(MarkKind.CONCERN, "abuse", 0, 5, 0.9, "Read it.")
    draft = replace(
        state.drafts[first, 1],
        rubric=(Criterion("Ideas", Scale.parse("1,2,3"), 2), Criterion("Style", Scale.parse("Low,High"))),
        flags=(Flag(FlagKind.TOO_SHORT, "Short."),),
        is_accepted=True,
        penalty=Penalty.LOWERED,
    )
    task = replace(state.setup.task, key_points=(KeyPoint("Ice melts.", 2), KeyPoint("Seas rise.")), sums_points=True)
    return replace(
        state,
        setup=replace(state.setup, task=task),
        corrections={(first, WHOLE_TASK, "Ice melts."): True, (second, WHOLE_TASK, "Ice melts."): False},
        concerns=(
            Concern(None, "s9", "Student 09", "A text that was deleted.", mark),
            Concern(first, essay.id, essay.name, essay.text, replace(mark, status=MarkStatus.REJECTED)),
            Concern(first, essay.id, essay.name, draft.text, mark),
        ),
        drafts={(first, 1): draft},
        exports={first: replace(state.exports[first], of_earlier_text=True)},
        snapshot=replace(state.snapshot, encoders={first: "", second: "roberta"}),
    )


def altered(folder, version, *statements):
    path = folder / "Old.aesdesk"
    shutil.copy(PROJECTS / f"version-{version}.aesdesk", path)
    with closing(sqlite3.connect(path)) as connection, connection:
        for sql, *values in statements:
            connection.execute(sql, [json.dumps(value) for value in values])
    return path


def test_a_version_3_project_opens_with_everything_in_it(tmp_path):
    with Assignment.open(altered(tmp_path, 3)) as assignment:
        assert assignment.state == contents()


@pytest.mark.parametrize("version", [1, 2])
@pytest.mark.parametrize("others", [[], [SHORT_FLAG]])
def test_a_flag_without_a_passage_becomes_an_unread_concern_over_the_whole_text(tmp_path, version, others):
    flagged = ("REPLACE INTO flags SELECT min(key), ? FROM essays", [CONCERN_FLAG, *others])
    with Assignment.open(altered(tmp_path, version, flagged)) as assignment:
        key, [concern] = min(assignment.essays.all()), assignment.concerns.unread()
        text = assignment.essays[key].text
        assert (concern.essay, concern.text, concern.mark.start, concern.mark.end) == (key, text, 0, len(text))
        assert [flag.reason for flag in assignment.state.snapshot.flags.get(key, ())] == ["Short."] * len(others)
        assignment.concerns.add([replace(concern, mark=Mark(MarkKind.CONCERN, "abuse", 0, len(text)))])
        assert len(assignment.concerns.unread()) == 2


@pytest.mark.parametrize(
    ("marks", "statuses"), [([HIGHLIGHT], ["accepted"]), ([DISMISSED, HIGHLIGHT], ["rejected", "suggested"])]
)
def test_an_accepted_score_shows_that_a_concern_was_read_unless_a_dismissal_hid_it(tmp_path, marks, statuses):
    flagged = ("REPLACE INTO flags SELECT essay, ? FROM reviews", [CONCERN_FLAG])
    state = read_state(altered(tmp_path, 2, flagged, ("REPLACE INTO marks SELECT essay, ? FROM reviews", marks)))
    [key] = state.reviews
    assert [(each.essay, each.mark.status) for each in state.concerns] == [(key, status) for status in statuses]
    assert [mark.note for mark in state.marks[key]] == ["Why?"]


def test_scores_that_were_accepted_at_one_instant_were_accepted_unseen(tmp_path):
    assert not read_state(altered(tmp_path, 3)).unseen
    together = ["REPLACE INTO reviews SELECT key, '2026-11-03T08:00:00.25+00:00' FROM essays"]
    state = read_state(altered(tmp_path, 3, together))
    assert state.unseen.keys() == state.essays.keys()


def test_an_export_from_before_a_revision_is_known_as_the_earlier_drafts(tmp_path):
    state = read_state(altered(tmp_path, 2, ["UPDATE drafts SET revised_at = '2026-11-03T08:00:00+00:00'"]))
    assert [each.of_earlier_text for each in state.exports.values()] == [True]
