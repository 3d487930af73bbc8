import shutil

import pytest

from aes_desk.assignment.appeals.history import rows_of
from aes_desk.assignment.assignment import Assignment
from aes_desk.exchange.exporting.gradebook import Gradebook, plan_fill
from aes_desk.reports.record import RecordOrder, save_record
from aes_desk.reports.sheets.approvals import unfinished
from aes_desk.reports.sheets.contents import sheet_for
from aes_desk.reports.sheets.families import Families
from aes_desk.storage.database import read_project
from aes_desk.support.errors import ExportError
from aes_desk.values.results import Flag, FlagKind
from aes_desk.values.rubric import Criterion
from aes_desk.values.scales import Scale
from aes_desk.values.score_sheet import Counting
from tests.assignment.helpers import SIX, snapshot
from tests.assignment.scoring.test_concerns import hand_in
from tests.exchange.samples import put
from tests.storage.test_version_2 import PROJECTS


def story(assignment, key, **options):
    return [(line.how, line.grade) for line in assignment.history.lines(key, **options)]


def test_it_has_every_value_that_stood_and_each_export(assignment, keys):
    key, graded = keys[:2]
    assignment.grading.grade(graded, 6)
    for score in (3, 3, 4):
        assignment.scores.keep(snapshot(assignment, dict.fromkeys(keys, score)))
    assignment.scores.accept(key)
    assignment.history.note_export(assignment.state, keys, "to a spreadsheet")
    assignment.grading.grade(key, 5)
    assignment.grading.clear(key)
    assert story(assignment, key) == [
        ("Scored by the machine", "3"),
        ("Scored by the machine", "4"),
        ("The teacher accepted the machine’s score", ""),
        ("Exported to a spreadsheet", "4"),
        ("Graded by the teacher, in place of the machine", "5"),
        ("Cleared by the teacher", "Cleared"),
        ("Scored by the machine", "4"),
    ]
    assert story(assignment, graded) == [("Graded by the teacher", "6"), ("Exported to a spreadsheet", "6")]
    assert not {"3", "4"} & {grade for _, grade in story(assignment, key, is_blind=True)}
    assert rows_of(assignment.state, read_project(assignment.path).history, key) == assignment.history.rows(key)


def test_undo_adds_to_it_and_calls_no_export_back(assignment, keys):
    assignment.scores.keep(snapshot(assignment, dict.fromkeys(keys, 3)))
    assignment.scores.accept_all(keys)
    assignment.history.note_export(assignment.state, keys, "to the clipboard")
    assignment.undo()
    assignment.undo()
    hows = [how for how, _ in story(assignment, keys[0])]
    assert "without opening" in hows[1]
    assert hows[2:] == ["Exported to the clipboard", f"Undone: {hows[1]}", "The machine’s score was taken away"]


def test_it_follows_a_redraft_with_its_reasons_and_comes_back_with_undo(assignment, keys):
    assignment.grading.grade(keys[0], 2)
    assignment.history.give_reason(keys[0], assignment.history.lines(keys[0])[0].stamp, " No  evidence. ")
    before = assignment.history.lines(keys[0])
    new = hand_in(assignment, keys[0], "Second thoughts, with evidence.")
    assignment.grading.grade(new, 2)
    assert [(line.grade, line.reason) for line in assignment.history.lines(new)] == [
        ("2", "No evidence."),
        ("", ""),
        ("2", ""),
    ]
    assert story(assignment, new)[1][0] == "A new draft was added"
    assignment.undo()
    assignment.undo()
    assert assignment.history.lines(keys[0]) == before
    assignment.essays.delete([keys[0]])
    assert b"No evidence" not in assignment.path.read_bytes()


def test_a_rubric_graded_at_one_sitting_is_one_line_and_a_reason_stays_with_its_change(assignment, keys):
    assignment.rubric.edit([(None, Criterion("Claim", SIX)), (None, Criterion("Style", Scale.parse("Low,High")))])
    for criterion, grade in ((0, 3), (1, 0), (0, 4)):
        assignment.grading.grade(keys[0], grade, criterion)
    assignment.history.give_reason(keys[0], assignment.history.lines(keys[0])[-1].stamp, "Misread it.")
    assignment.grading.grade(keys[0], 1, 1)
    assert [(line.grade, line.reason) for line in assignment.history.lines(keys[0])] == [
        ("Claim 3, Style Low", ""),
        ("Claim 4", "Misread it."),
        ("Style High", ""),
    ]


def test_an_older_project_brings_its_machine_scores_and_exports_into_the_history(tmp_path):
    with Assignment.open(shutil.copy(PROJECTS / "version-3.aesdesk", tmp_path / "Old.aesdesk")) as old:
        first, second, *_ = old.essays.all()
        assert ("Scored by the machine", "Ideas 3, Style High") in story(old, second)
        exported = [line.grade for line in old.history.lines(first) if line.how == "Exported"]
        assert exported == [f"Total {old.state.exports[first].score:g}"]
        assert story(old, first)[-1] == ("Graded by the teacher", "Ideas 4.5, Style High")


def test_a_gradebook_export_is_noted_as_the_gradebook_got_it(assignment, keys, tmp_path):
    for key in keys[:2]:
        assignment.grading.grade(key, 3)
    book = put(tmp_path, "book.csv", [["ID", "Year 9 (out of 20)"], ["s0", ""], ["s5", ""]])
    choices = assignment.exporting.choices("Year 9 (out of 20)")
    assignment.history.note_gradebook(plan_fill(Gradebook.open(book), assignment.scores.sheet(), choices))
    assert story(assignment, keys[0])[1:] == [("Exported as 10 to the gradebook’s “Year 9 (out of 20)”", "3")]
    assert len(story(assignment, keys[1])) == 1


def test_it_says_which_draft_counts_and_which_one_went_out(assignment, keys):
    assignment.grading.grade(keys[0], 5)
    assignment.revisions.count(Counting.FIRST)
    new = hand_in(assignment, keys[0], "Second thoughts, with evidence.")
    for _ in range(2):
        assignment.history.note_export(assignment.state, [new], "to a spreadsheet")
        assignment.grading.grade(new, 2)
        assignment.revisions.count(Counting.LATEST)
    assert story(assignment, new)[2:] == [
        ("The teacher chose that the first draft counts", ""),
        ("Exported to a spreadsheet, for draft 1", "5"),
        ("Graded by the teacher", "2"),
        ("The teacher chose that the latest draft counts", ""),
        ("Exported to a spreadsheet, for draft 2", "2"),
    ]
    assignment.undo()
    assert story(assignment, new)[-1][0].endswith("first draft counts") and not story(assignment, keys[1])


def test_criteria_that_went_out_without_a_total_are_noted(assignment, keys):
    assignment.rubric.edit([(0, Criterion("Ideas", SIX)), (None, Criterion("Flair", SIX, is_kept=True))])
    assignment.grading.grade(keys[0], 4)
    assignment.history.note_export(assignment.state, keys[:1], "on a feedback sheet")
    assert story(assignment, keys[0])[-1] == ("Exported on a feedback sheet", "Ideas 4")


def test_a_redraft_that_fell_is_on_no_sheet_until_it_is_reviewed(assignment, keys):
    assignment.grading.grade(keys[0], 5)
    new = hand_in(assignment, keys[0], "Second thoughts, with evidence.")
    assignment.scores.keep(snapshot(assignment, {new: 3}, {new: (Flag(FlagKind.FELL, "Lower."),)}))

    def handed_out():
        assignment.history.note_sheets(assignment.state, [new])
        sheet = sheet_for(assignment.state, new, "", Families(assignment.state).of(new))
        return [(line.score, line.meaning) for line in sheet.scores], story(assignment, new)[-1][0]

    assert handed_out() == ([("–", ""), ("5", "")], "Scored by the machine")
    assert any("left off" in note for note in unfinished(assignment.state, [new]))
    with pytest.raises(ExportError, match="lower than an earlier draft"):
        save_record(assignment.state, RecordOrder(new, "", (), None, assignment.path.with_suffix(".pdf")), print)
    assignment.scores.accept(new)
    assert handed_out() == (
        [("3", ""), ("5", "Your new grade replaces it.")],
        "Exported on a feedback sheet, for draft 2",
    )
