"""Turning key presses into a level of a scale, and showing which keys serve."""

from collections.abc import Sequence

from PySide6.QtWidgets import QWidget

from aes_desk.ui.widgets.buttons import native_keys
from aes_desk.ui.widgets.layout import clear, row, scrolled
from aes_desk.ui.widgets.text import label
from aes_desk.values.scales import Scale


def takes_one_key(scale: Scale) -> bool:
    """Otherwise every grade ends with Enter: were "3" to act at once, the rest of "3.5" would grade the next essay."""
    return len(scale.levels) <= 36 and all(len(scale.format(level)) == 1 for level in scale.levels)


def starts_a_grade(scale: Scale, key: str) -> bool:
    if scale.labels:
        return any(label.casefold().startswith(key.casefold()) for label in scale.labels)
    return key.isdecimal() or key in ".,-"


def read_typed(scale: Scale, typed: str) -> float:
    """A number, a label, or enough of a label to tell it from the others. Raises `InputError`."""
    begun = [label for label in scale.labels if label.casefold().startswith(typed.strip().casefold())]
    return scale.read(begun[0] if len(begun) == 1 else typed)


LETTER_KEYS = {
    "S": "Ctrl+K",
    "C": "Ctrl+E",
    "H": "Ctrl+L",
    "J": "Ctrl+J",
    "K": "Ctrl+Shift+J",
    "Y": "Ctrl+]",
    "X": "Ctrl+[",
    "R": "Ctrl+R",
    "M": "Ctrl+Shift+M",
    "N": "Ctrl+Shift+N",
    "P": "Ctrl+Shift+P",
}
"""For each command's letter, the keys that serve when a label of the scale begins with that letter."""


class KeyHints(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._hints: Sequence[tuple[str, str]] = ()
        self._row = row(spacing=4)
        # In a narrow window the last hints are cut off, instead of all being squeezed.
        self.setLayout(row(scrolled(self._row)))
        self.setFixedHeight(20)

    def show_for(self, scale: Scale, in_rubric: bool, moves: Sequence[tuple[str, str]] = ()) -> None:
        """`moves` take the place of the keys that work in an essay."""
        low, high = scale.format(scale.low), scale.format(scale.high)
        levels = "First letters" if scale.labels and not takes_one_key(scale) else f"{low}–{high}"
        comment, highlight = (letter_key(scale, letter) for letter in "CH")
        hints = [
            (levels if takes_one_key(scale) else f"{levels}, Enter", "grade"),
            *([("↑ ↓", "criterion")] if in_rubric else []),
            ("← →", "essay"),
            (comment, "comment"),
            *([] if in_rubric else [(highlight, "highlight")]),
            (native_keys("Ctrl+Z"), "undo"),
        ]
        hints = [hints[0], *moves, hints[-1]] if moves else hints
        if hints == self._hints:
            return
        self._hints = hints
        clear(self._row)
        for keys, meaning in hints:
            self._row.addWidget(label(keys, "key"))
            self._row.addWidget(label(meaning, "caption"))
            self._row.addSpacing(5)
        self._row.addStretch()


def letter_key(scale: Scale, letter: str) -> str:
    return native_keys(LETTER_KEYS[letter]) if starts_a_grade(scale, letter) else letter
