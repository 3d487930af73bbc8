"""A text box with no Save button."""

from collections.abc import Callable

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QFocusEvent
from PySide6.QtWidgets import QPlainTextEdit


class AutosavedText(QPlainTextEdit):
    """Saves when typing pauses, when the keyboard leaves it, and on `flush`."""

    def __init__(self, name: str, hint: str, save: Callable[[str], object], pause_ms: int = 500) -> None:
        super().__init__()
        self._save = save
        self._pause = QTimer(self, singleShot=True, interval=pause_ms)
        self._pause.timeout.connect(self._store)
        self.setAccessibleName(name)
        self.setPlaceholderText(hint)
        self.setTabChangesFocus(True)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.document().setDocumentMargin(2)
        # Last, because a change of margin counts as a change of text, and would save an empty box.
        self.textChanged.connect(self._pause.start)

    def load(self, text: str) -> None:
        """Show what is stored, unless the teacher is typing."""
        # What is stored may be trimmed, and loading that would eat the space that was just typed.
        if not self._pause.isActive() and text.split() != self.toPlainText().split():
            self.setPlainText(text)
            self._pause.stop()

    def flush(self) -> None:
        if self._pause.isActive():
            self._pause.stop()
            self._store()

    def discard(self) -> None:
        """Forget the typing history, so that undo cannot bring back another essay's text."""
        self.clear()
        self._pause.stop()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self.flush()

    def _store(self) -> None:
        self._save(self.toPlainText())
