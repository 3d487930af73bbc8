"""The usual road, from importing a class to opening it again."""

from dataclasses import replace

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from aes_desk.ui.annotation.mark_review import ClassMarksDialog
from aes_desk.ui.common.open_project import Step
from aes_desk.values.essays import KeyPoint
from aes_desk.values.marks import MarkStatus
from benchmarks.scenarios.teacher import Stage, Teacher, after, dialog

POINTS = ("It helps other people.", "It takes time from schoolwork.", "It teaches responsibility.")


def _a_new_class(teacher: Teacher) -> Stage:
    teacher.write("class.csv", ["essay"], zip(teacher.texts))
    yield from teacher.create("Class")


def previewing_an_import(teacher: Teacher) -> Stage:
    yield from teacher.preview(teacher.folder / "class.csv")


def saving_the_import(teacher: Teacher) -> Stage:
    dialog().import_button.click()
    yield lambda: teacher.assignment.essays.all()
    yield after(0.5)


def grading_during_the_analysis(teacher: Teacher) -> Stage:
    yield from teacher.give_grades()
    yield from teacher.idle()


def grading_with_live_figures(teacher: Teacher) -> Stage:
    yield from teacher.give_grades()


def marking_the_class(teacher: Teacher) -> Stage:
    yield from teacher.marked()


def the_long_essay(teacher: Teacher) -> Stage:
    step = yield from teacher.go(Step.GRADE)
    step.show_essay(min(teacher.assignment.essays.all()))
    yield from teacher.idle()
    for key in (Qt.Key.Key_Space, Qt.Key.Key_J, Qt.Key.Key_Y, Qt.Key.Key_Space):
        QTest.keyClick(step.pane.essay.view, key)
        yield after(0.2)


def scoring(teacher: Teacher) -> Stage:
    step = yield from teacher.score()
    step.results.table.sortByColumn(1, Qt.SortOrder.DescendingOrder)
    yield after(0.3)


def reviewing(teacher: Teacher) -> Stage:
    step = yield from teacher.go(Step.SCORE)
    yield after(0.5)
    step.results.review_button.click()
    for _ in range(5):
        yield after(0.3)
        QTest.keyClick(step.review.pane.essay.view, Qt.Key.Key_Return)
    yield after(0.3)


def adding_key_points(teacher: Teacher) -> Stage:
    task = teacher.assignment.setup.task
    teacher.assignment.change_setup(task=replace(task, key_points=tuple(map(KeyPoint, POINTS))))
    yield from teacher.idle()
    yield from teacher.marked()


def drafting_remarks(teacher: Teacher) -> Stage:
    step = yield from teacher.go(Step.FEEDBACK)
    yield from teacher.idle()
    step.comments.view.scrollToBottom()
    yield from teacher.idle()
    for concern in teacher.assignment.concerns.unread():
        teacher.assignment.concerns.decide(concern, MarkStatus.REJECTED)
        yield after(0.1)
    yield after(0.3)


def approving_all_remarks(teacher: Teacher) -> Stage:
    step = yield from teacher.go(Step.FEEDBACK)
    step.comments.view.selectAll()
    yield after(0.3)
    step.comments.approve_button.click()
    yield lambda: teacher.assignment.state.remarks
    yield from teacher.idle()


def accepting_all_marks(teacher: Teacher) -> Stage:
    marks = ClassMarksDialog((yield from teacher.go(Step.FEEDBACK)), teacher.project, "spelling")
    marks.open()
    yield from teacher.idle()
    marks.accept_button.click()
    yield from teacher.idle()


def undoing_and_redoing_that(teacher: Teacher) -> Stage:
    for act in (teacher.project.undo, teacher.project.redo):
        act()
        yield from teacher.idle()


def what_to_reteach(teacher: Teacher) -> Stage:
    step = yield from teacher.go(Step.FEEDBACK)
    step.tabs.setCurrentWidget(step.reteach)
    yield from teacher.idle()


def exporting(teacher: Teacher) -> Stage:
    step = yield from teacher.go(Step.EXPORT)
    yield from teacher.idle()
    yield from teacher.choose(teacher.folder / "scores.csv", step.csv_button.click)


def closing_the_project(teacher: Teacher) -> Stage:
    teacher.window.close_project()
    yield after(0.3)
    yield lambda: not (teacher.window.opening.busy() or teacher.window.home.shared.worker.busy())
    yield after(0.3)


def opening_the_project(teacher: Teacher) -> Stage:
    yield from teacher.open()
    yield lambda: teacher.project.figures.live


STAGES = (
    _a_new_class,
    previewing_an_import,
    saving_the_import,
    grading_during_the_analysis,
    grading_with_live_figures,
    marking_the_class,
    the_long_essay,
    scoring,
    reviewing,
    adding_key_points,
    drafting_remarks,
    approving_all_remarks,
    accepting_all_marks,
    undoing_and_redoing_that,
    what_to_reteach,
    exporting,
    closing_the_project,
    opening_the_project,
)
