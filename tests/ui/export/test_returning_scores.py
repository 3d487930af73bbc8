"""What the window exports is known to the command line, and the reverse."""

import csv
import json

import pytest
from PySide6.QtWidgets import QApplication

from aes_desk.__main__ import main
from aes_desk.assignment.intake.comparing import Decision, Verdict
from aes_desk.assignment.intake.importing import load_essays
from aes_desk.exchange.grades.points import parse_table
from aes_desk.exchange.importing.loading import load_grade_sheet
from aes_desk.exchange.importing.preview import preview
from aes_desk.exchange.tables.choices import Choices
from aes_desk.values.essays import Essay
from tests.assignment.helpers import SIX, batch, snapshot
from tests.exchange.exporting.books import blackboard
from tests.exchange.samples import BIKES, CHESS, RIVER, put

ESSAYS = [Essay("1", "Ana Costa", BIKES), Essay("2", "Ben Okoye", CHESS), Essay("3", "Cy Lund", RIVER)]


@pytest.fixture
def assignment(teacher):
    """Ana has the teacher's 6. The machine gives Ben 3 and Cy 4."""
    put(teacher.folder, "class.csv", [["id", "name", "essay"], *([e.id, e.name, e.text] for e in ESSAYS)])
    teacher.open_class(batch(ESSAYS, {"1": 6}), source=False)
    _, ben, cy = teacher.assignment.essays.all()
    teacher.assignment.scores.keep(snapshot(teacher.assignment, {ben: 3, cy: 4}))
    return teacher.assignment


def fill(teacher):
    teacher.export("Choose the grade file", put(teacher.folder, "book.csv", blackboard("", "", "")).name)
    teacher.will_choose(teacher.folder / "up.csv")
    teacher.click("Save 3 grades")


def inspected(folder, capsys, sheet, *options):
    job = ["inspect", str(folder / "class.csv"), "--grades", str(folder / sheet), "--scale", "1-6", "--json"]
    assert main([*job, *options]) == 0
    return [essay["score"] for essay in json.loads(capsys.readouterr().out)["essays"]]


def bring_back(assignment, folder, *cells):
    choices = Choices(scale=SIX, points_table=parse_table("/20", assignment.rubric.criteria))
    sheet = load_grade_sheet(put(folder, "again.csv", blackboard(*cells)))
    assignment.essays.add(preview(load_essays([folder / "class.csv"]), choices, sheet).batch())
    return [(row.marks[0].score, row.marks[0].scored_by) for row in assignment.scores.sheet().rows]


def test_a_gradebook_from_the_window_is_known_to_the_command_line(assignment, teacher, capsys):
    fill(teacher)
    assert inspected(teacher.folder, capsys, "up.csv", "--points-table", "/20") == [6, None, None]


@pytest.mark.parametrize("copied", [False, True])
def test_so_is_a_spreadsheet_or_a_copy_without_its_other_columns(assignment, teacher, capsys, copied):
    if copied:
        teacher.go("Export")
        teacher.click("Copy")
        text = QApplication.clipboard().text().replace("\t", ",")
    else:
        text = teacher.export("Save as CSV", "scores.csv").read_text("utf-8-sig")
    put(teacher.folder, "marks.csv", [row[:3] for row in csv.reader(text.splitlines())])
    assert inspected(teacher.folder, capsys, "marks.csv") == [6, None, None]


def test_in_the_same_project_after_a_rescore_only_a_changed_cell_is_the_teachers(assignment, teacher):
    fill(teacher)
    _, ben, cy = assignment.essays.all()
    assignment.scores.keep(snapshot(assignment, {ben: 5, cy: 4}))
    assert bring_back(assignment, teacher.folder, "20", "10.00", "13.50") == [
        (6, "teacher"),
        (5, "model"),
        (4, "teacher"),
    ]


def test_the_project_knows_its_own_export_on_another_computer(assignment, teacher, private_home):
    fill(teacher)
    (private_home / "exported-scores.sqlite").unlink(missing_ok=True)
    _, ben, cy = assignment.essays.all()
    assignment.scores.keep(snapshot(assignment, {ben: 5, cy: 4}))
    assert bring_back(assignment, teacher.folder, "20", "10.00", "13.33") == [
        (6, "teacher"),
        (5, "model"),
        (4, "model"),
    ]


def test_nor_is_a_first_drafts_score_a_grade_for_the_revision(assignment, teacher):
    fill(teacher)
    revisions = [Essay(each.id, each.name, f"{each.text} And one more thing.") for each in ESSAYS]
    decisions = {at: Decision(Verdict.REVISE, key) for at, key in enumerate(assignment.essays.all())}
    assignment.essays.add(batch(revisions), decisions)
    assignment.essays.add(batch(revisions, {"2": 3, "3": 5}))
    assert [grade.value for grade in assignment.state.grades.values()] == [5]


def test_a_gradebook_from_the_command_line_is_known_to_the_window(teacher, monkeypatch):
    monkeypatch.chdir(teacher.folder)
    rows = [[e.id, e.text, score] for e, score in zip(ESSAYS, ("6", "2", ""), strict=True)]
    put(teacher.folder, "graded.csv", [["id", "essay", "score"], *rows, ["4", f"{BIKES} {CHESS}", "4"]])
    put(teacher.folder, "book.csv", blackboard("", "", "", maximum=6))
    book = ["--gradebook", "book.csv", "--gradebook-out", "up.csv", "--gradebook-include-flagged"]
    assert main(["score", "graded.csv", "--scale", "1-6", "--out", "scores.csv", *book]) == 0
    teacher.will_choose(teacher.path)
    teacher.click("New assignment")
    teacher.will_choose(put(teacher.folder, "class.csv", [["id", "essay"], *(row[:2] for row in rows)]))
    teacher.step.own.files_button.click()
    teacher.wait(teacher.dialog.is_settled)
    teacher.will_choose(teacher.folder / "up.csv")
    teacher.click("Add a grade sheet")
    teacher.wait(teacher.dialog.is_settled)
    teacher.finish_import()
    assert [grade.value for grade in teacher.assignment.state.grades.values()] == [6, 2]


def test_a_first_drafts_scores_can_be_exported_after_a_revision_and_are_known_again(assignment, teacher, capsys):
    ana, ben, _ = assignment.essays.all()
    revisions = [Essay(each.id, each.name, f"{each.text} And one more thing.") for each in ESSAYS[:2]]
    decisions = {0: Decision(Verdict.REVISE, ana), 1: Decision(Verdict.REVISE, ben)}
    assignment.essays.add(batch(revisions, {"1": 5, "2": 1}), decisions)
    teacher.go("Export")
    teacher.step.draft.box.setCurrentIndex(1)
    rows = csv.DictReader(teacher.export("Save as CSV", "first.csv").read_text("utf-8-sig").splitlines())
    expected = [("1", "6", "teacher"), ("2", "3", "model"), ("3", "4", "model")]
    assert sorted((row["id"], row["score"], row["scored_by"]) for row in rows) == expected
    fill(teacher)
    assert [row[-1] for row in csv.reader((teacher.folder / "up.csv").read_text().splitlines())][1:] == [
        "20",
        "10",
        "13.33",
    ]
    assert not assignment.state.exports
    assert inspected(teacher.folder, capsys, "up.csv", "--points-table", "/20") == [6, None, None]
