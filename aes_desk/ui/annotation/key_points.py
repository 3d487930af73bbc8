"""Under an essay: what it does with each key point, and the teacher's correction of that."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtWidgets import QFrame, QTreeWidget, QTreeWidgetItem

from aes_desk.storage.state import WHOLE_TASK
from aes_desk.text.annotation import PointFinding, PointStatus
from aes_desk.ui.annotation.grade_keys import letter_key
from aes_desk.ui.common.open_project import OpenProject
from aes_desk.ui.rubrics.key_points import KeyPointsDialog
from aes_desk.ui.theme import icon
from aes_desk.ui.widgets.buttons import button, tool_button
from aes_desk.ui.widgets.layout import column, row
from aes_desk.ui.widgets.text import OneLine, named, tooltip
from aes_desk.values.essays import KeyPoint
from aes_desk.values.marks import Mark, MarkKind

# The icon, its colour, and what the margin says beside the sentence.
_LOOKS = {
    PointStatus.MADE: ("check-circle", "good", "point {}"),
    PointStatus.UNSURE: ("help-circle-outline", "warning", "point {}?"),
    PointStatus.MISSING: ("circle-outline", "muted", ""),
    PointStatus.CONTRADICTED: ("alert-circle", "danger", "against {}?"),
}
_COMMANDS = {"M": "Made", "N": "Not made", "P": "Next point"}
_DOUBTFUL = (PointStatus.CONTRADICTED, PointStatus.UNSURE)
_ROW_HEIGHT = 21


class PointsPanel(QFrame):
    """One point is always in hand, at first a doubtful one, so that one key settles it."""

    moved = Signal()

    def __init__(self, project: OpenProject) -> None:
        super().__init__()
        self._project, self._key, self._question = project, -1, WHOLE_TASK
        self._points: list[tuple[KeyPoint, PointFinding]] = []
        self._at, self._room = 0, 0
        self.marks: dict[int, Mark] = {}
        """By each point's index, its sentence. They are only drawn, and never stored."""
        self.summary = OneLine(role="strong")
        self.list = named(QTreeWidget(columnCount=2), "Key points")
        self.list.setHeaderHidden(True)
        self.list.setRootIsDecorated(False)
        self.list.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.list.setIconSize(QSize(15, 15))
        self.list.itemClicked.connect(lambda item: self.choose(self.list.indexOfTopLevelItem(item)))
        self.commands: dict[str, Callable[[], object]] = {
            "M": lambda: self.correct(True),
            "N": lambda: self.correct(False),
            "P": lambda: self.choose(self._at + 1),
        }
        self._buttons = {letter: button("", run, "quiet") for letter, run in self.commands.items()}
        edit = tool_button("pencil-outline", "Edit the key points", self.edit)
        top = row(self.summary, *self._buttons.values(), edit, spacing=0, grow=self.summary)
        top.setContentsMargins(18, 0, 10, 0)
        self.setLayout(column(top, self.list, spacing=0))
        self.hide()

    @property
    def chosen(self) -> Mark | None:
        return self.marks.get(self._at)

    def show_points(self, key: int, findings: Sequence[PointFinding] | None, question: int = WHOLE_TASK) -> None:
        """With None it hides. There are no findings until the essay has been read."""
        assignment = self._project.assignment
        points = () if findings is None else assignment.key_points.task(question).key_points
        is_new = (key, question, len(points)) != (self._key, self._question, len(self._points))
        self._key, self._question, self._points = key, question, list(zip(points, findings or (), strict=False))
        self._at = self._next_doubtful(0, otherwise=0) if is_new else self._at
        self.marks = {
            at: Mark(MarkKind.POINT, _LOOKS[found.status][2].format(at + 1), *found.place, note=point.text)
            for at, (point, found) in enumerate(self._points)
            if found.place
        }
        made = sum(found.status is PointStatus.MADE for _, found in self._points)
        waiting = self._project.marks.failure or "Looking for the key points…"
        self.summary.setText(f"Key points: {made} of {len(points)} made" if self._points else waiting)
        for letter, each in self._buttons.items():
            each.setText(f"{_COMMANDS[letter]} ({letter_key(assignment.rubric.criteria[0].scale, letter)})")
            each.setVisible(bool(self._points))
        self._fill(len(points))
        self.setVisible(bool(points))

    def fit_into(self, height: int) -> None:
        """The list scrolls, rather than take more than this from the essay."""
        self._room = height
        self.list.setFixedHeight(_ROW_HEIGHT * min(self.list.topLevelItemCount(), max(height // _ROW_HEIGHT, 1)) + 4)

    def choose(self, at: int) -> None:
        if self._points:
            self._at = at % len(self._points)
            self.list.setCurrentIndex(self.list.model().index(self._at, 0))
            self.moved.emit()

    def choose_mark(self, mark: Mark | None) -> None:
        for at in (at for at, each in self.marks.items() if each == mark):
            self.choose(at)

    def correct(self, is_made: bool) -> None:
        if not self._points:
            return
        at, points = self._at, self._project.assignment.key_points
        text, shown = self._points[at][0].text, [found for _, found in self._points]
        saying = f"Point {at + 1} is {'made' if is_made else 'not made'}. The machine learns this for the whole class"
        if self._project.attempt(lambda: points.correct(self._key, text, is_made, self._question, shown), saying):
            self.choose(self._next_doubtful(at + 1, otherwise=at))

    def edit(self) -> None:
        KeyPointsDialog(self.window(), self._project, self._question).open()

    def _next_doubtful(self, start: int, otherwise: int) -> int:
        """One that is contradicted comes first, as its essay is flagged for it."""
        count = len(self._points)
        ahead = [(self._points[at % count][1].status, at % count) for at in range(start, start + count)]
        return next((at for wanted in _DOUBTFUL for status, at in ahead if status is wanted), otherwise)

    def _fill(self, count: int) -> None:
        """It keeps its height while it waits, so that the essay does not jump."""
        self.list.clear()
        items = [QTreeWidgetItem(self.list) for _ in range(count)]
        for number, (item, (point, found)) in enumerate(zip(items, self._points, strict=False), 1):
            item.setIcon(0, icon(*_LOOKS[found.status][:2]))
            item.setText(0, found.status.capitalize() + " (you)" * found.is_teachers)
            item.setText(1, f"{number}. {point.text}")
            item.setToolTip(1, tooltip(point.text))
            item.setSizeHint(0, QSize(0, _ROW_HEIGHT))
        self.list.setColumnWidth(0, self.fontMetrics().horizontalAdvance("Missing (you)") + 44)
        self.fit_into(self._room)
        if self._points:
            self.list.setCurrentItem(items[self._at])
