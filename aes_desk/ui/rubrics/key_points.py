"""The editor of a task's key points."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QCheckBox, QDoubleSpinBox, QLineEdit, QPlainTextEdit, QWidget

from aes_desk.jobs.worker import Failure, Reply
from aes_desk.storage.state import WHOLE_TASK
from aes_desk.support.errors import DeskError, InputError
from aes_desk.text.key_points import listed_points, points_of
from aes_desk.text.normalise import tidy
from aes_desk.ui.common.open_project import OpenProject
from aes_desk.ui.widgets.background import ProgressStrip
from aes_desk.ui.widgets.buttons import button, tool_button
from aes_desk.ui.widgets.dialogs import Dialog
from aes_desk.ui.widgets.layout import STRETCH, clear, column, row, scrolled
from aes_desk.ui.widgets.text import label, named, paragraph
from aes_desk.values.essays import KeyPoint

_INTRO = "Say what a good answer says, one idea to a point. The machine looks for each in every essay."
_AMBIGUOUS = "There is text in the box. Add it as a list or as a model answer, or delete it."
_NONE_FOUND = "There is nothing to suggest yet. Grade more essays, stronger and weaker ones, and ask again."


class _MarksBox(QDoubleSpinBox):
    def wheelEvent(self, event: QWheelEvent) -> None:
        # Scrolling the list must not change a mark.
        event.ignore()


class PointRow(QWidget):
    def __init__(self, point: KeyPoint, was: str | None) -> None:
        super().__init__()
        self.was = was
        self.text = named(QLineEdit(point.text, cursorPosition=0), "Key point")
        self.marks = named(_MarksBox(minimum=0, maximum=max(point.marks, 100), value=point.marks), "Marks")
        self.remove_button = tool_button("close", "Remove this point", self.hide)
        self.setLayout(row(self.text, self.marks, self.remove_button, spacing=6, grow=self.text))

    @property
    def point(self) -> KeyPoint:
        return KeyPoint(self.text.text(), self.marks.value())


class KeyPointsDialog(Dialog):
    def __init__(self, parent: QWidget, project: OpenProject, question: int = WHOLE_TASK) -> None:
        project.save_wanted.emit()
        super().__init__(parent, "Key points", _INTRO, width=760)
        self._project, self._question = project, question
        task = project.assignment.key_points.task(question)
        self._rows: list[PointRow] = []
        self._lines, self._offers = column(spacing=4), column(spacing=4)
        heading = row(label("Points", "strong"), STRETCH, label("Marks", "strong"), 100)
        self._list = scrolled(column(self._offers, heading, self._lines, STRETCH, spacing=4))
        self.box = named(QPlainTextEdit(tabChangesFocus=True), "New points or a model answer")
        self.box.setPlaceholderText("Type or paste points, one on each line, or paste a model answer.")
        self.box.setFixedHeight(84)
        self.suggest_button = button("Suggest from my best-graded essays", self._suggest, "quiet", "lightbulb-outline")
        adding = row(
            button("Add as a list", partial(self._add_typed, listed_points)),
            button("Split as a model answer", lambda: self._add_typed(lambda text: points_of(tidy(text)))),
            STRETCH,
            self.suggest_button,
        )
        self._strip = ProgressStrip()
        self.sums = QCheckBox("The score is the sum of the marks of the points made")
        self.sums.setChecked(task.sums_points)
        caption = paragraph("Otherwise your grades show the machine how much the points count.", "caption")
        summing = column(self.sums, caption, spacing=2)
        self.body.addLayout(column(self.box, adding, self._strip, self._list, summing, grow=self._list))
        self.add_cancel_and("Save", lambda: self.attempt(self._save))
        self._add(task.key_points, is_stored=True)
        self._strip.cancelled.connect(self._stop_suggesting)
        self.finished.connect(self._stop_suggesting)
        self.resize(760, 620)
        self.box.setFocus()

    @property
    def rows(self) -> list[PointRow]:
        return [each for each in self._rows if not each.isHidden()]

    def _add(self, points: Iterable[KeyPoint], is_stored: bool = False) -> None:
        held = {each.point.text for each in self.rows}
        for point in (point for point in points if point.text not in held):
            self._rows.append(line := PointRow(point, point.text if is_stored else None))
            self._lines.addWidget(line)
            line.show()

    def _add_typed(self, read: Callable[[str], Sequence[KeyPoint]]) -> None:
        try:
            self._add(read(self.box.toPlainText()))
        except DeskError as error:
            self.problem.say(str(error), "danger")
        else:
            self.box.clear()
            self._show_offers(())
            self.problem.say("")

    def _suggest(self) -> None:
        self._strip.start("Reading your graded essays")
        self._project.jobs.suggest_points(self._question, Reply(self._offer, self._failed, self._strip.report))

    def _stop_suggesting(self) -> None:
        self._project.jobs.cancel("suggest_points")
        self._strip.hide()

    def _failed(self, failure: Failure) -> None:
        self._strip.hide()
        self.problem.say(failure.message, "danger")

    def _offer(self, points: Sequence[KeyPoint]) -> None:
        self._strip.hide()
        self.problem.say("" if points else _NONE_FOUND)
        self._show_offers(points)
        self._list.ensureVisible(0, 0)

    def _show_offers(self, points: Sequence[KeyPoint]) -> None:
        clear(self._offers)
        if points:
            self._offers.addWidget(
                label("From your students’ essays. Add only what is right, then reword it.", "strong")
            )
        for point in points:
            words = paragraph(point.text)
            take = button("Add", partial(self._take, point, points), "quiet", "plus")
            self._offers.addLayout(row(words, named(take, f"Add “{point.text}”"), grow=words))

    def _take(self, point: KeyPoint, offered: Sequence[KeyPoint]) -> None:
        self._add([point])
        self._show_offers([each for each in offered if each != point])

    def _save(self) -> None:
        if (typed := listed_points(self.box.toPlainText())) != points_of(self.box.toPlainText()):
            raise InputError(_AMBIGUOUS)
        self._add(typed)
        self.box.clear()
        rows = [(each.was, each.point) for each in self.rows]
        self._project.assignment.key_points.edit(rows, self.sums.isChecked(), self._question)
