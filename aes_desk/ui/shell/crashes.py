"""What happens when our own code fails on the main thread."""

from types import TracebackType

from PySide6.QtWidgets import QApplication, QWidget

from aes_desk.support.crash_log import write_crash_log
from aes_desk.support.errors import DeskError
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
