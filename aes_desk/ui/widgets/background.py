"""Long work: keeping the window responsive during it, and showing its progress."""

from collections.abc import Callable, Iterator
from typing import Any

from PySide6.QtCore import QObject, Qt, QTimer, Signal, Slot
from PySide6.QtWidgets import QProgressBar, QWidget

from aes_desk.jobs.worker import Failure, Reply
from aes_desk.ui.widgets.buttons import button
from aes_desk.ui.widgets.dialogs import Dialog, report_fault, tell
from aes_desk.ui.widgets.layout import column, row
from aes_desk.ui.widgets.text import OneLine


class Bridge(QObject):
    """Make it on the main thread, with a parent that outlives the worker."""

    _posted = Signal(object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._posted.connect(self._run, Qt.ConnectionType.QueuedConnection)

    def post(self, call: Callable[[], object]) -> None:
        """Safe on any thread."""
        self._posted.emit(call)

    @Slot(object)
    def _run(self, call: Callable[[], object]) -> None:
        call()


class IncrementalWork(QObject):
    """Runs a generator, and lets the window answer at each `yield`."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._pieces: Iterator[None] = iter(())
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._do_a_piece)

    def start(self, pieces: Iterator[None], delay_ms: int = 1) -> None:
        """Replaces whatever was under way."""
        self._pieces = pieces
        self._timer.start(delay_ms)

    def finish(self) -> None:
        for _ in self._pieces:
            pass

    def stop(self) -> None:
        self._pieces = iter(())

    def _do_a_piece(self) -> None:
        for _ in self._pieces:
            self._timer.start(1)
            return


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


class ProgressDialog(Dialog):
    """Opens at once. Nothing can change under the work while it shows."""

    def __init__(self, parent: QWidget, title: str, cancel: Callable[[], object]) -> None:
        super().__init__(parent, title)
        self._owner = parent
        self.strip = ProgressStrip()
        self.body.addWidget(self.strip)
        self.strip.start("Starting")
        self.strip.cancelled.connect(self.reject)
        self.rejected.connect(cancel)
        self.open()

    def reply(self, done: Callable[[Any], object], failure_title: str) -> Reply:
        def succeeded(result: Any) -> None:
            self.accept()
            done(result)

        def failed(failure: Failure) -> None:
            self.accept()
            if failure.unexpected:
                report_fault(self._owner, failure.message, failure.log)
            else:
                tell(self._owner, failure_title, failure.message)

        return Reply(succeeded, failed, self.strip.report)
