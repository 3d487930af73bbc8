"""The base of everything that fills the window, and the parts that such screens share."""

from dataclasses import replace

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QLayout, QSplitter, QWidget

from aes_desk.assignment.session import Change
from aes_desk.ui.common.open_project import OpenProject, Step
from aes_desk.ui.widgets.buttons import button
from aes_desk.ui.widgets.layout import Item, column, row
from aes_desk.ui.widgets.notices import Banner, EmptyState, Note
from aes_desk.ui.widgets.text import OneLine
from aes_desk.values.results import Advice, Assessment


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


_STYLES = {
    Advice.NEEDS_GRADES: ("Grade a few essays", "info"),
    Advice.KEEP_GRADING: ("Keep grading", "info"),
    Advice.READY: ("Ready to score", "good"),
    Advice.UNRELIABLE: ("Do not rely on the scores", "danger"),
}


def show_advice(banner: Note, assessment: Assessment, criterion: str = "", note: str = "") -> None:
    title, tone = _STYLES[assessment.advice]
    about = f"{criterion}: " if criterion else ""
    banner.say(assessment.sentence.removeprefix(f"{title}. "), tone, about + title + note)


class AdviceBanner(Banner):
    """For the criteria that fare worst."""

    def __init__(self, project: OpenProject, only_cautions: bool) -> None:
        """With `only_cautions`, it speaks only when there are machine scores and a reason to doubt them."""
        super().__init__()
        self._project, self._only_cautions = project, only_cautions
        project.figures.changed.connect(self.refresh)

    def refresh(self) -> None:
        figures, assignment = self._project.figures, self._project.assignment
        self.setEnabled(not figures.updating)
        if self._only_cautions and assignment.scores.snapshot is None:
            self.say("")
        elif not figures.assessments:
            self.say(figures.problem, "danger")
        else:
            weakest, criteria = figures.assessments[figures.weakest], assignment.rubric.criteria
            is_ready = weakest.advice is Advice.READY
            alike = [
                one.name
                for one, each in zip(criteria, figures.assessments, strict=True)
                if each.advice is weakest.advice
            ]
            criterion = ", ".join(alike) if len(alike) < len(criteria) else ""
            if is_ready and self._only_cautions and not weakest.caution:
                self.say("")
            else:
                cautioned = replace(weakest, sentence=f"{weakest.sentence} {weakest.caution}".strip())
                show_advice(self, cautioned, criterion, " (updating…)" if figures.updating else "")
