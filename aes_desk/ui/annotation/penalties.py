"""The button and keys that give an essay a zero, mark it as missing, or call its grade a penalty."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QMenu, QPushButton, QWidget

from aes_desk.ui.annotation.grade_keys import starts_a_grade
from aes_desk.ui.common.open_project import OpenProject
from aes_desk.ui.widgets.buttons import add_action, native_keys
from aes_desk.ui.widgets.text import tooltip
from aes_desk.values.scales import Scale
from aes_desk.values.score_sheet import Penalty

_ABOUT = "For something other than the writing. It is exported, but the machine learns nothing from it."
_COMMANDS = {Penalty.ZERO: "Give a zero", Penalty.MISSING: "Mark as missing", Penalty.LOWERED: "My grade is a penalty"}
_KEYS = {Penalty.ZERO: ("Z", "Ctrl+Shift+O"), Penalty.MISSING: ("M", "Ctrl+Shift+X")}
"""The letter that goes with Shift, and the keys that serve when a label of the scale begins with it."""
STATUS = {
    Penalty.ZERO: "Given a zero",
    Penalty.MISSING: "Marked as missing",
    Penalty.LOWERED: "Graded by you, as a penalty",
}


class PenaltyButton(QPushButton):
    finished = Signal()
    """An essay that was waiting for a grade needs none now."""

    def __init__(self, pane: QWidget, project: OpenProject) -> None:
        super().__init__("Penalty")
        self._project, self._grading, self._key = project, project.assignment.grading, -1
        self.setProperty("role", "quiet")
        self.setToolTip(tooltip(_ABOUT))
        self.setMenu(menu := QMenu(self))
        self.commands = {each: add_action(menu, text, partial(self.switch, each)) for each, text in _COMMANDS.items()}
        for action in self.commands.values():
            action.setCheckable(True)
        for penalty, (_, keys) in _KEYS.items():
            QShortcut(QKeySequence(keys), pane).activated.connect(partial(self.switch, penalty))

    def show_essay(self, key: int, scale: Scale) -> None:
        self._key = key
        for penalty, (letter, keys) in _KEYS.items():
            shown = keys if starts_a_grade(scale, letter) else f"Shift+{letter}"
            self.commands[penalty].setText(f"{_COMMANDS[penalty]}\t{native_keys(shown)}")
        for penalty, action in self.commands.items():
            action.setChecked(penalty is self._grading.penalty(key))
        self.commands[Penalty.LOWERED].setEnabled(any(grade is not None for grade in self._grading.grades(key)))

    def switch(self, penalty: Penalty) -> None:
        """On, or off if the essay has it."""
        self.give(None if penalty is self._grading.penalty(self._key) else penalty)

    def give(self, penalty: Penalty | None) -> None:
        key, was_graded = self._key, self._grading.is_graded(self._key)
        saying = f"{STATUS[penalty] if penalty else 'Penalty lifted'}: {self._project.name(key)}"
        self._project.save_wanted.emit()
        self._project.attempt(lambda: self._grading.penalise(key, penalty), saying)
        if not was_graded and self._grading.is_graded(key):
            self.finished.emit()
