import sys

import pytest
from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QLabel

from aes_desk.assignment.assignment import Assignment
from aes_desk.support.errors import ProjectError
from aes_desk.support.folders import log_folder
from aes_desk.ui.shell.app import CrashReporter
from aes_desk.values.essays import Essay
from tests.assignment.helpers import batch, essays, sample_rows
from tests.ui.teacher import cells, click_row

TEXTS = [row["essay"] for row in sample_rows("class")[:8]]
AWKWARD = {
    "one essay": [("Student 01", TEXTS[0])],
    "all identical": [(f"Student {n}", TEXTS[0]) for n in range(8)],
    "all blank": [(f"Student {n}", "") for n in range(8)],
    "emoji and right to left": [
        (f"😀 طالب {n}", f"🎉👩‍👩‍👧 {'مرحبا بالعالم שלום ' * n}{text}") for n, text in enumerate(TEXTS)
    ],
    "markup": [
        (f"<b>a<b and c>d</b> & $x$ {n}", f"<h1>a<b and c>d</h1> $\\oops$ {text}") for n, text in enumerate(TEXTS)
    ],
    "formulas and long names": [(f"=SUM(A{n}){'x' * 300}", text) for n, text in enumerate(TEXTS)],
}


@pytest.mark.parametrize("kind", AWKWARD)
def test_an_awkward_class_goes_through_every_screen(teacher, kind):
    rows = AWKWARD[kind]
    teacher.open_class(batch([Essay(str(n), name, text) for n, (name, text) in enumerate(rows)]), source=False)

    def look():
        teacher.settle()
        assert not teacher.front.grab().isNull()
        assert "nan" not in teacher.sees().lower().split()
        assert "unexpected error" not in teacher.sees()
        assert teacher.window.minimumSizeHint().width() <= 1280
        assert all(
            each.textFormat() == Qt.TextFormat.PlainText for each in teacher.front.findChildren(QLabel) if each.text()
        )

    pane = teacher.step.pane
    essay = teacher.assignment.essays[pane.key]
    assert (pane.header.name.text(), pane.essay.view.toPlainText()) == (essay.name, essay.text)
    teacher.type("253416"[: len(rows)])
    teacher.wait_for_marks()
    for tab in range(1, 4):
        teacher.step.tabs.setCurrentIndex(tab)
        look()
    teacher.go("Essays")
    look()
    teacher.go("Score")
    look()
    if teacher.project.figures.can_score:
        teacher.score()
    if teacher.step.results.isVisible():
        assert cells(teacher.step.results.table, 0) == [name for name, _ in rows]
        look()
        click_row(teacher.step.results.table, len(rows) - 1, double=True)
        look()
    else:
        assert teacher.project.figures.assessments[0].sentence.partition(". ")[2] in teacher.sees()
    for button, name in (("Save as CSV", "scores.csv"), ("Save the sheets", "sheets.pdf")):
        assert teacher.export(button, name).stat().st_size > 0
        look()
    if teacher.dialog:
        teacher.click("OK")
    teacher.go("Feedback")
    for tab in range(2):
        teacher.step.tabs.setCurrentIndex(tab)
        look()


def test_a_grade_that_cannot_be_written_is_not_shown_as_saved(teacher, monkeypatch):
    def full_disk(*arguments):
        raise ProjectError("the disk is full")

    teacher.open_class(batch(essays(3)), source=False)
    pane = teacher.step.pane
    key = pane.key
    monkeypatch.setattr(teacher.assignment.grading, "grade", full_disk)
    teacher.click("Overall: 4")
    assert "the disk is full" in teacher.sees()
    assert pane.key == key
    assert not pane.grade_bar.rows[0].buttons[4].isChecked()
    assert "Saved" not in teacher.window.statusBar().currentMessage()


def test_a_project_open_elsewhere_gets_a_message(teacher):
    with Assignment.create(teacher.path):
        teacher.will_choose(teacher.path)
        teacher.click("Open")
    assert teacher.path.name in teacher.sees()
    assert teacher.window.workspace is None


def test_a_backup_is_restored_from_the_menu_and_that_can_be_undone(teacher):
    teacher.open_class(batch(essays(4), {"s0": 2}), source=False)
    teacher.type("56")
    teacher.menu("Backups")
    click_row(teacher.dialog.table, cells(teacher.dialog.table, 2).index("1"))
    teacher.click("Restore")
    assert "1 of 4 graded" in teacher.sees()
    teacher.press("Ctrl+Z")
    assert "3 of 4 graded" in teacher.sees()


def test_a_damaged_project_offers_its_backups(teacher):
    teacher.open_class(batch(essays(4)), source=False)
    teacher.type("56")
    teacher.menu("Close project")
    teacher.path.write_bytes(teacher.path.read_bytes()[:5000])
    teacher.click(teacher.path.stem)
    assert "damaged" in teacher.sees()
    teacher.click("Restore")
    assert teacher.assignment.grading.count() == 2


def test_an_unexpected_error_shows_a_dialog_and_logs_no_names(teacher, monkeypatch):
    name = "Student " + "07"
    monkeypatch.setattr(sys, "excepthook", CrashReporter(teacher.window))
    QTimer.singleShot(0, lambda: {}[name])
    teacher.wait(lambda: teacher.dialog)
    (log,) = log_folder().iterdir()
    assert log.name in teacher.sees()
    assert "KeyError" in log.read_text()
    assert name not in log.read_text()


def test_a_failure_in_the_worker_appears_as_a_message(teacher, monkeypatch):
    monkeypatch.setattr("aes_desk.scoring.class_model.ClassModel.assess", lambda *arguments: 1 / 0)
    teacher.open_class(batch(essays(3)), source=False)
    teacher.settle()
    assert "ZeroDivisionError" in teacher.sees()
    teacher.click("OK")
    teacher.type("4")
    teacher.settle()
    assert teacher.dialog is None
    assert "ZeroDivisionError" in teacher.step.live.advice.text()
    assert teacher.assignment.grading.count() == 1
