"""Work that the teacher waits for."""

from collections.abc import Callable
from typing import Any

from PySide6.QtWidgets import QWidget

from aes_desk.jobs.worker import Failure, Reply
from aes_desk.ui.widgets.dialogs import Dialog, report_fault, tell
from aes_desk.ui.widgets.progress import ProgressStrip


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
