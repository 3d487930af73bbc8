"""Progress of long work, with Cancel."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QProgressBar, QWidget

from aes_desk.ui.widgets.buttons import button
from aes_desk.ui.widgets.layout import column, row
from aes_desk.ui.widgets.text import OneLine


class ProgressStrip(QWidget):
    """Hidden until `start`."""

    cancelled = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._stage = OneLine(role="muted")
        self._bar = QProgressBar(textVisible=False)
        self._bar.setAccessibleName("Progress")
        self.cancel_button = button("Cancel", self.cancelled.emit)
        meter = column(self._stage, self._bar, spacing=4)
        self.setLayout(row(meter, self.cancel_button, spacing=14, grow=meter))
        self.hide()

    def start(self, stage: str) -> None:
        self.report(stage, 0, 0)
        self.show()

    def report(self, stage: str, done: int, total: int) -> None:
        self._stage.setText(f"{stage[:1].upper()}{stage[1:]}…")
        self._bar.setRange(0, total if total > 1 else 0)
        self._bar.setValue(done)
