from dataclasses import replace

from PySide6.QtCore import Qt
from PySide6.QtGui import QTextCharFormat
from PySide6.QtTest import QTest

from aes_desk.assignment.commenting.feedback import Remarks
from aes_desk.ui.annotation.pane import AnnotationPane, Mode
from aes_desk.values.essays import Essay
from aes_desk.values.marks import MarkKind, Remark
from aes_desk.values.rubric import Criterion
from aes_desk.values.scales import Scale
from tests.analysis.test_quotations import TASK
from tests.assignment.helpers import batch, concern
from tests.feedback.marked import ANNOTATION, CONCERN, POSITION, mark
from tests.ui.marked_class import open_marked


def decisions(teacher, key):
    return [(mark.label, mark.status) for mark in teacher.assignment.marks.kept(key)]


def drawn(essay):
    return [each.cursor.selectedText() for each in essay.view.extraSelections()]


def test_marks_are_decided_by_keyboard_and_for_the_whole_class(teacher):
    first, second, _ = open_marked(teacher)
    essay = teacher.step.pane.essay
    assert "Position · claim · evidence · no counterclaim\nSpelling, 2 times" in teacher.sees()
    assert [mark.label for mark, _ in essay.view.margin.labels()] == ["position", "claim", "evidence"]
    teacher.press("Y")
    assert "is → are\nMatch the verb." in teacher.sees() and decisions(teacher, first) == []
    assert essay.view.extraSelections()[1].format.underlineStyle() == QTextCharFormat.UnderlineStyle.WaveUnderline
    teacher.press("Y", "X")
    assert decisions(teacher, first) == [("agreement", "accepted"), ("spelling", "rejected")]
    teacher.press("Escape")
    assert drawn(essay) == ["is", "thier"]
    teacher.press("Ctrl+Z")
    assert drawn(essay) == ["is", "thier", "thier"]

    teacher.press("J", "J")
    essay.bar.menu.aboutToShow.emit()
    teacher.menu("Accept a kind for the whole class")
    teacher.settle()
    teacher.press("Return")
    assert decisions(teacher, second) == [("spelling", "accepted")] * 2
    teacher.click("Show the argument")
    assert not essay.view.margin.isVisible() and "no counterclaim" not in teacher.sees()


def test_feedback_is_a_draft_until_one_key_approves_it_and_escape_leaves_the_comment(teacher):
    key, *_ = open_marked(teacher)
    remarks = teacher.assignment.remarks
    teacher.wait(lambda: "Draft feedback" in teacher.sees())
    assert remarks.approved(key) is None
    teacher.type("cr")
    teacher.press("Escape", "R")
    assert len(remarks.approved(key)) == 4 and teacher.assignment.feedback.comment(key) == "r"
    teacher.press("R", "Shift+R")
    (_, _, words), (_, keep, _), *_ = teacher.dialog.rows
    words.setPlainText("Mine.")
    keep.click()
    words.setFocus()
    teacher.press("Return")
    assert [remark.text for remark in remarks.approved(key)][:1] == ["Mine."] and len(remarks.approved(key)) == 3


def test_a_grade_keeps_its_letter_and_the_command_gets_another_key(teacher):
    key, *_ = open_marked(teacher, criteria=[Criterion("Overall", Scale.parse("Redo,Pass"))])
    teacher.press("Ctrl+R")
    assert teacher.assignment.remarks.approved(key) and not teacher.assignment.grading.is_graded(key)


def test_one_click_counts_a_set_aside_passage(teacher):
    key, *_ = open_marked(teacher, replace(ANNOTATION, marks=(mark(MarkKind.SET_ASIDE, "task", POSITION),)))
    essay = teacher.step.pane.essay
    assert drawn(essay) == [POSITION]
    teacher.press("X", "X")
    assert decisions(teacher, key) == []
    [(_, area)] = essay.view.margin.labels()
    QTest.mouseClick(essay.view.margin, Qt.MouseButton.LeftButton, pos=area.center())
    assert decisions(teacher, key) == [("task", "rejected")] and drawn(essay) == []


def test_a_blind_pane_shows_a_concern_and_nothing_else_of_the_machines(teacher):
    key, *_ = open_marked(teacher, replace(ANNOTATION, marks=(*ANNOTATION.marks, CONCERN)))
    teacher.assignment.concerns.add([concern(teacher.assignment, key, CONCERN.start, CONCERN.end)])
    assert "it may tell of abuse" in teacher.sees() and "Draft feedback" not in teacher.sees()
    blind = AnnotationPane(teacher.project, Mode.BLIND)
    blind.setParent(teacher.window)
    blind.show_essay(key)
    essay = blind.essay
    assert "my brother" in essay.concern.text() and len(drawn(essay)) == 1
    assert essay.bar.isHidden() and essay.card.isHidden() and essay.view.margin.labels() == []
    teacher.click("Read it")
    teacher.click("Not a concern")
    assert "it may tell of abuse" not in teacher.sees() and "Draft feedback" in teacher.sees()
    blind.show_essay(key)
    assert essay.card.isHidden()


def test_an_essay_is_shown_before_its_remarks_are_drafted_and_they_are_drafted_once(teacher, monkeypatch):
    _, second, _ = open_marked(teacher)
    essay, drafted, draft = teacher.step.pane.essay, [], Remarks.draft
    teacher.wait(lambda: "Draft feedback" in teacher.sees())
    monkeypatch.setattr(Remarks, "draft", lambda *given: drafted.append(given[1]) or draft(*given))
    essay.show_essay(second)
    essay.show_essay(second)  # As a screen does on coming into view.
    assert drafted == []
    teacher.wait(lambda: bool(drafted))
    assert drafted == [second]


def test_choosing_a_quotation_shows_it_in_the_passage(teacher):
    true = "sold fish in the village"
    text = f'Her brother "{true}" each day. The text says "she never once complained about the cold."'
    teacher.open_class(batch([Essay("a", "Ann Lee", text)]), source=False)
    teacher.assignment.change_setup(task=TASK)
    essay = teacher.step.pane.essay
    teacher.wait(lambda: "1 quotation not in the passage" in teacher.sees())
    assert not essay.passage.isVisible()
    teacher.press("J")
    assert essay.passage.isVisible() and [each.cursor.selectedText() for each in essay.passage.extraSelections()] == [
        true
    ]
    teacher.press("Y")
    assert "The passage has nothing like it" in teacher.sees() and not essay.passage.extraSelections()
    teacher.press("X")
    assert not essay.passage.isVisible() and "not in the passage" not in essay.bar.toolTip()


def test_a_stored_remark_on_a_topic_that_is_no_longer_drafted_can_still_be_edited(teacher):
    key, *_ = open_marked(teacher)
    teacher.assignment.remarks.approve({key: [Remark("go-deeper", False, "Say why it matters.", ((0, 5),))]}, {})
    teacher.wait(lambda: "Say why it matters." in teacher.sees())
    teacher.press("Shift+R")
    assert teacher.dialog.rows[0][1].text() == "Next step: go deeper"
