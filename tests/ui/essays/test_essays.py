from PySide6.QtCore import QMimeData, QPoint, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication

from aes_desk.support.folders import RESOURCES
from aes_desk.ui.annotation.essay_view import EssayView
from aes_desk.values.rubric import Criterion
from aes_desk.values.scales import Scale
from tests.assignment.helpers import batch, essays
from tests.ui.teacher import cells, click_row


def drop(widget, path):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(path)])
    actions = Qt.DropAction.CopyAction | Qt.DropAction.MoveAction
    for kind in (QDragEnterEvent, QDropEvent):
        event = kind(QPoint(20, 20), actions, data, Qt.MouseButton.LeftButton, Qt.KeyboardModifier.ShiftModifier)
        QApplication.sendEvent(widget, event)
        assert event.dropAction() == Qt.DropAction.CopyAction
    QApplication.processEvents()


def test_files_dropped_on_the_start_page_begin_a_project(teacher):
    teacher.will_choose(teacher.path)
    drop(teacher.window.home, RESOURCES / "sample" / "class.csv")
    teacher.finish_import()
    drop(teacher.step.earlier, RESOURCES / "sample" / "earlier.csv")
    teacher.finish_import()
    assert [len(teacher.assignment.essays.all()), len(teacher.assignment.sources.all()[1].essays)] == [30, 30]


def test_a_grade_sheet_is_dropped_on_the_import_dialog(teacher):
    teacher.will_choose(teacher.path)
    drop(teacher.window.home, RESOURCES / "sample" / "class.csv")
    teacher.wait(teacher.dialog.is_settled)
    sheet = teacher.folder / "grades.csv"
    sheet.write_text("id,score\nC01,2\nC02,5\n")
    drop(teacher.dialog, sheet)
    teacher.wait(teacher.dialog.is_settled)
    teacher.finish_import()
    assert [teacher.assignment.grading.grades(key)[0] for key in teacher.assignment.essays.all()][:2] == [2, 5]


def test_a_pasted_late_essay_marks_the_scores_out_of_date(scored):
    scored.go("Essays")
    QApplication.clipboard().setText("name\tessay\nStudent 31\tI think that cleaning the school would teach us a lot.")
    scored.press("Ctrl+V")
    scored.finish_import()
    assert cells(scored.step.own.table, 0)[-1] == "Student 31"
    assert scored.assignment.grading.count() == 12
    scored.go("Score")
    assert "Essays have been added" in scored.sees()


def test_an_empty_file_is_named_and_changes_nothing(grading):
    grading.go("Essays")
    before = grading.assignment.state
    grading.will_choose(grading.folder / "nothing.csv").touch()
    grading.menu("Add essays")
    grading.wait(grading.dialog.is_settled)
    assert "nothing.csv" in grading.sees()
    assert not grading.dialog.import_button.isEnabled()
    grading.press("Escape")
    assert grading.assignment.state is before


def test_what_was_not_read_is_still_named_after_the_import(grading):
    folder = grading.folder / "late"
    folder.mkdir()
    (folder / "Student 31.txt").write_text("Bikes are good for a town, and here is why.")
    (folder / "Student 32.pdf").write_text("Not a PDF.")
    grading.go("Essays")
    drop(grading.step.own, folder)
    grading.finish_import()
    assert "Added 2 essays.\nNot read: “Student 32.pdf”" in grading.sees()
    # Its writer stays in the class, to be graded by hand.
    [unread] = grading.assignment.essays.not_essays()
    assert grading.assignment.essays[unread].text == "" and "32" in grading.project.name(unread)


def test_each_step_of_an_empty_project_says_what_to_do(teacher):
    teacher.will_choose(teacher.path)
    teacher.click("New assignment")
    for step in ("Grade", "Score", "Export"):
        teacher.go(step)
        teacher.click("Add essays")
        assert "Drop the essays to be graded here" in teacher.sees()


def test_a_reading_passage_is_kept_and_shown_while_grading(grading):
    grading.go("Essays")
    grading.click("Add a reading passage")
    grading.type("Once upon a time.")
    grading.go("Grade")
    assert grading.assignment.setup.task.passage == "Once upon a time."
    grading.press("Ctrl+T")
    assert grading.dialog.findChild(EssayView).toPlainText() == "Once upon a time."


def test_a_rubric_is_built_in_its_dialog(grading):
    grading.menu("Scale and rubric")
    grading.click("Add a criterion")
    grading.type("Grammar")
    form = grading.dialog.forms[1]
    form.weight.setValue(2)
    form.scale_editor.kind.setCurrentText("Labels")
    form.scale_editor.labels.setFocus()
    form.scale_editor.labels.selectAll()
    grading.type("Weak, Strong")
    form.descriptions["Strong"].setText("Hardly a slip.")
    grading.click("Save")
    assert grading.assignment.rubric.criteria[1] == Criterion(
        "Grammar", Scale.parse("Weak,Strong"), 2, ("", "Hardly a slip.")
    )
    grading.press("Down")
    assert "Strong\nHardly a slip." in grading.sees()


def test_a_scale_that_would_strand_grades_asks_before_converting_them(teacher):
    teacher.open_class(batch(essays(3), {"s0": 6}), source=False)
    teacher.menu("Scale and rubric")
    high = teacher.dialog.forms[0].scale_editor.high
    high.setFocus()
    high.selectAll()
    teacher.type("1\n")
    assert "must rise" in teacher.sees()
    high.selectAll()
    teacher.type("4\n")
    assert teacher.assignment.rubric.criteria[0].scale == Scale(1, 6)
    teacher.click("Convert")
    assert [teacher.assignment.grading.grades(key) for key in teacher.assignment.grading.graded()] == [(4,)]


def test_a_deleted_essay_leaves_the_file_and_every_step(scored):
    scored.go("Essays")
    assert b"step on grapes" in scored.path.read_bytes()
    click_row(scored.step.own.table, 0)
    scored.click("Delete")
    scored.click("Delete")
    assert b"step on grapes" not in scored.path.read_bytes()
    scored.go("Score")
    assert "Student 01" not in cells(scored.step.results.table, 0)
    scored.click("Review")
    scored.menu("Delete this essay")
    scored.click("Delete")
    assert len(cells(scored.step.results.table, 0)) == 28
    scored.go("Grade")
    assert "of 28 graded" in scored.sees()


def test_the_stored_task_is_shown_and_visiting_the_step_leaves_it_alone(teacher):
    teacher.open_sample()
    task = (RESOURCES / "sample" / "class-task.txt").read_text("utf-8").strip()
    assert teacher.step.own.task.task.toPlainText() == task
    teacher.go("Grade")
    assert (teacher.assignment.setup.task.text, teacher.assignment.undo_label) == (task, None)
