"""The base of everything that fills the window."""

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QLayout, QSplitter, QWidget

from aes_desk.assignment.session import Change
from aes_desk.ui.common.open_project import OpenProject, Step
from aes_desk.ui.widgets.buttons import button
from aes_desk.ui.widgets.layout import Item, column, row
from aes_desk.ui.widgets.notices import EmptyState
from aes_desk.ui.widgets.text import OneLine


class Screen(QWidget):
    """Follows the project while it is visible, and catches up when it is next shown."""

    def __init__(self, project: OpenProject) -> None:
        super().__init__()
        self.project, self.assignment = project, project.assignment
        self._missed = ~Change(0)
        project.changed.connect(self._note)

    def refresh(self, change: Change) -> None:
        raise NotImplementedError

    def take_keyboard(self) -> None:
        """Not a focus proxy, as one of those traps Tab inside the screen."""
        self.setFocus()

    def start_search(self) -> None:
        """Ctrl+F, on the screens that have a search box."""

    def showEvent(self, event: QShowEvent) -> None:
        self.catch_up()

    def catch_up(self) -> None:
        change, self._missed = self._missed, Change(0)
        if change:
            self.refresh(change)

    def _note(self, change: Change) -> None:
        self._missed |= change
        if self.isVisible():
            self.catch_up()


def page_header(title: str, subtitle: OneLine, *buttons: Item) -> QLayout:
    words = column(OneLine(title, "title"), subtitle, spacing=2)
    return row(words, *buttons, grow=words)


def no_essays_yet(project: OpenProject, icon: str, title: str) -> EmptyState:
    add = button("Add essays", lambda: project.step_wanted.emit(Step.ESSAYS), "primary")
    return EmptyState(icon, title, "Bring in your class’s essays first.", add)


def remembered_splitter(project: OpenProject, name: str, *panes: tuple[QWidget, int]) -> QSplitter:
    """Panes with their first widths. The widest takes the spare room."""
    splitter = QSplitter()
    widths = [width for _, width in panes]
    for pane, _ in panes:
        splitter.addWidget(pane)
    splitter.setStretchFactor(widths.index(max(widths)), 1)
    splitter.setSizes(widths)
    splitter.restoreState(project.preferences.layout(name))
    splitter.setChildrenCollapsible(False)
    splitter.setHandleWidth(10)
    splitter.splitterMoved.connect(lambda: project.preferences.set_layout(name, splitter.saveState()))
    return splitter
