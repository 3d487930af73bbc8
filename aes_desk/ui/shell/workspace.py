"""An open project: the side bar and its steps."""

from collections.abc import Callable, Iterator
from functools import cached_property, partial
from typing import cast

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtWidgets import QMenu, QStackedWidget, QToolButton, QWidget

from aes_desk.assignment.people.sections import NO_SECTION
from aes_desk.assignment.session import Change
from aes_desk.support.messages import counted
from aes_desk.ui.annotation.concerns import ConcernsDialog
from aes_desk.ui.annotation.pane import AnnotationPane, Mode
from aes_desk.ui.common.dialogs import AbsencesDialog
from aes_desk.ui.common.open_project import OpenProject, Step
from aes_desk.ui.common.screen import Screen
from aes_desk.ui.essays.step import EssaysStep
from aes_desk.ui.export.step import ExportStep
from aes_desk.ui.feedback import FeedbackStep
from aes_desk.ui.grade.step import GradeStep
from aes_desk.ui.score.settling import BlindSamplePage
from aes_desk.ui.score.step import ScoreStep
from aes_desk.ui.theme import set_icon
from aes_desk.ui.widgets.background import IncrementalWork
from aes_desk.ui.widgets.buttons import add_action, button, native_keys
from aes_desk.ui.widgets.layout import STRETCH, add_page, column, frame, row
from aes_desk.ui.widgets.notices import Banner
from aes_desk.ui.widgets.text import no_mnemonic, shorten


class SectionChooser(Banner):
    """Says when only one section is shown, and the menu of `opener`. Both hide without a roster."""

    def __init__(self, project: OpenProject, opener: QToolButton) -> None:
        super().__init__(button("Show all sections", partial(project.choose_section, ""), "quiet"), inset=True)
        self._row.setContentsMargins(10, 0, 4, 0)
        self._project, self._sections, self._opener = project, project.assignment.sections, opener
        self.menu = QMenu(opener)
        opener.setMenu(self.menu)
        opener.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        self.menu.aboutToShow.connect(self._fill)
        project.changed.connect(self.refresh)

    def refresh(self) -> None:
        chosen = self._sections.chosen
        self._opener.setVisible(bool(self._project.assignment.state.roster))
        # The side bar says so too, as a graver banner may stand in front of this one.
        self._opener.setText(no_mnemonic(f"Only\n{shorten(chosen, 9)}") if chosen else "Sections")
        set_icon(self._opener, *(("account-group", "accent") if chosen else ("account-group-outline", "muted")))
        if not chosen:
            self.say("")
            return
        absent = sum(each.is_sure for each in self._sections.not_handed_in())
        essays = counted(len(self._sections.in_view()), "essay") + (f", {absent:,} not handed in" if absent else "")
        unplaced = 0 if chosen == NO_SECTION else len(self._sections.essays.get(NO_SECTION, ()))
        rest = (
            f"Left out for having no section: {unplaced:,}."
            if unplaced
            else "Every section’s grades teach the machine."
        )
        self.say(f"Only “{chosen}” is listed, scored and exported: {essays}. {rest}")

    def _fill(self) -> None:
        self.menu.clear()
        sizes = {"": len(self._project.assignment.essays.all())} | {n: len(k) for n, k in self._sections.essays.items()}
        for name, size in sizes.items():
            text = no_mnemonic(f"{name or 'All sections'} ({size:,})")
            action = add_action(self.menu, text, partial(self._project.choose_section, name))
            action.setCheckable(True)
            action.setChecked(name == self._sections.chosen)
            action.setEnabled(size > 0 or not name)
        self.menu.addSeparator()
        absences, title = self._sections.not_handed_in(), self._project.assignment.title
        text = f"Not handed in ({len(absences):,})…"
        add_action(
            self.menu, text, lambda: AbsencesDialog(self._opener.window(), title, absences, self._project).open()
        )


_STEPS: dict[Step, tuple[type[Screen], str]] = {
    Step.ESSAYS: (EssaysStep, "file-document-multiple-outline"),
    Step.GRADE: (GradeStep, "pencil-outline"),
    Step.SCORE: (ScoreStep, "chart-box-outline"),
    Step.FEEDBACK: (FeedbackStep, "comment-text-outline"),
    Step.EXPORT: (ExportStep, "export-variant"),
}


class Workspace(QWidget):
    home_wanted = Signal()

    def __init__(self, project: OpenProject) -> None:
        super().__init__()
        self.project, self._is_blind = project, project.assignment.state.is_blind
        self._screens: dict[Step, Screen] = {}
        self._stack = QStackedWidget()
        # Blank until a step is ready, as a stack shows its first page at once.
        self._stack.addWidget(QWidget())
        self._opening, self._building = IncrementalWork(self), IncrementalWork(self)
        self.step_buttons = {step: self._step_button(number, step) for number, step in enumerate(Step, 1)}
        home = _side_button("Library", f"Close this assignment ({native_keys('Ctrl+W')})")
        sections = _side_button("Sections", "Work on one section, or see who has not handed in")
        set_icon(home, "bookshelf")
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
        if self._is_blind:
            self.step = Step.GRADE
            for step, widget in self.step_buttons.items():
                widget.setVisible(step is Step.GRADE)

    def begin(self) -> None:
        """Return to the step that was last open."""
        self._opening.start(self._open())

    def end(self) -> Callable[[], None]:
        """Returns the slow rest of closing, for any thread to do. `discard` follows that."""
        self._opening.stop()
        self._building.stop()
        return self.project.stop()

    def discard(self) -> None:
        def pieces() -> Iterator[None]:
            for screen in self._screens.values():
                screen.deleteLater()
                yield
            self.project.deleteLater()
            self.deleteLater()

        self._building.start(pieces())

    def go(self, step: str) -> Screen:
        self._opening.finish()
        self.project.save_wanted.emit()
        self._show(self.step if self._is_blind else Step(step))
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

    def show_second_marker(self) -> None:
        cast(ScoreStep, self.go(Step.SCORE)).show_second_marker()

    def start_search(self) -> None:
        (self.shown if self.step is Step.SCORE else self.go(Step.GRADE)).start_search()

    def _open(self) -> Iterator[None]:
        yield from self._build(self.step)
        yield from self._screens[self.step].prepare(self._stack.size())
        self._show(self.step)
        yield
        if not self._is_blind:
            self.project.start_analysis()
            self._prepare_steps(Change.ESSAYS)
            self.project.changed.connect(self._prepare_steps)

    def _prepare_steps(self, change: Change) -> None:
        if change & Change.ESSAYS:
            self._building.start(self._build_ahead())

    def _build_ahead(self) -> Iterator[None]:
        """Building a step and showing it in one go would hold up the window."""
        for step in sorted(Step, key=lambda step: step is not Step.GRADE):
            yield from self._build(step)
            yield from self._screens[step].prepare(self._stack.size())

    def _build(self, step: Step) -> Iterator[None]:
        """It may be left at any `yield`, and begun again."""
        make: Callable[..., Screen] = BlindSamplePage if self._is_blind else _STEPS[step][0]
        if make is GradeStep and step not in self._screens:
            make = partial(GradeStep, pane=self._pane)
            yield
        if step not in self._screens:
            self._screens[step] = make(self.project)
        yield
        add_page(self._stack, self._screens[step])
        yield
        self._screens[step].ensurePolished()
        yield

    @cached_property
    def _pane(self) -> AnnotationPane:
        """Half the work of the Grade step. Until that takes it, this owns it."""
        pane = AnnotationPane(self.project, Mode.GRADE)
        pane.setParent(self)
        return pane

    def _show(self, step: Step) -> None:
        for _ in self._build(step):
            pass
        self.step = step
        self._stack.setCurrentWidget(self._screens[step])
        self._screens[step].take_keyboard()
        for each, widget in self.step_buttons.items():
            widget.setChecked(each is step)
            set_icon(widget, _STEPS[each][1], "accent" if each is step else "muted")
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
        widget = _side_button(step.capitalize(), f"Step {number} ({native_keys(f'Ctrl+{number}')})")
        widget.setCheckable(True)
        widget.clicked.connect(lambda: self.go(step))
        return widget


def _side_button(text: str, tip: str) -> QToolButton:
    widget = QToolButton()
    widget.setText(text)
    widget.setIconSize(QSize(26, 26))
    widget.setProperty("role", "step")
    widget.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextUnderIcon)
    widget.setToolTip(tip)
    widget.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    return widget
