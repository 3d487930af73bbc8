"""An open project: the side bar and its steps."""

from collections.abc import Iterator
from typing import cast

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtWidgets import QStackedWidget, QToolButton, QWidget

from aes_desk.ui.annotation.marks.concern import ConcernsDialog
from aes_desk.ui.common.open_project import OpenProject, Step
from aes_desk.ui.common.screen import Screen
from aes_desk.ui.essays.step import EssaysStep
from aes_desk.ui.export.step import ExportStep
from aes_desk.ui.feedback.step import FeedbackStep
from aes_desk.ui.grade.step import GradeStep
from aes_desk.ui.score.step import ScoreStep
from aes_desk.ui.shell.section_chooser import SectionChooser
from aes_desk.ui.theme.icons import set_icon
from aes_desk.ui.widgets.incremental import IncrementalWork
from aes_desk.ui.widgets.layout import STRETCH, column, frame, row
from aes_desk.ui.widgets.menus import native_keys

_STEPS: dict[Step, tuple[type[Screen], str]] = {
    Step.ESSAYS: (EssaysStep, "file-document-multiple-outline"),
    Step.GRADE: (GradeStep, "pencil-outline"),
    Step.SCORE: (ScoreStep, "chart-box-outline"),
    Step.EXPORT: (ExportStep, "export-variant"),
    Step.FEEDBACK: (FeedbackStep, "comment-text-outline"),
}


class Workspace(QWidget):
    home_wanted = Signal()

    def __init__(self, project: OpenProject) -> None:
        super().__init__()
        self.project = project
        self._screens: dict[Step, Screen] = {}
        self._stack = QStackedWidget()
        # Blank until a step is ready, as a stack shows its first page at once.
        self._stack.addWidget(QWidget())
        self._opening = IncrementalWork(self)
        self.step_buttons = {step: self._step_button(number, step) for number, step in enumerate(Step, 1)}
        home = _side_button("Library", f"Close this assignment ({native_keys('Ctrl+W')})")
        sections = _side_button("Sections", "Work on one section, or see who has not handed in")
        set_icon(home, "bookshelf")
        set_icon(sections, "account-group-outline")
        home.clicked.connect(self.home_wanted)
        self.sections = SectionChooser(project, sections)
        self._concerns = _side_button("Concerns", "Passages that may tell of a child who needs help")
        self._concerns.clicked.connect(lambda: ConcernsDialog(self, project).open())
        buttons = column(4, *self.step_buttons.values(), STRETCH, self._concerns, sections, home, spacing=6, margin=7)
        steps = column(self.sections, self._stack, spacing=0, grow=self._stack)
        self.setLayout(row(frame(buttons, "sidebar"), steps, spacing=0, grow=steps))
        self.sections.refresh()
        self._show_concerns()
        project.changed.connect(self._show_concerns)
        project.step_wanted.connect(self.go)
        project.review_wanted.connect(self._review)
        self.step = next((step for step in Step if step == project.assignment.place.step), Step.ESSAYS)

    def begin(self) -> None:
        """Return to the step that was last open."""
        self._opening.start(self._open())

    def end(self) -> None:
        self._opening.stop()
        self.project.close()

    def go(self, step: str) -> Screen:
        self._opening.finish()
        self.project.settling.emit()
        self._show(Step(step))
        return self.shown

    @property
    def shown(self) -> Screen:
        self._opening.finish()
        return self._screens[self.step]

    def essays(self) -> EssaysStep:
        return cast(EssaysStep, self.go(Step.ESSAYS))

    def show_essay(self, key: int) -> None:
        if key in self.project.assignment.essays.all():
            cast(GradeStep, self.go(Step.GRADE)).show_essay(key)

    def start_search(self) -> None:
        (self.shown if self.step is Step.SCORE else self.go(Step.GRADE)).start_search()

    def _open(self) -> Iterator[None]:
        yield from self._prepare(self.step)
        self._show(self.step)
        yield
        # The other steps are built when first visited; this one is too large to build while the analysis runs.
        yield from self._prepare(Step.GRADE)
        self.project.start_analysis()

    def _prepare(self, step: Step) -> Iterator[None]:
        if step not in self._screens:
            screen = self._screens[step] = _STEPS[step][0](self.project)
            yield
            self._stack.addWidget(screen)
            screen.ensurePolished()
            yield
            screen.catch_up()
            yield

    def _show(self, step: Step) -> None:
        for _ in self._prepare(step):
            pass
        self.step = step
        self._stack.setCurrentWidget(self._screens[step])
        self._screens[step].take_keyboard()
        for each, button in self.step_buttons.items():
            button.setChecked(each is step)
            set_icon(button, _STEPS[each][1], "accent" if each is step else "muted")
        self.project.remember(step=step.value)

    def _show_concerns(self) -> None:
        concerns = self.project.assignment.concerns
        unread = len(concerns.unread())
        self._concerns.setVisible(bool(concerns.all()))
        self._concerns.setText(f"Concerns\n{unread:,} unread" if unread else "Concerns")
        set_icon(self._concerns, *(("alert-octagon", "danger") if unread else ("alert-octagon-outline", "muted")))

    def _review(self) -> None:
        cast(ScoreStep, self.go(Step.SCORE)).start_review()

    def _step_button(self, number: int, step: Step) -> QToolButton:
        button = _side_button(step.capitalize(), f"Step {number} ({native_keys(f'Ctrl+{number}')})")
        button.setCheckable(True)
        button.clicked.connect(lambda: self.go(step))
        return button


def _side_button(text: str, tip: str) -> QToolButton:
    button = QToolButton()
    button.setText(text)
    button.setIconSize(QSize(26, 26))
    button.setProperty("role", "step")
    button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextUnderIcon)
    button.setToolTip(tip)
    button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    return button
