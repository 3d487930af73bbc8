"""Starts the window, and reports any failure of our own on the main thread."""

import gc
import sys
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import QEvent, Qt, QTimer, Signal
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication, QWidget

from aes_desk import __version__
from aes_desk.support.crash_log import write_crash_log
from aes_desk.support.errors import DeskError
from aes_desk.ui.shell.window import MainWindow
from aes_desk.ui.theme import app_icon
from aes_desk.ui.widgets.dialogs import FAULT_TITLE, report_fault, tell


class CrashReporter:
    """For `sys.excepthook`."""

    def __init__(self, window: QWidget) -> None:
        self._window = window

    def __call__(self, kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        owner = QApplication.activeModalWidget() or self._window
        if isinstance(error, KeyboardInterrupt):
            self._window.close()
        elif isinstance(error, DeskError):
            tell(owner, "That did not work", str(error))
        # An error in painting comes back with every repaint.
        elif owner.windowTitle() != FAULT_TITLE:
            message = (
                f"AES Desk met an unexpected error ({kind.__name__}). Every grade that was shown as saved is safe."
            )
            report_fault(owner, message, write_crash_log(error))


# Qt calls into Python many times for one repaint, and by default each call may wait 5 ms for a busy worker.
_THREAD_SWITCH_SECONDS = 0.00005
# A garbage collection stops every thread: a full one for over 100 ms. So young ones are kept small,
# and a full one waits until the teacher turns to another program.
_COLLECTION_THRESHOLDS = (2_000, 5, 1_000_000)


class _Application(QApplication):
    file_opened = Signal(object)

    def event(self, event: QEvent) -> bool:
        # macOS sends a double-clicked project as an event, not as an argument.
        if isinstance(event, QFileOpenEvent):
            self.file_opened.emit(Path(event.file()))
        return super().event(event)


def start(project: Path | None, demo: bool) -> tuple[QApplication, MainWindow]:
    """Show the window. The project opens once the event loop runs."""
    sys.setswitchinterval(_THREAD_SWITCH_SECONDS)
    gc.set_threshold(*_COLLECTION_THRESHOLDS)
    app = _Application(sys.argv[:1])
    app.applicationStateChanged.connect(lambda state: state != Qt.ApplicationState.ApplicationActive and gc.collect())
    app.setApplicationName("AES Desk")
    app.setApplicationVersion(__version__)
    app.setDesktopFileName("aes-desk")
    app.setWindowIcon(app_icon())
    window = MainWindow()
    sys.excepthook = CrashReporter(window)
    app.file_opened.connect(window.open_project)
    window.show()
    if demo:
        QTimer.singleShot(0, window.open_sample)
    elif project:
        QTimer.singleShot(0, lambda: window.open_project(project))
    return app, window


def run(project: Path | None, demo: bool) -> int:
    app, window = start(project, demo)
    status = app.exec()
    # However the loop ended, no worker may outlive the application.
    window.close()
    return status
