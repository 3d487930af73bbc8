"""A short list of things to tick."""

from collections.abc import Collection, Mapping
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QListWidget, QListWidgetItem

from aes_desk.ui.widgets.text import tooltip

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
