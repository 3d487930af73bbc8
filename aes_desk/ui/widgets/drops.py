"""What a drop or a paste brings."""

from pathlib import Path

from PySide6.QtCore import QMimeData, Qt
from PySide6.QtGui import QDropEvent

Brought = list[Path] | str
"""Files and folders, or pasted text."""


def brought_by(data: QMimeData | None) -> Brought:
    """Empty if there is nothing to import."""
    if data is None:
        return ""
    paths = [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()]
    return paths or (data.text() if data.text().strip() else "")


def accept_copy(event: QDropEvent) -> Brought:
    """Take a drag or a drop that brings something. Never as a move, which lets the other program delete the files."""
    if origin := brought_by(event.mimeData()):
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()
    return origin
