"""Fields to fill in: a drop-down list that shows a guess, a checklist, and a text box with no Save button."""

from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Any

from PySide6.QtCore import QSignalBlocker, Qt, QTimer, Signal
from PySide6.QtGui import QFocusEvent, QWheelEvent
from PySide6.QtWidgets import QComboBox, QListWidget, QListWidgetItem, QPlainTextEdit, QWidget

from aes_desk.ui.widgets.layout import row
from aes_desk.ui.widgets.text import label, named, shorten, tooltip

_LABEL_WIDTH = 76
_ITEM_CHARACTERS = 70


class NoWheelBox(QComboBox):
    def wheelEvent(self, event: QWheelEvent) -> None:
        # Scrolling past must not give a grade, change a column, or change whose grade is whose.
        event.ignore()


class Picker(QWidget):
    """Shows our guess until the teacher picks something else."""

    changed = Signal()

    def __init__(self, title: str) -> None:
        super().__init__()
        self.chosen: Any = None
        self._values: list[Any] = []
        self.box = named(NoWheelBox(placeholderText="Choose…", minimumContentsLength=8), title)
        self.box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.box.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.box.currentIndexChanged.connect(self._picked)
        self.title = label(title, "muted")
        self.title.setMinimumWidth(_LABEL_WIDTH)
        self.setLayout(row(self.title, self.box, grow=self.box))

    def offer(self, options: Sequence[tuple[str, Any]], current: Any) -> None:
        """Each option is its wording and its value. With none, the picker hides."""
        self._values = [value for _, value in options]
        texts = [shorten(text, _ITEM_CHARACTERS) for text, _ in options]
        with QSignalBlocker(self.box):
            if texts != [self.box.itemText(at) for at in range(self.box.count())]:
                self.box.clear()
                self.box.addItems(texts)
            self.box.setCurrentIndex(self._values.index(current) if current in self._values else -1)
        self.setVisible(bool(options))

    def _picked(self, index: int) -> None:
        self.chosen = self._values[index]
        self.changed.emit()


_HEIGHT = 190


class Checklist(QListWidget):
    def __init__(self, name: str, texts: Mapping[Any, str], ticked: Collection[Any]) -> None:
        super().__init__()
        self._values = list(texts)
        self.setAccessibleName(name)
        self.setFixedHeight(_HEIGHT)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        for value, text in texts.items():
            item = QListWidgetItem(text, self)
            item.setToolTip(tooltip(text))
            item.setCheckState(Qt.CheckState.Checked if value in ticked else Qt.CheckState.Unchecked)

    def ticked(self) -> list[Any]:
        return [value for at, value in enumerate(self._values) if self.item(at).checkState() is Qt.CheckState.Checked]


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


def narrow_box(name: str, characters: int = 0) -> QComboBox:
    """A drop-down list that a long entry does not widen."""
    policy = QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon
    return named(QComboBox(minimumContentsLength=characters, sizeAdjustPolicy=policy), name)


def read_only_text(name: str) -> QPlainTextEdit:
    return named(QPlainTextEdit(readOnly=True, tabChangesFocus=True), name)
