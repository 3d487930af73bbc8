"""Choosing a scale without knowing how one is written."""

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtWidgets import QComboBox, QLineEdit, QWidget

from aes_desk.support.errors import InputError
from aes_desk.ui.widgets.layout import column, frame, row
from aes_desk.ui.widgets.text import label, named, paragraph
from aes_desk.values.scales import Scale

_STEPS = {"Whole points": "1", "Half points": "0.5"}
_OTHER_STEPS, _LABELS = "Other steps", "Labels"


class ScaleEditor(QWidget):
    changed = Signal()
    """The teacher edited it; `set_scale` is silent."""

    def __init__(self, scale: Scale | None = None) -> None:
        super().__init__()
        self.kind = named(QComboBox(), "Kind of scale")
        self.kind.addItems([*_STEPS, _OTHER_STEPS, _LABELS])
        self.low = named(QLineEdit(), "Lowest grade")
        self.high = named(QLineEdit(), "Highest grade")
        self.step = named(QLineEdit("0.25"), "Step")
        self.labels = named(QLineEdit("F, D, C, B, A"), "Labels, from low to high")
        self.labels.setPlaceholderText("From low to high: F, D, C, B, A")
        self._problem = paragraph(role="error")
        self._by = frame(row(label("by", "muted"), self.step))
        self._numbers = frame(row(label("from", "muted"), self.low, label("to", "muted"), self.high, self._by, None))
        fields = row(self.kind, self._numbers, self.labels)
        fields.setStretch(1, 1)
        fields.setStretch(2, 1)
        self.setLayout(column(fields, self._problem, spacing=4))
        for number in (self.low, self.high, self.step):
            number.setFixedWidth(52)
        self.set_scale(scale or Scale(1, 6))
        self.kind.currentIndexChanged.connect(self._edited)
        for field in (self.low, self.high, self.step, self.labels):
            field.textEdited.connect(self._edited)

    def scale(self) -> Scale | None:
        """None while what is typed is not a scale; the editor then says why."""
        try:
            return self._read()
        except InputError:
            return None

    def set_scale(self, scale: Scale) -> None:
        if scale.labels:
            kind = _LABELS
            self.labels.setText(", ".join(scale.labels))
        else:
            step = scale.format(scale.step)
            kind = next((name for name, size in _STEPS.items() if size == step), _OTHER_STEPS)
            if kind == _OTHER_STEPS:
                self.step.setText(step)
        self.low.setText(f"{scale.low:.10g}")
        self.high.setText(f"{scale.high:.10g}")
        with QSignalBlocker(self.kind):
            self.kind.setCurrentText(kind)
        self._show_fields()

    def _read(self) -> Scale:
        kind = self.kind.currentText()
        if kind == _LABELS:
            return Scale.parse(self.labels.text())
        try:
            typed = (self.low.text(), self.high.text(), _STEPS.get(kind, self.step.text()))
            low, high, step = (float(number.replace(",", ".")) for number in typed)
        except ValueError:
            raise InputError("Type a number in each box.") from None
        return Scale(low, high, step)

    def _edited(self) -> None:
        self._show_fields()
        self.changed.emit()

    def _show_fields(self) -> None:
        kind = self.kind.currentText()
        self._numbers.setVisible(kind != _LABELS)
        self._by.setVisible(kind == _OTHER_STEPS)
        self.labels.setVisible(kind == _LABELS)
        try:
            self._read()
            self._problem.hide()
        except InputError as error:
            # The rest of the message teaches the typed form, which this editor replaces.
            self._problem.setText(str(error).split(" Write it as")[0])
            self._problem.show()


def describe_scale(scale: Scale) -> str:
    if scale.labels:
        return ", ".join(scale.labels)
    steps = {1: "", 0.5: " in half points"}.get(scale.step, f" in steps of {scale.format(scale.step)}")
    return f"{scale.format(scale.low)} to {scale.format(scale.high)}{steps}"


def likely(scale: Scale, low: float, high: float) -> str:
    return scale.format(low) if low == high else f"{scale.format(low)} to {scale.format(high)}"
