from dataclasses import replace

import pytest

from aes_desk.assignment.exporting import exported, scores_of
from aes_desk.assignment.intake.comparing import Verdict
from aes_desk.library.stage import standing
from aes_desk.values.results import Flag, FlagKind
from aes_desk.values.scales import Scale
from aes_desk.values.score_sheet import Penalty
from tests.assignment.helpers import SIX, set_scale, snapshot
from tests.assignment.scoring.test_concerns import hand_in
from tests.assignment.test_exporting import export


def summary(sheet):
    return [
        (row.id, mark.score, mark.scored_by, row.reviewed, row.is_penalty, row.flags, row.comment)
        for row in sheet.rows
        for mark in row.marks
    ]


def test_a_first_drafts_grades_can_be_exported_after_the_revisions_have_come(assignment, keys):
    flags = {keys[2]: (Flag(FlagKind.TOO_SHORT, "It is short."),)}
    assignment.scores.keep(snapshot(assignment, dict.fromkeys(keys, 3), flags))
    assignment.grading.grade(keys[0], 5)
    assignment.grading.penalise(keys[0], Penalty.LOWERED)
    assignment.feedback.set_comment(keys[0], "Late.")
    assignment.scores.accept(keys[1])
    before = summary(assignment.scores.sheet(keys[:4]))
    now = [*(hand_in(assignment, key, f"Second thoughts, number {key}.") for key in keys[:3]), keys[3]]
    assignment.grading.grade(now[0], 6)
    assert assignment.revisions.most_drafts(now) == 1 and summary(assignment.revisions.sheet(1, now)) == before
    assert [row.id for row in assignment.revisions.sheet(2, now).rows] == ["s0", "s1", "s2"]


def test_a_drafts_grade_goes_out_on_the_scale_on_which_it_was_given(assignment, keys):
    assignment.grading.grade(keys[0], 5)
    key = hand_in(assignment, keys[0], "Second thoughts.")
    set_scale(assignment, Scale(0, 100), convert=False)
    sheet = assignment.revisions.sheet(1, [key])
    assert (sheet.criteria[0].scale, sheet.total(sheet.rows[0])) == (SIX, 5)


@pytest.mark.parametrize("verdict", [Verdict.REVISE, Verdict.REPLACE])
@pytest.mark.parametrize("score", [3, 6])
def test_a_new_texts_machine_score_neither_counts_as_exported_nor_replaces_the_old_grade(
    assignment, keys, tmp_path, verdict, score
):
    assignment.essays.delete(keys[1:])
    assignment.grading.grade(keys[0], 3)
    assert export(assignment, tmp_path, "") == ["10"]
    key = hand_in(assignment, keys[0], "Second thoughts.", verdict)
    assignment.scores.keep(snapshot(assignment, {key: score}))
    assert exported(assignment.state) == set() and standing(assignment.state).waiting == "1 to export"
    assert export(assignment, tmp_path, "10") == ["10"]
    assignment.exporting.record(scores_of(assignment.state, [key]))
    assert export(assignment, tmp_path, "10") == ["10"]


def test_a_draft_that_was_stored_without_its_rubric_is_not_read_on_todays_scale(assignment, keys):
    assignment.grading.grade(keys[0], 5)
    key = hand_in(assignment, keys[0], "Second thoughts.")
    assignment.start_from(
        replace(assignment.state, drafts={(key, 1): replace(*assignment.revisions.drafts(key), rubric=())})
    )
    set_scale(assignment, Scale(0, 100), convert=False)
    assert [row.marks for row in assignment.revisions.sheet(1, [key]).rows] == [(None,)]
    assert assignment.revisions.drafts(key)[0].grades[0].grade == "5"
