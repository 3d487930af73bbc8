"""Walks every screen at 1280x720, and presses Enter in every dialog that a button or a menu leads to."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QDesktopServices
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QFileDialog, QMenu, QPlainTextEdit, QPushButton

from aes_desk.assignment.assignment import Assignment
from aes_desk.assignment.people.sections import with_roster
from aes_desk.ui.common.open_project import Step
from aes_desk.ui.widgets import dialogs
from aes_desk.ui.widgets.notices import Banner
from aes_desk.values.identity import Enrolment, Identity
from aes_desk.values.rubric import Criterion
from aes_desk.values.scales import Scale
from tests.assignment.helpers import sample_batch, snapshot
from tests.ui.teacher import click_row
from tests.ui.usability import screen_faults

LONG = "Command of the conventions of standard written English"
OPEN_WITHOUT_DOTS = ("Keyboard shortcuts", "What the figures mean", "About AES Desk")
LEAD_ELSEWHERE = ("Install the encoder", "Rescore", "From a folder")


@pytest.fixture
def crowded(teacher, monkeypatch):
    """Long names, six criteria, sections and scores, under the banner that offers the encoder."""
    monkeypatch.setattr(QDesktopServices, "openUrl", lambda url: None)
    monkeypatch.setattr(teacher, "path", teacher.folder / f"Essay 1 - {LONG}.aesdesk")
    with Assignment.create(teacher.path) as assignment:
        assignment.essays.add(sample_batch("class", 0))
        assignment.rubric.edit([(None, Criterion(f"{n} {LONG}", Scale(1, 6), 1, (LONG,) * 6)) for n in range(6)])
        keys = list(assignment.essays.all())
        for criterion in range(6):
            assignment.grading.grade(keys[0], 3, criterion)
        assignment.scores.keep(snapshot(assignment, dict.fromkeys(keys[:-2], 3)))
        roster = [Enrolment(str(n), Identity(f"Student {n:02}"), f"{LONG} {n % 2}") for n in range(1, 33)]
        assignment.start_from(with_roster(assignment.state, roster))
    teacher.window.open_project(teacher.path)
    teacher.project.choose_section(f"{LONG} 1")
    cancelled = {"exec": 0, "getExistingDirectory": "", "getOpenFileName": ("", ""), "getOpenFileNames": ([], "")}
    for name, answer in cancelled.items():
        monkeypatch.setattr(QFileDialog, name, lambda *arguments, answer=answer: answer)
    return teacher


def screens(teacher):
    """Shows each in turn."""
    for step in Step:
        teacher.go(step)
        if step is Step.ESSAYS:
            click_row(teacher.step.own.table, 0)
        yield step
        if step is Step.SCORE:
            teacher.step.start_review()
            yield "review"
    teacher.window.close_project()
    teacher.settle()
    students = teacher.window.home.page.students
    click_row(students.table, 0)
    yield "library"
    teacher.settle()
    click_row(students.table, 0, double=True)
    yield "student"


def test_every_screen_fits_1280_by_720(crowded):
    for name in screens(crowded):
        assert crowded.front is crowded.window and not list(screen_faults(crowded.window)), name


def test_the_gravest_banner_shows_and_leads_to_the_others(crowded):
    def shown():
        (banner,) = (each for each in crowded.window.findChildren(Banner) if each.isVisible())
        return banner

    crowded.go("Export")
    crowded.settle()
    step, seen = crowded.step, []
    while shown() not in seen:
        seen.append(shown())
        crowded.click("Notice")
    assert {step.incomplete, crowded.window.workspace.sections, crowded.window.encoder_offer.banner} <= set(seen)
    step.unreviewed.say("Look at this.", "warning")
    step.outcome.reply("Saved.")
    assert shown() is step.outcome
    step.caution.say("Grave news.", "danger")
    assert shown() is step.caution
    crowded.go("Feedback")
    crowded.wait(lambda: "Grave news." not in crowded.sees() and "is listed, scored and exported" in crowded.sees())


def test_feedback_comes_before_export(scored):
    assert list(Step)[-2:] == [Step.FEEDBACK, Step.EXPORT]
    scored.press("Ctrl+4")
    assert scored.window.workspace.step is Step.FEEDBACK
    with pytest.raises(AssertionError, match="no button"):
        scored.button("Save the sheets")


def openers(window):
    """By convention the name of whatever opens a dialog ends in an ellipsis."""
    menus = [
        each for each in window.findChildren(QMenu) if each.parent().isVisible() or isinstance(each.parent(), QMenu)
    ]
    found = {each.text(): each.trigger for menu in menus for each in menu.actions() if each.isEnabled()}
    found |= {b.text(): b.click for b in window.findChildren(QPushButton) if b.isVisible() and b.isEnabled()}
    found = {text.replace("&", ""): press for text, press in found.items()}
    return {text: press for text, press in found.items() if text.endswith("…") or text in OPEN_WITHOUT_DOTS}


def test_enter_presses_the_main_button_of_every_dialog(crowded):
    tried, confirmed = set(), []
    for screen in screens(crowded):
        while untried := [each for each in openers(crowded.window).items() if each[0] not in tried]:
            text, press = untried[0]
            tried.add(text)
            if text.startswith(LEAD_ELSEWHERE):
                continue
            press()
            crowded.wait(lambda: not crowded.window.home.shared.worker.busy("waited"))
            if (dialog := crowded.dialog) is None:
                continue
            if dialog.main_button.isEnabled():
                dialog.main_button.clicked.disconnect()
                dialog.main_button.clicked.connect(lambda: confirmed.append(text))  # noqa: B023
                takes_lines = isinstance(box := dialog.focusWidget(), QPlainTextEdit) and not box.isReadOnly()
                crowded.press("Ctrl+Return" if takes_lines else "Return")
                assert confirmed[-1:] == [text]
            dialog.reject()
            if isinstance(screen, Step):  # A menu's dialog may open over another step.
                crowded.go(screen)
    assert {"Delete…", "Scale and rubric…", "New assignment…", "Move…", "Archive this year…"} <= set(confirmed)


def test_in_a_box_of_several_lines_enter_is_a_new_line_and_ctrl_enter_confirms(teacher):
    dialog, box = dialogs.Dialog(teacher.window, "Write"), QPlainTextEdit()
    dialog.body.addWidget(box)
    dialog.add_button("Save", dialog.accept, "primary")
    dialog.open()
    teacher.type("a\nb")
    assert box.toPlainText() == "a\nb"
    with teacher.qtbot.waitSignal(dialog.accepted):
        teacher.press("Ctrl+Return")


def test_enter_on_a_button_that_was_tabbed_to_presses_that_one(teacher):
    done = []
    dialog = dialogs.confirm(teacher.window, "Delete?", "For good.", "Delete", lambda: done.append(True), "danger")
    QTest.keyClick(dialog, Qt.Key.Key_Tab)
    teacher.press("Return")
    assert teacher.dialog is None and not done
