import threading

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLineEdit, QWidget

from aes_desk.assignment.assignment import Assignment
from aes_desk.exchange.tables.choices import NO_COLUMN
from aes_desk.jobs.worker import Worker
from aes_desk.ui.importing import dialog as dialog_module
from aes_desk.ui.importing.dialog import ImportDialog
from aes_desk.ui.widgets import dialogs
from aes_desk.ui.widgets.background import Bridge
from aes_desk.values.rubric import Criterion
from aes_desk.values.scales import Scale
from tests.assignment.helpers import sample_rows
from tests.exchange.importing.test_class_list import USERS
from tests.exchange.samples import (
    BIKES,
    CANVAS_GRADEBOOK,
    CHESS,
    READING,
    ROWS,
    as_xlsx,
    pdf_of,
    put,
    read,
    reading,
    scores,
)
from tests.ui.teacher import cells


@pytest.fixture
def importing(qtbot):
    window = QWidget()
    qtbot.addWidget(window)
    worker = Worker(Bridge(window).post)

    def start(origin, needs_grades=False, scale=None, wait=True):
        dialog = ImportDialog(worker, origin, needs_grades=needs_grades, scale=scale, parent=window)
        dialog.open()
        if wait:
            qtbot.waitUntil(dialog.is_settled)
        return dialog

    yield start
    worker.close()


@pytest.fixture
def pick(qtbot):
    def choose(dialog, picker, text):
        assert picker.box.findText(text) >= 0
        picker.box.setCurrentText(text)
        qtbot.waitUntil(dialog.is_settled)

    return choose


@pytest.fixture
def imported(qtbot):
    def finish(dialog):
        dialog.controls.confirm.setChecked(True)
        qtbot.waitUntil(dialog.import_button.isEnabled)
        with qtbot.waitSignal(dialog.accepted):
            dialog.import_button.click()
        return dialog.batch

    return finish


def retype(qtbot, field, text):
    field.selectAll()
    qtbot.keyClicks(field, text)


def test_a_guessed_scale_waits_for_the_teacher(importing, imported, tmp_path):
    dialog = importing([put(tmp_path, "class.csv", ROWS)])
    assert dialog.controls.scale.scale() == Scale(1, 4, 0.5)
    assert not dialog.import_button.isEnabled()
    assert [row[:3] for row in dialog.findings.essays.rows] == [tuple(row[:2] + row[3:]) for row in ROWS[1:]]
    assert reading(imported(dialog)) == READING


def test_a_class_without_grades_gets_the_scale_that_is_typed(importing, imported, qtbot):
    dialog = importing(CHESS)
    retype(qtbot, dialog.controls.scale.high, "20")
    batch = imported(dialog)
    assert (batch.essays[0].text, batch.columns[0].scale) == (CHESS, Scale(1, 20))


def test_a_grade_off_the_scale_blocks_the_import_until_mended(importing, imported, tmp_path):
    dialog = importing([put(tmp_path, "class.csv", ROWS)], scale=Scale(1, 6))
    assert "class.csv, row 3: the grade “2.5”" in dialog.problem.text()
    assert not dialog.import_button.isEnabled()
    assert dialog.controls.rounding.isVisible()
    dialog.controls.rounding.click()
    assert scores(imported(dialog)) == [4, 3, None]


def test_sheet_columns_rows_and_criteria_can_be_corrected(importing, imported, pick, qtbot, tmp_path):
    header = ["Draft", "Final", "Prompt", "Ideas", "Score"]
    rows = [header, [CHESS, BIKES, "a", 2, 5], [BIKES, CHESS, "b", 3, 6], [CHESS, BIKES, "b", 1, 4]]
    dialog = importing([put(tmp_path, "classes.xlsx", as_xlsx(Monday=ROWS, Friday=rows))], needs_grades=True)
    controls = dialog.controls
    pick(dialog, controls.sheet, "Friday")
    assert "could be in any of “Draft”, “Final”" in dialog.problem.text()
    assert dialog.findings.essays.headers == ["Row", *header]
    pick(dialog, controls.essay, "Final")
    pick(dialog, controls.rows, "Prompt: b")
    tick, scale = controls.criteria.rows["Ideas"]
    tick.click()
    retype(qtbot, scale, "0-3")
    batch = imported(dialog)
    assert [(text, score) for *_, text, score in reading(batch)] == [(CHESS, 6), (BIKES, 4)]
    assert (batch.columns[1].scale, list(batch.columns[1].grades.values())) == (Scale(0, 3), [3, 1])


def test_a_grade_sheet_is_joined_and_a_namesake_settled(importing, imported, pick, qtbot, tmp_path, monkeypatch):
    essays = {"Student Alpha.txt": CHESS, "Student Beta.txt": BIKES, "&amp;Scan.pdf": pdf_of(None)}
    paths = [put(tmp_path, name, content) for name, content in essays.items()]
    grades = put(tmp_path, "gradebook.csv", CANVAS_GRADEBOOK)
    monkeypatch.setattr(dialogs, "ask_open_file", lambda *_: grades)
    dialog = importing(paths, needs_grades=True)
    assert "no grades to learn from" in dialog.problem.text()
    assert "Not read: &amp;Scan.pdf\nIt is a scan" in dialog.findings.notes.toPlainText()
    dialog.controls.add_grades.click()
    qtbot.waitUntil(dialog.is_settled)
    pick(dialog, dialog.controls.score, "Quiz (11)")
    assert dialog.findings.matches.model.rows[0] == (
        "Student Beta",
        "Not sure: Beta, Student (502) or Beta, Student (504)",
        "",
    )
    pick(dialog, dialog.findings.matches.picker, "Beta, Student (504)")
    assert scores(imported(dialog)) == [7, 6]
    assert dialog.inputs == [*paths, grades]


def test_an_empty_file_is_explained(importing, tmp_path):
    dialog = importing([put(tmp_path, "class.csv", "")])
    assert "class.csv is empty" in dialog.problem.text()
    assert not dialog.import_button.isEnabled()


def test_reading_shows_progress_off_the_main_thread_and_cancel_stops_it(importing, qtbot, tmp_path, monkeypatch):
    released, stopped, steps = threading.Event(), threading.Event(), []

    def slow(paths, progress, with_pages):
        try:
            for step in range(3):
                progress("Reading essays", step, 3)
                steps.append(step)
                released.wait(10)
        finally:
            stopped.set()

    monkeypatch.setattr(dialog_module, "load_essays", slow)
    dialog = importing([tmp_path], wait=False)
    qtbot.waitUntil(lambda: steps == [0])
    assert dialog.progress.isVisible()
    dialog.cancel_button.click()
    released.set()
    qtbot.waitUntil(stopped.is_set)
    assert steps == [0]


def test_an_earlier_project_comes_with_its_own_scale(importing, qtbot, tmp_path):
    with Assignment.create(tmp_path / "last term") as assignment:
        assignment.essays.add(read(put(tmp_path, "class.csv", ROWS), scale="0-10/0.5"))
    dialog = importing([assignment.path], needs_grades=True, scale=Scale(1, 6))
    dialog.import_button.click()
    assert (reading(dialog.batch), dialog.batch.columns[0].scale) == (READING, Scale(0, 10, 0.5))


def test_enter_in_a_folder_s_preview_imports(importing, qtbot, tmp_path, monkeypatch):
    asked = []
    monkeypatch.setattr(dialogs, "ask_open_file", lambda *args: asked.append(args))
    put(tmp_path, "Ana Costa.txt", BIKES)
    dialog = importing([tmp_path], scale=Scale(1, 6))
    qtbot.keyClick(dialog.focusWidget(), Qt.Key.Key_Return)
    assert not asked and len(dialog.batch.essays) == 1


@pytest.mark.parametrize("lose", [QWidget.hide, lambda field: field.setEnabled(False)])
def test_a_field_that_goes_does_not_hand_enter_to_the_next_button(qtbot, lose):
    window, field, pressed = QWidget(), QLineEdit(), []
    qtbot.addWidget(window)
    dialog = dialogs.Dialog(window, "Name")
    dialog.body.addWidget(field)
    for text, role in (("Cancel", ""), ("Save", "primary")):
        dialog.add_button(text, lambda text=text: pressed.append(text), role)
    dialog.open()
    qtbot.waitUntil(field.hasFocus)
    lose(field)
    qtbot.keyClick(dialog.focusWidget(), Qt.Key.Key_Return)
    assert pressed == ["Save"]


def test_a_school_s_list_of_users_gives_a_roster_of_its_students_with_a_note(teacher):
    teacher.open_class(source=False)
    teacher.quit()
    teacher.launch()
    teacher.settle()
    teacher.will_choose(put(teacher.folder, "users.csv", USERS))
    teacher.click("Import a roster")
    teacher.wait(lambda: "passed over 3 rows" in teacher.sees())
    teacher.type("9A")
    assert "2 students in “9A”" in teacher.sees()
    teacher.press("Return")
    teacher.settle()
    stored = teacher.window.home.shared.library.year().students
    assert [each.identity.label for each in stored if each.section == "9A"] == ["Ana Costa (71)", "Cy Lund (72)"]


@pytest.mark.parametrize("graded", [False, True])
def test_a_rubric_is_entered_at_import_without_confirming_another_scale(teacher, graded):
    Assignment.create(teacher.path).close()
    teacher.window.open_project(teacher.path)
    rows = "".join(
        f"Pupil {n},{' '.join(row['essay'].replace(',', '').split()[:60])},{2 + n % 2}\n"
        for n, row in enumerate(sample_rows("class")[:4])
    )
    (file := teacher.folder / "class.csv").write_text(f"name,essay,Claim\n{rows}", encoding="utf-8")
    teacher.workspace.essays().import_essays([file])
    dialog, rubric = (
        teacher.dialog,
        [Criterion("Claim", Scale(1, 4), 1, ("a", "b", "c", "d")), Criterion("Style", Scale(0, 3))],
    )
    teacher.wait(dialog.is_settled)
    dialog.controls.score.chosen = NO_COLUMN
    teacher.click("Use a rubric")
    teacher.dialog._use(rubric)
    teacher.click("Save")
    teacher.wait(dialog.is_settled)
    dialog.controls.criteria.rows["Claim"][0].setChecked(graded)
    teacher.wait(dialog.import_button.isEnabled)
    assert not dialog.controls.confirm.isVisible() and not dialog.controls.scale.isVisible()
    teacher.click("Import 4")
    assert list(teacher.assignment.rubric.criteria) == rubric
    teacher.go("Grade")
    assert cells(teacher.step.list.view, 1) == ["1 to do" if graded else ""] * 4
