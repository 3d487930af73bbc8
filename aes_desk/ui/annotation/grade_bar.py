"""The controls that give a grade: a row for each criterion, one of which takes the keys."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QFrame, QLineEdit, QPushButton, QSizePolicy, QWidget

from aes_desk.support.errors import InputError
from aes_desk.ui.annotation.grade_keys import read_typed, starts_a_grade, takes_one_key
from aes_desk.ui.widgets.buttons import button
from aes_desk.ui.widgets.fields import NoWheelBox
from aes_desk.ui.widgets.layout import clear, column, restyle, row, scrolled
from aes_desk.ui.widgets.scale_editor import describe_scale
from aes_desk.ui.widgets.text import OneLine, named, no_mnemonic, paragraph, tooltip
from aes_desk.values.results import MachineScore
from aes_desk.values.rubric import Criterion
from aes_desk.values.scales import Scale

_MOST_BUTTONS, _MOST_BUTTON_CHARACTERS = 13, 44


class CriterionRow(QFrame):
    """Buttons where the levels fit, else a list; and a box that shows a grade while it is typed."""

    chosen = Signal(float)
    entered = Signal()
    touched = Signal()

    def __init__(self, criterion: Criterion, in_rubric: bool) -> None:
        super().__init__()
        self.criterion = criterion
        self._in_rubric = in_rubric
        scale = criterion.scale
        self._texts = {level: scale.format(level) for level in scale.levels}
        self.buttons: dict[float, QPushButton] = {}
        self.level_list: NoWheelBox | None = None
        self.entry = named(QLineEdit(self), f"Type the {criterion.name} grade")
        self._name = OneLine(criterion.name)
        layout = row(self._name, spacing=3 if in_rubric else 6)
        self.setLayout(layout)
        if len(self._texts) <= _MOST_BUTTONS and len("".join(self._texts.values())) <= _MOST_BUTTON_CHARACTERS:
            for place, level in enumerate(self._texts):
                self.buttons[level] = self._level_button(place, level)
                layout.addWidget(self.buttons[level], 4 + len(self._texts[level]) if scale.labels else 1)
        else:
            self.level_list = named(NoWheelBox(), f"{criterion.name} grade")
            self.level_list.setProperty("role", "small" * in_rubric)
            self.level_list.addItems(list(self._texts.values()))
            self.level_list.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            self.level_list.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
            self.level_list.activated.connect(lambda place: self.chosen.emit(scale.levels[place]))
            layout.addWidget(self.level_list, 1)
        layout.addWidget(self.entry)
        self._is_typed = not takes_one_key(scale)
        self._set_up_entry()
        self._name.setVisible(in_rubric)
        if in_rubric:
            self._lay_out_compactly()

    def show_grade(self, grade: float | None, machine: MachineScore | None) -> None:
        for level, widget in self.buttons.items():
            widget.setChecked(level == grade)
            restyle(widget, "suggested", grade is None and machine is not None and level == machine.score)
        if self.level_list is not None:
            self.level_list.setCurrentIndex(-1 if grade is None else self.level_list.findText(self._texts[grade]))
            self.level_list.setPlaceholderText(
                f"Machine score: {self._texts[machine.score]}" if machine else "Type a grade, or choose one here"
            )

    def set_active(self, active: bool) -> None:
        self.entry.setVisible(active and self._is_typed)
        if self._in_rubric:
            restyle(self, "active", active)
            self._name.setText(f"› {self.criterion.name}" if active else self.criterion.name)
            restyle(self._name, "role", "strong" if active else "")

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.touched.emit()

    def _level_button(self, place: int, level: float) -> QPushButton:
        text = self._texts[level]
        widget = button(
            no_mnemonic(text), partial(self.chosen.emit, level), "small-level" if self._in_rubric else "level"
        )
        widget.setProperty("wordy", max(map(len, self._texts.values())) > 4)
        widget.setCheckable(True)
        # The keys grade, so Tab need not stop at every level.
        widget.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        widget.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        widget.setAccessibleName(f"{self.criterion.name}: {text}")
        if self.criterion.descriptions:
            widget.setToolTip(tooltip(self.criterion.descriptions[place]))
        return widget

    def _set_up_entry(self) -> None:
        policy = self.entry.sizePolicy()
        policy.setRetainSizeWhenHidden(self._is_typed)
        self.entry.setSizePolicy(policy)
        self.entry.setProperty("role", "typed")
        self.entry.setPlaceholderText("type")
        self.entry.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.entry.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.entry.setFixedWidth(48 if self._in_rubric else 64)
        self.entry.returnPressed.connect(self.entered)

    def _lay_out_compactly(self) -> None:
        self.setProperty("role", "criterion")
        self.setContentsMargins(8, 2, 3, 2)
        self._name.setFixedWidth(112)
        self._name.setToolTip(tooltip(self.criterion.name))
        self._name.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)


_MOST_ROWS_SHOWN = 6.5


class GradeBar(QWidget):
    graded = Signal(int, float)
    activated = Signal()
    zeroed = Signal()

    def __init__(self, offers_zero: bool = False) -> None:
        """With `offers_zero`, typing 0 on a lone scale that lacks it gives the essay a zero."""
        super().__init__()
        self._offers_zero = offers_zero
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
        elif key and key.isprintable() and (entry.text() or key == "0" or starts_a_grade(self.scale, key)):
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
            is_zero = self._offers_zero and typed == "0"
            if is_zero and len(self.rows) == 1:
                self.zeroed.emit()
                return
            remedy = " For a zero on the whole essay, press Shift+Z." * is_zero
            self.problem.setText(f"“{typed}” is not a grade here. The scale is {describe_scale(scale)}.{remedy}")
            self.problem.show()
        else:
            self._choose(criterion, level)

    def _choose(self, criterion: int, level: float) -> None:
        self.activate(criterion)
        self.graded.emit(criterion, level)
