"""Stepping through some essays, one at a time."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from aes_desk.assignment.session import Change
from aes_desk.ui.annotation.pane import AnnotationPane, Mode
from aes_desk.ui.common.open_project import OpenProject
from aes_desk.ui.common.screen import Screen, remembered_splitter
from aes_desk.ui.widgets.buttons import button
from aes_desk.ui.widgets.layout import card, column, row
from aes_desk.ui.widgets.text import OneLine


class Walk(Screen):
    left = Signal()
    completed = Signal()

    def __init__(self, project: OpenProject, mode: Mode, side: QWidget) -> None:
        super().__init__(project)
        self.keys: list[int] = []
        self.pane = AnnotationPane(project, mode)
        self.position = OneLine(role="strong")
        self.back_button = button("All scores", self.left.emit, "quiet", "arrow-left")
        side_card = card(side, margin=0)
        side_card.setMinimumWidth(300)
        splitter = remembered_splitter(project, "review", (self.pane, 800), (side_card, 360))
        top = row(self.back_button, self.position, spacing=14, grow=self.position)
        self.setLayout(column(top, splitter, spacing=6, margin=10, grow=splitter))
        self.pane.finished.connect(self._advance)
        self.pane.skipped.connect(self._advance)
        self.pane.moved.connect(self._move)
        project.revisited.connect(self._revisit)

    def begin(self, keys: list[int], first: int) -> None:
        self.keys = keys
        self._visit(first)

    def take_keyboard(self) -> None:
        self.pane.take_keyboard()

    def describe(self, place: int) -> str:
        raise NotImplementedError

    def refresh(self, change: Change) -> None:
        if change & Change.ESSAYS:
            self.keys = [key for key in self.keys if key in self.assignment.essays.all()]
        if self.pane.key in self.keys:
            self.pane.refresh(change)
        else:
            self.left.emit()

    def _visit(self, key: int) -> None:
        self.pane.show_essay(key)
        self.position.setText(self.describe(self.keys.index(key)))

    def _advance(self) -> None:
        if self.pane.key == self.keys[-1]:
            self.completed.emit()
        else:
            self._move(1)

    def _move(self, step: int) -> None:
        place = self.keys.index(self.pane.key) + step
        if 0 <= place < len(self.keys):
            self._visit(self.keys[place])

    def _revisit(self, key: int) -> None:
        if self.isVisible() and key in self.keys:
            self._visit(key)
