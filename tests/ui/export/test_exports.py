import openpyxl
import pypdfium2
from PySide6.QtWidgets import QApplication

from tests.assignment.helpers import batch, essays


def test_export_says_how_many_flagged_essays_are_unreviewed(scored):
    flagged = scored.assignment.scores.sheet().unreviewed_flagged
    scored.go("Export")
    assert f"{flagged} flagged essay" in scored.step.unreviewed.text()
    scored.click("Review")
    scored.press(*["Return"] * flagged)
    scored.go("Export")
    assert not scored.step.unreviewed.isVisible()


def test_scores_go_to_excel_and_the_clipboard(teacher):
    teacher.open_class(batch(essays(2), {"s0": 5}), source=False)
    teacher.go("Export")
    assert "1 essay without a score will be left blank" in teacher.sees()
    rows = list(openpyxl.load_workbook(teacher.export("Save for Excel", "scores.xlsx")).active.values)
    assert rows[1][:4] == ("s0", "Student 00", 5, "teacher")
    assert "Saved “scores.xlsx”" in teacher.sees()
    teacher.click("Copy")
    assert "Student 00\t5\tteacher" in QApplication.clipboard().text()


def test_an_export_never_replaces_the_project(teacher):
    teacher.open_class(batch(essays(2)), source=False)
    teacher.export("Save as CSV", teacher.path.name)
    assert "Nothing was exported" in teacher.sees()
    assert teacher.path.read_bytes().startswith(b"SQLite")


def test_the_gradebook_is_filled_from_the_export_step(teacher):
    teacher.open_class(batch(essays(2), {"s0": 6, "s1": 3}), source=False)
    book = teacher.folder / "gradebook.csv"
    book.write_text("Student,ID,Section,Essay (456)\n    Points Possible,,,6\nStudent 00,s0,A,\nStudent 01,s1,A,\n")
    teacher.export("Choose the grade file", book.name)
    filled = teacher.will_choose(teacher.folder / "filled.csv")
    teacher.click("Save 2 grades")
    assert "Student 00,s0,A,6" in filled.read_text()
    assert "Saved “filled.csv”" in teacher.sees()


def test_each_student_gets_their_own_feedback_sheet(teacher):
    teacher.open_class(batch(essays(3)), source=False)
    name = teacher.project.name(teacher.step.pane.key)
    teacher.press("Shift+Down", "H")
    teacher.type("Good start\ncWell done")
    teacher.press("Escape", "5")
    with pypdfium2.PdfDocument(teacher.export("Save the sheets", "feedback.pdf")) as document:
        pages = [" ".join(page.get_textpage().get_text_range().split()) for page in document]
    assert [bool(page) for page in pages] == [True, False, True, False, True]
    (own,) = [page for page in pages if name in page]
    assert all(words in own for words in ("Good start", "Well done", "5 out of 6", "Graded by your teacher"))
    assert sum("Well done" in page for page in pages) == 1


def test_one_students_sheet_is_saved_from_the_essay_menu(teacher):
    teacher.open_class(batch(essays(3)), source=False)
    path = teacher.will_choose(teacher.folder / "one.pdf")
    teacher.menu("Save this feedback sheet")
    teacher.click("Save…")
    teacher.settle()
    with pypdfium2.PdfDocument(path) as document:
        (text,) = [" ".join(page.get_textpage().get_text_range().split()) for page in document]
    assert teacher.project.name(teacher.step.pane.key) in text
