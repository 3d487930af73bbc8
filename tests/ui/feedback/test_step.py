from tests.reports.pdfs import text_of
from tests.ui.marked_class import open_marked
from tests.ui.teacher import cells


def test_a_class_is_approved_reworded_commented_and_exported_at_once(teacher):
    open_marked(teacher)
    teacher.go("Feedback")
    table = teacher.step.comments.view
    assert cells(table, 1) == ["Draft"] * 3
    teacher.press("Shift+Down", "R")
    assert cells(table, 1) == ["Approved", "Approved", "Draft"]
    teacher.click("Add a comment")
    teacher.type("See me on Monday.\n")
    teacher.click("Add to 2 essays")
    teacher.click("Wording")
    teacher.dialog.topics.setCurrentIndex(teacher.dialog.topics.findData("position"))
    teacher.dialog.words.setPlainText("So clear! {quote}")
    teacher.press("Return")
    folder = teacher.export("Save the sheets", "sheets")
    sheets = [text_of(file) for file in sorted(folder.iterdir())]
    assert [("So clear!" in sheet, "See me on Monday." in sheet) for sheet in sheets] == [
        *((True, True), (True, True), (False, False))
    ]


def test_what_to_reteach_follows_hidden_names_and_prints(teacher):
    open_marked(teacher)
    teacher.go("Feedback")
    teacher.step.tabs.setCurrentIndex(1)
    assert "Add a counterclaim\n3 of 3" in teacher.sees() and "Bo Chan" in teacher.sees()
    teacher.press("Ctrl+Shift+H")
    assert "Bo Chan" not in teacher.sees()
    path = teacher.will_choose(teacher.folder / "reteach.pdf")
    teacher.click("Save to print")
    teacher.settle()
    assert "Add a counterclaim · 3 of 3" in text_of(path) and "Bo Chan" not in text_of(path)
