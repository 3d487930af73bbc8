"""Long work: keeping the window responsive during it, and showing its progress."""

import time
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any

from PySide6.QtCore import QObject, Qt, QTimer, Signal, Slot
from PySide6.QtWidgets import QProgressBar, QWidget

from aes_desk.jobs.serving import throttled
from aes_desk.jobs.worker import Failure, Reply, T
from aes_desk.support.messages import Cancelled, Progress
from aes_desk.ui.widgets.buttons import button
from aes_desk.ui.widgets.dialogs import Dialog, report_fault, tell
from aes_desk.ui.widgets.layout import column, row
from aes_desk.ui.widgets.text import OneLine

_FIRST_PAINT_SECONDS = 0.08


def let_window_paint() -> None:
    """For a thread that starts as a page opens. Beside a busy thread, a first paint takes several times as long."""
    time.sleep(_FIRST_PAINT_SECONDS)


class Bridge(QObject):
    """Make it on the main thread, with a parent that outlives the worker. The window answers between any two calls."""

    _posted = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._calls: deque[Callable[[], object]] = deque()
        self._is_held = False
        self._timer = QTimer(self, singleShot=True, interval=0)
        self._timer.timeout.connect(self._run_one)
        self._posted.connect(self._go_on, Qt.ConnectionType.QueuedConnection)

    def post(self, call: Callable[[], object]) -> None:
        """Safe on any thread."""
        self._calls.append(call)
        self._posted.emit()

    def hold(self, is_held: bool) -> None:
        """Held calls wait, in their order."""
        self._is_held = is_held
        self._go_on()

    @Slot()
    def _go_on(self) -> None:
        if self._calls and not self._timer.isActive():
            self._timer.start()

    def _run_one(self) -> None:
        if self._calls and not self._is_held:
            call = self._calls.popleft()
            self._go_on()
            call()


class BackgroundCall(QObject):
    """Work on a project's file, on a thread. Unlike a `Worker`'s it is never dropped, and it can be waited for."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._bridge = Bridge(self)
        self._running: tuple[ThreadPoolExecutor, Future[Any], Callable[[Future[Any]], object]] | None = None

    def start(self, work: Callable[[], T], then: Callable[[Future[T]], object]) -> None:
        """`then` runs once, on the main thread. Any earlier work is finished first."""
        self.finish()
        thread = ThreadPoolExecutor(1, thread_name_prefix="aes-desk-file")
        self._running = running = thread, thread.submit(work), then
        running[1].add_done_callback(
            lambda _: self._bridge.post(lambda: self._end() if self._running is running else None)
        )

    def busy(self) -> bool:
        return self._running is not None

    def finish(self) -> None:
        """Wait for the work, and for any that follows from it."""
        while self._running:
            self._end()

    def _end(self) -> None:
        assert self._running
        (thread, future, then), self._running = self._running, None
        thread.shutdown()
        then(future)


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


class SavingDialog(ProgressDialog):
    """Stays until the work ends. Work that calls `progress` can be cancelled, and stops at its next call."""

    def __init__(self, parent: QWidget, title: str) -> None:
        super().__init__(parent, title, lambda: None)
        self._bridge, self._is_cancelled = Bridge(self), False
        self.strip.report("Saving", 0, 0)
        self.strip.cancel_button.setEnabled(False)
        self._post: Progress = throttled(lambda *news: self._bridge.post(lambda: self._report(*news)))

    def progress(self, stage: str, done: int, total: int) -> None:
        """For the working thread."""
        if self._is_cancelled:
            raise Cancelled
        self._post(stage, done, total)

    def reject(self) -> None:
        self._is_cancelled = True

    def _report(self, stage: str, done: int, total: int) -> None:
        self.strip.cancel_button.setEnabled(True)
        self.strip.report(stage, done, total)
