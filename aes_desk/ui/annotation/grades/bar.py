"""A row for each criterion, one of which takes the keys."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from aes_desk.support.errors import InputError
from aes_desk.ui.annotation.grades.criterion_row import CriterionRow
from aes_desk.ui.annotation.grades.typed import read_typed, starts_a_grade, takes_one_key
from aes_desk.ui.widgets.layout import clear, column, scrolled
from aes_desk.ui.widgets.scale_editor import describe_scale
from aes_desk.ui.widgets.text import paragraph
from aes_desk.values.results import MachineScore
from aes_desk.values.rubric import Criterion
from aes_desk.values.scales import Scale

_MOST_ROWS_SHOWN = 6.5


class GradeBar(QWidget):
    graded = Signal(int, float)
    activated = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.rows: list[CriterionRow] = []
        self.active = 0
        self._rows = column(spacing=0)
        self._area = scrolled(self._rows)
        self.problem = paragraph(role="error")
        self.setLayout(column(self._area, self.problem, spacing=4))
        self.problem.hide()

    @property
    def scale(self) -> Scale:
        return self.rows[self.active].criterion.scale

    def set_criteria(self, criteria: Sequence[Criterion]) -> None:
        if list(criteria) == [each.criterion for each in self.rows]:
            return
        clear(self._rows)
        self.rows = [CriterionRow(criterion, len(criteria) > 1) for criterion in criteria]
        for index, each in enumerate(self.rows):
            each.chosen.connect(partial(self._choose, index))
            each.entered.connect(partial(self._enter, index))
            each.touched.connect(partial(self.activate, index))
            self._rows.addWidget(each)
            each.ensurePolished()
        height = max(each.sizeHint().height() for each in self.rows)
        self._area.setFixedHeight(round(height * min(len(self.rows), _MOST_ROWS_SHOWN)))
        self.activate(0)

    def show_grades(self, grades: Sequence[float | None], machine: Sequence[MachineScore | None]) -> None:
        for each, grade, score in zip(self.rows, grades, machine, strict=True):
            each.show_grade(grade, score)

    def activate(self, criterion: int) -> None:
        self.active = min(max(criterion, 0), len(self.rows) - 1)
        self.problem.hide()
        for index, each in enumerate(self.rows):
            each.entry.clear()
            each.set_active(index == self.active)
        self._area.ensureWidgetVisible(self.rows[self.active], 0, 0)
        self.activated.emit()

    def take_key(self, event: QKeyEvent) -> bool:
        """Whether the key was part of a grade."""
        entry, key = self.rows[self.active].entry, event.text()
        if entry.text() and event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._enter(self.active)
        elif entry.text() and event.key() == Qt.Key.Key_Backspace:
            entry.backspace()
        elif event.key() == Qt.Key.Key_Escape:
            self.activate(self.active)
        elif key and key.isprintable() and (entry.text() or starts_a_grade(self.scale, key)):
            # A key held down must not grade essay after essay.
            if not event.isAutoRepeat():
                self.problem.hide()
                entry.insert(key)
                if takes_one_key(self.scale):
                    self._enter(self.active)
        else:
            return False
        return True

    def _enter(self, criterion: int) -> None:
        each = self.rows[criterion]
        typed, scale = each.entry.text(), each.criterion.scale
        if not typed:
            return
        each.entry.clear()
        try:
            level = read_typed(scale, typed)
        except InputError:
            self.problem.setText(f"“{typed}” is not a grade here. The scale is {describe_scale(scale)}.")
            self.problem.show()
        else:
            self._choose(criterion, level)

    def _choose(self, criterion: int, level: float) -> None:
        self.activate(criterion)
        self.graded.emit(criterion, level)
