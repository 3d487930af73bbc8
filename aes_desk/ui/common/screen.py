"""The base of everything that fills the window, and the parts that such screens share."""

from collections.abc import Iterator

from PySide6.QtCore import QEvent, QObject, QSize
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
        project.changing.connect(self._miss)
        project.changed.connect(self._follow)

    def refresh(self, change: Change) -> None:
        raise NotImplementedError

    def take_keyboard(self) -> None:
        """Not a focus proxy, as one of those traps Tab inside the screen."""
        self.setFocus()

    def start_search(self) -> None:
        """Ctrl+F, on the screens that have a search box."""

    def prepare(self, size: QSize) -> Iterator[None]:
        """Do in pieces, while hidden, what would hold up the window when it is first shown."""
        self.catch_up()
        yield
        yield from self._paint_unseen(size)

    def _paint_unseen(self, size: QSize) -> Iterator[None]:
        """That lays it out, and loads its fonts and styles."""
        if not self.isVisible():
            self.resize(size)
            self.grab()
            yield

    def showEvent(self, event: QShowEvent) -> None:
        self.catch_up()

    def catch_up(self) -> None:
        change, self._missed = self._missed, Change(0)
        if change:
            self.refresh(change)

    def note(self, change: Change) -> None:
        self._miss(change)
        self._follow()

    def _miss(self, change: Change) -> None:
        self._missed |= change

    def _follow(self) -> None:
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


_TONES = {Advice.READY: "good", Advice.UNRELIABLE: "danger"}


def show_advice(note: Note, assessment: Assessment, criterion: str = "", step: str = "") -> None:
    """The next step is the title. `step` takes its place."""
    first, _, reason = assessment.sentence.partition(". ")
    title = (f"{criterion}: " if criterion else "") + (step or first)
    text = f"{assessment.caution} {reason}".strip()
    note.say(text or title, _TONES.get(assessment.advice, "info"), title if text else "")


class AdviceBanner(Banner):
    """For the criteria that fare worst."""

    def __init__(self, project: OpenProject, only_cautions: bool) -> None:
        """With `only_cautions`, it speaks only while there are unreviewed scores and a reason to doubt them."""
        super().__init__()
        self._project, self._only_cautions = project, only_cautions
        project.figures.changed.connect(self._follow)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Show:
            self.refresh()
        return super().eventFilter(watched, event)

    def _follow(self) -> None:
        if (page := self.parentWidget()) and page.isVisible():
            self.refresh()

    def refresh(self) -> None:
        figures, assignment = self._project.figures, self._project.assignment
        self.setEnabled(not figures.updating)
        if self._only_cautions and not (assignment.scores.snapshot and assignment.scores.review_queue()):
            self.say("")
        elif not figures.assessments:
            self.say(figures.problem, "danger")
        elif self._only_cautions and figures.assessments[figures.weakest].advice is Advice.READY:
            self.say("")
        else:
            weakest, criteria = figures.assessments[figures.weakest], assignment.rubric.criteria
            pairs = zip(criteria, figures.assessments, strict=True)
            alike = [one.name for one, each in pairs if each.advice is weakest.advice and not one.is_kept]
            step = "Check each score" if weakest.advice is Advice.CHECK_EACH else ""
            show_advice(
                self, weakest, ", ".join(alike) if len(alike) < sum(not one.is_kept for one in criteria) else "", step
            )
