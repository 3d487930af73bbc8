import threading
from functools import wraps

from aes_desk.assignment.commenting import feedback
from aes_desk.assignment.people.sections import with_roster
from aes_desk.feedback import drafting
from aes_desk.values.identity import Enrolment, Identity
from tests.feedback.marked import ESSAY
from tests.reports.pdfs import text_of
from tests.ui.marked_class import open_marked
from tests.ui.teacher import cells


def test_a_class_is_approved_reworded_commented_and_exported_at_once(teacher):
    open_marked(teacher)
    teacher.go("Feedback")
    table = teacher.step.comments.view
    teacher.wait(lambda: cells(table, 1) == ["Draft"] * 3)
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
    teacher.wait(lambda: "Add a counterclaim\n3 of 3" in teacher.sees() and "Bo Chan" in teacher.sees())
    teacher.press("Ctrl+Shift+H")
    teacher.wait(lambda: "Add a counterclaim\n3 of 3" in teacher.sees() and "Bo Chan" not in teacher.sees())
    path = teacher.will_choose(teacher.folder / "reteach.pdf")
    teacher.click("Save to print")
    teacher.settle()
    assert "Add a counterclaim · 3 of 3" in text_of(path) and "Bo Chan" not in text_of(path)


def test_a_chosen_section_is_all_that_is_listed_accepted_and_printed(teacher):
    _, second, third = open_marked(teacher)
    sections = {"Ann Lee": "P1", "Bo Chan": "P2", "Cy Diaz": "P2"}
    students = [Enrolment(name, Identity(name, ()), section) for name, section in sections.items()]
    session = teacher.assignment.sections._session
    session.act("Roster", with_roster(session.state, students))
    teacher.go("Feedback")
    teacher.project.choose_section("P2")
    assert cells(teacher.step.comments.view, 0) == ["Bo Chan", "Cy Diaz"] and "0 of 2 essays" in teacher.sees()
    teacher.click("Accept marks")
    teacher.settle()
    teacher.press("Space", "Return")
    assert set(teacher.assignment.state.marks) == {second, third}
    teacher.export("Save the sheets", "sheets")
    assert sorted(file.name[:2] for file in (teacher.folder / "sheets").iterdir()) == ["Bo", "Cy"]


def test_long_essays_are_drafted_off_the_main_thread_and_again_only_when_something_changes(teacher, monkeypatch):
    threads, draft = [], feedback.draft

    @wraps(draft)
    def watched(*arguments, **options):
        threads.append(threading.current_thread())
        return draft(*arguments, **options)

    for module in (feedback, drafting):  # A pickle finds it by its name.
        monkeypatch.setattr(module, "draft", watched)
    keys = open_marked(teacher, text=ESSAY + "".join(f"\n\nThere were {n} of us at the time." for n in range(170)))
    card = teacher.step.pane.essay.card
    teacher.step.pane.essay.show_marks()
    teacher.wait(lambda: "position" in [each.topic for each in teacher.project.draft(keys[0]) or ()])
    teacher.wait(card.isVisible)
    teacher.go("Feedback")
    teacher.wait(lambda: cells(teacher.step.comments.view, 1) == ["Draft"] * 3)
    teacher.settle()
    count = len(threads)
    assert all(map(teacher.project.draft, keys)) and len(threads) == count
    teacher.assignment.remarks.reword("position", "So clear! {quote}")
    teacher.click("Select all")
    teacher.click("Approve drafts")
    teacher.settle()
    assert all("So clear!" in str(teacher.assignment.remarks.approved(key)) for key in keys)
    assert threading.main_thread() not in threads
