from dataclasses import replace

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from aes_desk.assignment.people.sections import with_roster
from aes_desk.values.identity import Enrolment, Identity
from aes_desk.values.marks import MarkKind
from tests.analysis.test_copying import STORY
from tests.assignment.helpers import sample_batch


def open_pair(teacher, padding=0):
    """The last two essays share a passage, with one word changed, and are in different sections."""
    plain = sample_batch("class", 8)
    endings = (STORY, STORY.replace("flour", "dust"))
    pair = [
        replace(essay, text=essay.text + f"\n\nNote {essay.id}." * padding + f"\n\n{end}.")
        for essay, end in zip(plain.essays[8:], endings, strict=False)
    ]
    teacher.open_class(replace(plain, essays=(*plain.essays[:8], *pair)), source=False)
    essays = teacher.assignment.essays.all()
    students = [Enrolment(e.id, Identity(e.name, (e.id,)), f"Period {key % 2 + 1}") for key, e in essays.items()]
    teacher.assignment.start_from(with_roster(teacher.assignment.state, students))
    key, other = list(essays)[8:]
    teacher.project.choose_section(f"Period {key % 2 + 1}")
    return key, other


def marked(dialog):
    return [[each.cursor.selectedText() for each in view.extraSelections()] for view in dialog.views]


def test_the_pane_marks_a_shared_passage_and_opens_the_pair_across_sections(teacher):
    key, other = open_pair(teacher)
    teacher.step.show_essay(key)
    teacher.wait_for_marks()
    view = teacher.step.pane.essay.view
    assert STORY in [each.cursor.selectedText() for each in view.extraSelections()]
    view.scroll_to(view.text.index(STORY))
    [area] = [area for mark, area in view.margin.labels() if mark.kind is MarkKind.SHARED]
    QTest.mouseClick(view.margin, Qt.MouseButton.LeftButton, pos=area.center())
    assert marked(teacher.dialog) == [STORY.split(" flour ")] * 2
    assert all(words in teacher.sees() for words in (teacher.project.name(other), "Period 1", "Period 2"))
    assert "cop" not in teacher.sees().lower()
    teacher.press("Escape")

    teacher.assignment.essays.delete([other])
    teacher.menu("Compare shared passages")
    assert teacher.dialog is None


def test_a_shared_score_is_held_for_review_and_why_opens_the_pair(teacher):
    key, _ = open_pair(teacher)
    teacher.score()
    teacher.click("Review")
    assert "Flag: shared-text" in teacher.sees() and not teacher.assignment.scores.row(key).reviewed
    teacher.click("Compare the two essays")
    teacher.wait(lambda: marked(teacher.dialog) == [STORY.split(" flour ")] * 2)


def test_marks_that_come_later_leave_a_long_pair_where_the_teacher_has_scrolled(teacher):
    key, _ = open_pair(teacher, padding=600)
    teacher.step.show_essay(key)
    teacher.wait_for_marks()
    teacher.menu("Compare shared passages")
    bars = [view.verticalScrollBar() for view in teacher.dialog.views]
    assert marked(teacher.dialog) == [STORY.split(" flour ")] * 2
    for bar in bars:
        bar.setValue(0)
    teacher.project.marked.emit(key)
    assert [bar.value() for bar in bars] == [0, 0]
