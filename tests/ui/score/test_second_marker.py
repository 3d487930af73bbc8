import openpyxl
from PySide6.QtWidgets import QApplication

from aes_desk.reports.blind_sample import blind_sample, save_sample
from aes_desk.reports.typesetting import PaperSize
from aes_desk.values.rubric import Criterion
from tests.assignment.helpers import SIX, batch, essays
from tests.reports.pdfs import text_of
from tests.ui.teacher import cells, click_row
from tests.ui.usability import screen_faults


def test_a_sample_goes_out_comes_back_and_is_settled_by_keyboard(scored):
    assignment, path = scored.assignment, scored.will_choose(scored.folder / "sample.xlsx")
    scored.click("Second marker…")
    dialog = scored.dialog
    scored.click("Send a blind sample…")
    scored.dialog.count.setValue(6)
    scored.click("Save…")
    scored.settle()
    scored.click("OK")
    assert "Waiting for your colleague’s grades on 6 essays" in scored.sees()
    keys = [key for key, _ in sorted(assignment.state.second_markings, key=lambda place: place[1])]
    own = [assignment.grading.grades(key)[0] for key in keys]
    given = [grade + gap * (1 if grade < 4 else -1) for grade, gap in zip(own, (1, 2, 0, 0, 0, 0), strict=True)]
    book = openpyxl.load_workbook(path)
    for row, grade in enumerate(given, 2):
        book.active[f"C{row}"] = grade
    book.save(path)
    scored.click("Read their grades…")
    scored.settle()
    assert "same grade on 4 of 6 essays" in scored.sees() and cells(dialog.figures, 1) == ["6", "6", "6"]
    assert [assignment.grading.grades(key)[0] for key in keys] == own
    scored.click("Settle 2 disagreements")
    page = scored.step.settling
    assert page.pane.key == keys[1] and not list(screen_faults(scored.window))
    scored.type(f"{given[1]:g}")
    scored.press("Ctrl+Shift+G")
    scored.type("She is right.\n")
    assert page.pane.key == keys[0] and assignment.history.lines(keys[1])[-1].reason == "She is right."
    scored.press("Return")
    assert [assignment.grading.grades(key)[0] for key in keys[:2]] == [own[0], given[1]]
    assert scored.step.results.isVisible() and not assignment.second_marker.disagreements()


def test_a_colleague_who_opens_a_sample_can_only_grade_it(teacher, empty):
    empty.essays.add(batch(essays(2)))
    empty.rubric.edit([(0, Criterion("Overall", SIX, summary="How well it argues"))])
    path = teacher.folder / "sample.aesdesk"
    save_sample(blind_sample(empty.state, list(empty.essays.all())), "Year 9", path, PaperSize.A4)
    teacher.window.open_project(path)
    teacher.press("Ctrl+3", "Ctrl+I")
    assert teacher.step.pane.isVisible() and "How well it argues" in teacher.sees() and not teacher.dialog
    teacher.type("45")
    assert "send “sample.aesdesk” back" in teacher.sees() and teacher.assignment.grading.count() == 2
    assert path not in [entry.path for entry in teacher.window.home.shared.library.year().entries]


def test_an_appeal_shows_every_export_and_the_reason_that_was_typed(scored):
    scored.export("Save as CSV…", "scores.csv")
    scored.click("Copy")
    assert QApplication.clipboard().text()
    scored.go("Score")
    click_row(scored.step.results.table, 20, double=True)
    scored.click("History")
    assert cells(scored.dialog.table, 1) == [
        "Scored by the machine",
        "Exported to a spreadsheet",
        "Exported to the clipboard",
    ]
    scored.type("Sent to the office.\n")
    path = scored.will_choose(scored.folder / "record.pdf")
    scored.click("Record for an appeal…")
    scored.settle()
    assert "reason: Sent to the office." in text_of(path) and "not checked by your teacher" in text_of(path)
