"""Work that must be done on the main thread, and would hold up the keyboard if it were done in one go."""

from collections.abc import Iterator

from PySide6.QtCore import QObject, QTimer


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
