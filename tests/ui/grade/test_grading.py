from dataclasses import replace

import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QTableView

from aes_desk.assignment.people.sections import with_roster
from aes_desk.ui.annotation.essay_view import EssayView
from aes_desk.ui.common.dialogs import AbsencesDialog
from aes_desk.ui.grade.live_panel import FigureRow
from aes_desk.values.essays import Essay
from aes_desk.values.identity import Enrolment, Identity
from aes_desk.values.marks import highlight
from aes_desk.values.results import Estimate
from aes_desk.values.rubric import Criterion
from aes_desk.values.scales import Scale
from tests.assignment.helpers import batch, essays
from tests.ui.teacher import cells, click_row


@pytest.mark.parametrize(
    ("scale", "typed", "grades"),
    [
        ("1-6", "416", ["4", "1", "6"]),
        ("0-3", "03", ["0", "3"]),
        ("1-5/0.5", "3\n3.5\n4,5\n", ["3", "3.5", "4.5"]),
        ("2-12", "12\n2\n10\n", ["12", "2", "10"]),
        ("0-60", "0\n6\n60\n37\n", ["0", "6", "60", "37"]),
        ("F,D,C,B,A", "aCf", ["A", "C", "F"]),
        ("C,B-,B,B+,A", "b+\nb\nB-\n", ["B+", "B", "B-"]),
        ("Weak,Secure,Strong,Highly skilled", "st\nh\nsecure\n", ["Strong", "Highly skilled", "Secure"]),
    ],
)
def test_the_keyboard_grades_on_every_kind_of_scale(teacher, scale, typed, grades):
    scale = Scale.parse(scale)
    teacher.open_class(batch(essays(6), scale=scale), source=False)
    teacher.type(typed)
    order = teacher.assignment.grading.order()
    assert [scale.format(teacher.assignment.grading.grades(key)[0]) for key in order[: len(grades)]] == grades
    assert teacher.assignment.grading.count() == len(grades)
    assert teacher.step.pane.key == order[len(grades)]


def test_a_typed_grade_off_the_scale_is_refused_and_typing_can_be_mended(teacher):
    teacher.open_class(batch(essays(3), scale=Scale(2, 12)), source=False)
    key = teacher.step.pane.key
    teacher.type("13\n")
    assert "“13” is not a grade here. The scale is 2 to 12." in teacher.sees()
    assert teacher.assignment.grading.count() == 0
    teacher.press("9", "Escape", "1", "9", "Backspace", "1", "Return")
    assert teacher.assignment.grading.grades(key) == (11,)


def test_a_key_held_down_grades_one_essay(grading):
    view = grading.step.pane.essay.view
    for repeats in (False, True, True):
        QApplication.sendEvent(
            view, QKeyEvent(QEvent.Type.KeyPress, Qt.Key.Key_4, Qt.KeyboardModifier.NoModifier, "4", repeats)
        )
    assert grading.assignment.grading.count() == 1


def test_skip_regrade_undo_and_redo(grading):
    first, second, third = grading.assignment.grading.order()[:3]
    pane, grades = grading.step.pane, grading.assignment.grading.grades
    grading.type("s")
    grading.click("Overall: 5")
    assert (grading.assignment.grading.is_skipped(first), grades(second), pane.key) == (True, (5,), third)
    assert cells(grading.step.list.view, 1)[:3] == ["skip", "5", ""]
    grading.press("Left", "2")
    assert (grades(second), pane.key) == ((2,), second)
    grading.press("Right", "Ctrl+Z")
    assert (grades(second), pane.key) == ((5,), second)
    grading.press("Ctrl+Shift+Z")
    assert grades(second) == (2,)
    grading.press("Ctrl+Backspace")
    assert grades(second) == (None,)
    grading.menu("Grade history")
    assert cells(grading.dialog.findChild(QTableView), 2) == ["5", "2", "5", "2", "Cleared"]


def test_digits_in_a_comment_give_no_grade_and_it_stays_with_its_essay(grading):
    key = grading.step.pane.key
    grading.type("cSee paragraph 2 ")
    grading.press("Escape", "3")
    assert grading.assignment.feedback.comment(key).strip() == "See paragraph 2"
    assert grading.assignment.grading.grades(key) == (3,)
    assert grading.step.pane.comment.text.toPlainText() == ""


def test_the_comment_bank_carries_a_comment_to_another_essay(grading):
    grading.press("Ctrl+B")
    grading.type("Give an example.\n")
    grading.press("Escape", "Right", "Ctrl+B", "Return")
    assert grading.assignment.feedback.bank == ("Give an example.",)
    assert grading.step.pane.comment.text.toPlainText() == "Give an example."
    assert grading.assignment.feedback.comment(grading.assignment.grading.order()[0]) == ""


def test_a_highlight_made_by_keyboard_is_not_shifted_by_emoji(teacher):
    text = "I ❤️ cats 😀😀.\n\nDogs are loud. Fish are not."
    teacher.open_class(batch([Essay("1", "", text)]), source=False)
    teacher.press("Shift+Down", "Shift+Down", "H")
    teacher.type("Says who?\n")
    start = text.index("Dogs")
    pane = teacher.step.pane
    assert teacher.assignment.feedback.highlights(pane.key) == [
        highlight(start, start + len("Dogs are loud."), "Says who?")
    ]
    assert [each.cursor.selectedText() for each in pane.essay.view.extraSelections()] == ["Dogs are loud."]
    click_row(pane.essay.notes, 0)
    teacher.click("Remove highlight")
    assert teacher.assignment.feedback.highlights(pane.key) == []


def test_a_rubric_is_graded_criterion_by_criterion(teacher):
    criteria = [
        Criterion("Ideas", Scale(1, 4)),
        Criterion("Grammar", Scale(1, 5, 0.5)),
        Criterion("Voice", Scale.parse("C,B,A")),
    ]
    teacher.open_class(batch(essays(4)), criteria=criteria, source=False)
    first, second = teacher.assignment.grading.order()[:2]
    teacher.type("32.5\na")
    assert (teacher.assignment.grading.grades(first), teacher.step.pane.key) == ((3, 2.5, 2), second)
    teacher.press("Down", "Down", "B", "1")
    assert teacher.assignment.grading.grades(second) == (1, None, 1)
    teacher.press("Ctrl+Z", "4")
    assert teacher.assignment.grading.grades(second) == (4, None, 1)


@pytest.mark.parametrize("typed", ["", "3", "333333"])
def test_too_few_or_equal_grades_get_words_and_no_figure(grading, typed):
    grading.type(typed)
    grading.settle()
    live = grading.step.live
    assert f"{live.advice.title.text()}. {live.advice.text()}" == grading.project.figures.assessments[0].sentence
    assert live.qwk.value.text() == "–"
    grading.step.tabs.setCurrentWidget(grading.step.examples)
    assert f"QWK – · ρ – · {live.advice.title.text()}" in grading.sees()


def test_an_interval_of_no_width_is_not_shown_as_certainty(qtbot):
    qtbot.addWidget(figure := FigureRow("Agreement so far (QWK)", "second"))
    figure.show_estimate(Estimate(0, 0, 0))
    assert (figure.value.text(), figure.interval.text()) == ("0.00", "No interval")


def test_the_machines_score_is_hidden_until_the_teacher_has_graded(scored):
    scored.go("Grade")
    assert not scored.assignment.grading.is_graded(scored.step.pane.key)
    assert "Machine score" not in scored.sees()
    assert not any(button.property("suggested") for button in scored.step.pane.grade_bar.rows[0].buttons.values())
    key = scored.step.pane.key
    scored.type("3")
    scored.step.list.chosen.emit(key)
    assert f"Your grade: 3 · Machine score: {scored.assignment.scores.machine(key).score:g}" in scored.sees()


def test_an_example_of_each_level_opens_side_by_side(grading):
    first = grading.step.pane.key
    grading.type("255")
    grading.step.tabs.setCurrentWidget(grading.step.examples)
    grading.click(f"2 {grading.project.name(first)}")
    texts = [view.toPlainText() for view in grading.dialog.findChildren(EssayView)]
    assert texts == [grading.assignment.essays[key].text for key in (grading.step.pane.key, first)]
    assert "You gave 2" in grading.sees()


def test_a_grade_against_the_teachers_own_pattern_is_pointed_out(teacher):
    teacher.open_class(graded=24)
    best = max(
        teacher.assignment.grading.graded(),
        key=lambda key: (teacher.assignment.grading.grades(key), len(teacher.assignment.essays[key].text)),
    )
    teacher.assignment.grading.grade(best, 1)
    teacher.step.tabs.setCurrentWidget(teacher.step.consistency)
    teacher.settle()
    teacher.click(f"1 {teacher.project.name(best)}")
    assert teacher.step.pane.key == best


def test_spelling_is_marked_in_the_text_until_switched_off(teacher):
    teacher.open_class(batch([Essay("1", "", "😀 I like school becuase we learn a lot there.")]), source=False)
    teacher.wait_for_marks()
    assert [each.cursor.selectedText() for each in teacher.step.pane.essay.view.extraSelections()] == ["becuase"]
    teacher.click("Show the machine’s marks")
    assert teacher.step.pane.essay.view.extraSelections() == []


def test_a_zero_and_missing_by_keyboard(teacher):
    teacher.open_class(source=False)
    grading, order = teacher.assignment.grading, teacher.assignment.grading.order()
    teacher.type("0")
    teacher.press("Shift+M", "Shift+Z")
    assert [grading.off_scale(key) for key in order[:4]] == ["0", "Missing", "0", ""]
    assert cells(teacher.step.list.view, 1)[:3] == ["0", "Missing", "0"]
    teacher.press("Left")
    assert "Given a zero" in teacher.sees()
    teacher.press("Shift+Z")
    assert not grading.is_graded(order[2])


def test_students_with_no_essay_get_a_penalty_by_keyboard(teacher):
    teacher.open_class(batch(essays(2)), source=False)
    roster = [Enrolment(name, Identity(name), "Period 1") for name in ("Nia Cole", "Tom Ward")]
    teacher.assignment._session.act("Roster", with_roster(teacher.assignment.state, roster))
    AbsencesDialog(teacher.window, "Year 9", teacher.assignment.sections.not_handed_in(), teacher.project).open()
    teacher.press("Shift+M", "Shift+Z")
    assert cells(teacher.dialog.table, 2) == ["Marked as missing", "Given a zero"]
    teacher.click("Close")
    assert sorted(cells(teacher.step.list.view, 1)) == ["", "", "0", "Missing"]


def test_the_rubrics_tab_comes_with_a_second_criterion_and_leaves_with_it(grading):
    tabs, rubric = grading.step.tabs, grading.assignment.rubric

    def titles():
        return [tabs.tabText(at) for at in range(tabs.count()) if tabs.isTabVisible(at)]

    first = replace(rubric.criteria[0], descriptions=(), summary="")
    rubric.edit([(0, first), (None, replace(first, name="Style"))])
    assert titles() == ["Rubric", "Trust", "Examples", "Consistency"]
    tabs.setCurrentIndex(0)
    rubric.edit([(0, first)])
    assert titles() == ["Trust", "Examples", "Consistency"] and grading.step.live.isVisible()
