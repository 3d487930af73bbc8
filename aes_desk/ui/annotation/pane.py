"""One essay, and everything the teacher can do to it."""

from collections.abc import Callable
from enum import Enum, auto
from functools import partial

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QAction, QKeyEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import QFrame, QWidget

from aes_desk.assignment.session import Change
from aes_desk.ui.annotation.comments import CommentBox
from aes_desk.ui.annotation.drafts import DraftsDialog
from aes_desk.ui.annotation.essay_view import show_task
from aes_desk.ui.annotation.grade_bar import GradeBar
from aes_desk.ui.annotation.grade_keys import LETTER_KEYS, KeyHints, letter_key
from aes_desk.ui.annotation.header import EssayHeader, NotEssayBanner
from aes_desk.ui.annotation.marked_essay import MarkedEssay
from aes_desk.ui.annotation.penalties import STATUS, PenaltyButton
from aes_desk.ui.common.dialogs import ask_to_delete
from aes_desk.ui.common.history import HistoryDialog
from aes_desk.ui.common.open_project import OpenProject
from aes_desk.ui.export.blind_sample import SendDialog
from aes_desk.ui.export.exports import Exports
from aes_desk.ui.rubrics.grid import show_rubric
from aes_desk.ui.widgets.buttons import add_action, button
from aes_desk.ui.widgets.layout import column, row, rule
from aes_desk.ui.widgets.scale_editor import likely
from aes_desk.ui.widgets.text import OneLine, tooltip
from aes_desk.values.marks import MarkStatus
from aes_desk.values.results import MachineScore
from aes_desk.values.score_sheet import Penalty


class Mode(Enum):
    GRADE = auto()
    """The machine's score shows only once the teacher has given theirs."""
    REVIEW = auto()
    BLIND = auto()
    SETTLE = auto()
    """As in review, but a grade does not move on, and Enter settles a second marker's disagreement."""


class AnnotationPane(QFrame):
    finished = Signal()
    """The essay has just got its last grade, or was accepted."""
    settled = Signal()
    skipped = Signal()
    moved = Signal(int)

    def __init__(self, project: OpenProject, mode: Mode) -> None:
        super().__init__()
        self._project, self._assignment, self._mode = project, project.assignment, mode
        self.key, self._is_review = -1, mode in (Mode.REVIEW, Mode.SETTLE)
        self.header = EssayHeader(project)
        self.not_essay_banner = NotEssayBanner(project)
        self.essay = MarkedEssay(project, is_blind=mode is Mode.BLIND)
        self.comment = CommentBox(project)
        self.verdict = OneLine(role="strong")
        self.skip_button = button("Skip", self.skipped.emit, "quiet", "debug-step-over")
        self.penalty = PenaltyButton(self, project)
        verb = "Settle" if mode is Mode.SETTLE else "Accept"
        self.accept_button = button(f"{verb} (Enter)", self.accept, "primary", "check")
        self.grade_bar = GradeBar(offers_zero=True)
        self._hints = KeyHints()
        heading = row(self.verdict, self.penalty, self.skip_button, self.accept_button, grow=self.verdict)
        controls = column(self.comment, heading, self.grade_bar, self._hints, spacing=6)
        controls.setContentsMargins(16, 10, 16, 10)
        self.setProperty("role", "card")
        parts = self.header, rule(), self.not_essay_banner, self.essay, rule(), controls
        self.setLayout(column(*parts, spacing=0, grow=self.essay))
        self.accept_button.setVisible(self._is_review)
        self.header.marks_button.setVisible(mode is not Mode.BLIND)
        self.header.argument_button.setVisible(mode is not Mode.BLIND)
        self.setMinimumWidth(490)
        self.keys = PaneKeys(self)
        for leaving in (self.finished, self.skipped, self.moved):
            leaving.connect(self.take_keyboard)
        self.grade_bar.graded.connect(self._grade)
        self.grade_bar.zeroed.connect(lambda: self.penalty.give(Penalty.ZERO))
        self.penalty.finished.connect(self.finished)
        self.penalty.menu().aboutToHide.connect(self.take_keyboard)
        self.grade_bar.activated.connect(self._show_active_criterion)
        self.not_essay_banner.button.clicked.connect(self.take_keyboard)
        self.comment.bank_closed.connect(self.take_keyboard)
        self.header.highlight_button.clicked.connect(self.essay.highlight_selection)
        self.header.drafts_button.clicked.connect(self._show_drafts)
        self.header.previous_button.clicked.connect(lambda: self.moved.emit(-1))
        self.header.next_button.clicked.connect(lambda: self.moved.emit(1))
        self._fill_menu()

    def show_essay(self, key: int) -> None:
        self.key = key
        self.refresh(Change.ESSAYS)
        self.grade_bar.activate(self._assignment.grading.next_criterion(key) or 0)

    def refresh(self, change: Change) -> None:
        self.grade_bar.set_criteria(self._assignment.rubric.criteria)
        if change & (Change.ESSAYS | Change.SETUP):
            self.essay.show_essay(self.key)
            self.not_essay_banner.show_essay(self.key)
        elif change & Change.RUBRIC:
            self.essay.show_marks_soon()
        elif change & Change.FEEDBACK:
            self.essay.show_marks()
        elif change & Change.GRADES:
            self.essay.show_remarks_soon()
        self.comment.show_comment(self.key)
        self._show_grades()

    def take_keyboard(self) -> None:
        self.essay.reader.setFocus()

    def accept(self) -> None:
        if not (self._is_review and self.accept_button.isEnabled()):
            return
        self._project.save_wanted.emit()
        if self._mode is Mode.SETTLE:
            self.settled.emit()
        elif self._project.attempt(
            lambda: self._assignment.scores.accept(self.key), f"Accepted: {self._project.name(self.key)}"
        ):
            self.finished.emit()

    def _grade(self, criterion: int, level: float) -> None:
        grading, key = self._assignment.grading, self.key
        was_graded = grading.is_graded(key)
        given = self._assignment.rubric.criteria[criterion]
        about = f"{given.name} " if len(self.grade_bar.rows) > 1 else ""
        saying = f"Saved: {about}{given.scale.format(level)} for {self._project.name(key)}"
        self._project.save_wanted.emit()
        saved = self._project.attempt(lambda: grading.grade(key, level, criterion, self._mode is Mode.BLIND), saying)
        self.take_keyboard()
        if not saved:
            self._show_grades()
        elif not was_graded and grading.is_graded(key) and self._mode is not Mode.SETTLE:
            self.finished.emit()
        elif criterion + 1 < len(self.grade_bar.rows):
            self.grade_bar.activate(criterion + 1)
        elif not was_graded:
            self.grade_bar.activate(grading.next_criterion(key) or 0)

    def _machine_scores(self) -> list[MachineScore | None]:
        criteria = range(len(self._assignment.rubric.criteria))
        if self._is_review and not self._assignment.grading.off_scale(self.key):
            return [self._assignment.scores.machine(self.key, criterion) for criterion in criteria]
        may_show = self._mode is Mode.GRADE
        return [self._assignment.scores.revealed(self.key, criterion) if may_show else None for criterion in criteria]

    def _show_grades(self) -> None:
        grades, machine = self._assignment.grading.grades(self.key), self._machine_scores()
        given = sum(grade is not None for grade in grades)
        scored = self._assignment.scores.row(self.key)
        is_typed = not self._assignment.essays[self.key].pages
        undecided = self._is_review and is_typed and given < len(grades) and (any(machine) or bool(scored.flags))
        undecided = undecided and not scored.off_scale
        if scored.off_scale or given == len(grades):
            status = STATUS[scored.penalty] if scored.penalty else "Graded by you"
        elif undecided:
            status = "Accepted by you" if scored.reviewed else "Not reviewed yet"
        elif self._assignment.grading.is_skipped(self.key):
            status = "Skipped"
        else:
            status = "Partly graded" if given else "Not graded yet"
        self.header.describe(self.key, status)
        self.grade_bar.show_grades(grades, machine)
        self.accept_button.setEnabled(undecided or self._mode is Mode.SETTLE)
        self._clear_action.setEnabled(given > 0 or bool(scored.off_scale))
        self._drafts_action.setEnabled(bool(self._assignment.revisions.drafts(self.key)))
        self._show_active_criterion()

    def _show_active_criterion(self) -> None:
        bar = self.grade_bar
        scale, in_rubric = bar.scale, len(bar.rows) > 1
        grade, machine = self._assignment.grading.grades(self.key)[bar.active], self._machine_scores()[bar.active]
        parts = [] if grade is None else [f"Your grade: {scale.format(grade)}"]
        if off_scale := self._assignment.grading.off_scale(self.key):
            parts, in_rubric = [f"Your grade: {off_scale}"], False
        elif machine:
            parts.append(
                f"Machine score: {scale.format(machine.score)}, likely {likely(scale, machine.low, machine.high)}"
            )
        name = [bar.rows[bar.active].criterion.name] if in_rubric else []
        asked = []
        if self._assignment.quiz.is_quiz:
            self.essay.show_question(question := self._assignment.quiz.question(bar.active))
            asked = list(filter(None, [self._assignment.key_points.task(question).text]))
        self.verdict.setText(" · ".join(name + (parts + asked or ["Your grade"])))
        self.verdict.setToolTip(tooltip("".join(asked)))
        on_paper = [("← →", "essay"), (letter_key(scale, "C"), "comment"), ("Space", "scroll")]
        self._hints.show_for(scale, len(bar.rows) > 1, on_paper if self.essay.pages.area.pages else ())
        self.penalty.show_essay(self.key, scale)
        self.skip_button.setText(f"Skip ({letter_key(scale, 'S')})")

    def _clear_grade(self) -> None:
        grades, active = self._assignment.grading.grades(self.key), self.grade_bar.active
        given = [index for index, grade in enumerate(grades) if grade is not None]
        criterion = active if active in given or not given else given[-1]
        self._project.attempt(lambda: self._assignment.grading.clear(self.key, criterion), "Grade cleared")
        self.grade_bar.activate(criterion)

    def _show_drafts(self) -> None:
        DraftsDialog(self, self._project, self.key, shows_machine=self._shows_machine).open()

    def _show_history(self) -> None:
        HistoryDialog(self, self._project, self.key, is_blind=not self._shows_machine)

    @property
    def _shows_machine(self) -> bool:
        return self._is_review or (self._mode is Mode.GRADE and self._assignment.grading.is_graded(self.key))

    def _fill_menu(self) -> None:
        project = self._project
        self._add("Show the task", lambda: show_task(self, project), "Ctrl+T", "text-box-outline")
        self._add(
            "Show the rubric", lambda: show_rubric(self, self._assignment.rubric.criteria), "Ctrl+U", "table-large"
        )
        self._drafts_action = self._add("Compare with the earlier draft", self._show_drafts, "Ctrl+D", "file-compare")
        self._add("Highlight the selection", self.essay.highlight_selection, LETTER_KEYS["H"], "marker")
        self._add("Write a comment", self.comment.text.setFocus, LETTER_KEYS["C"], "comment-outline")
        self._add("Comment bank…", self.comment.open_bank, "Ctrl+B", "comment-bookmark-outline")
        self.header.menu.addSeparator()
        if self._mode is not Mode.BLIND:
            self._add_mark_commands()
        self._add("Skip", self.skipped.emit, LETTER_KEYS["S"], "debug-step-over")
        self._clear_action = self._add("Clear the grade", self._clear_grade, "Ctrl+Backspace", "eraser")
        self._add("Grade history and reasons", self._show_history, "Ctrl+G", "history")
        exports = Exports(self, project)
        exports.written.connect(lambda path: project.said.emit(f"Saved “{path.name}”"))
        self._add("Save this feedback sheet…", lambda: exports.one_sheet(self.key), "", "comment-text-outline")
        if self._mode is not Mode.BLIND:
            self._add("Save the record for an appeal…", lambda: exports.record(self.key), "", "scale-balance")
            self._add("Send to a second marker…", lambda: SendDialog(self, project, self.key).open(), "", "account-eye")
        self.header.menu.addSeparator()
        self._add("Delete this essay…", lambda: ask_to_delete(self, project, [self.key]), "", "trash-can-outline")

    def _add_mark_commands(self) -> None:
        mark_review, points = self.essay.mark_review, self.essay.points
        self._add("Compare shared passages", lambda: self.essay.compare_shared(), "", "compare-horizontal")
        for text, run, letter, icon in (
            ("Next mark", lambda: mark_review.step(1), "J", "chevron-down"),
            ("Previous mark", lambda: mark_review.step(-1), "K", "chevron-up"),
            ("Accept the mark", lambda: mark_review.decide(MarkStatus.ACCEPTED), "Y", "check"),
            ("Reject the mark", lambda: mark_review.decide(MarkStatus.REJECTED), "X", "close"),
            ("Approve or withdraw the feedback", self.essay.toggle_approval, "R", "comment-check-outline"),
        ):
            self._add(text, run, LETTER_KEYS[letter], icon)
        # Their buttons are under the essay, so the menu lists only the way in.
        for letter, command in points.commands.items():
            QShortcut(QKeySequence(LETTER_KEYS[letter]), self).activated.connect(command)
        self._add("Key points…", points.edit, "", "format-list-checks")
        self.header.menu.addSeparator()

    def _add(self, text: str, run: Callable[[], object], keys: str, icon: str) -> QAction:
        action = add_action(self.header.menu, text, run, keys, icon)
        self.addAction(action)
        return action


_Key, _Modifier = Qt.Key, Qt.KeyboardModifier
_LINE, _PAGE = 0.2, 0.85


class PaneKeys(QObject):
    """The keys that work while the essay, or a list beside it, has the keyboard."""

    def __init__(self, pane: AnnotationPane) -> None:
        super().__init__(pane)
        self._pane = pane
        # The pane itself gets the keys that its buttons and boxes leave unused.
        for widget in (pane, pane.essay.view, pane.essay.pages.area):
            self.watch(widget)

    def watch(self, widget: QWidget) -> None:
        widget.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() != QEvent.Type.KeyPress or not isinstance(event, QKeyEvent):
            return False
        pane = self._pane
        if event.modifiers() & (_Modifier.ControlModifier | _Modifier.AltModifier | _Modifier.MetaModifier):
            return False
        if event.key() == _Key.Key_Escape and watched is pane.essay.view:
            pane.essay.mark_review.choose(None)
        if watched is pane:
            # Passed on by a button or a box. Its Enter may have just given a grade, and must not accept the next essay.
            if event.key() == _Key.Key_Escape or event.text().isalnum():
                pane.take_keyboard()
            if not event.text().isalnum():
                return event.key() == _Key.Key_Escape
        return pane.grade_bar.take_key(event) or self._command(
            event, in_list=watched not in (pane, pane.essay.view, pane.essay.pages.area)
        )

    def _command(self, event: QKeyEvent, in_list: bool) -> bool:
        pane, key = self._pane, event.key()
        shift = bool(event.modifiers() & _Modifier.ShiftModifier)
        forward = key in (_Key.Key_Down, _Key.Key_Right, _Key.Key_PageDown) or (key == _Key.Key_Space and not shift)
        direction = 1 if forward else -1
        if key in (_Key.Key_Left, _Key.Key_Right) and not shift:
            pane.moved.emit(direction)
        elif key in (_Key.Key_Up, _Key.Key_Down) and not in_list:
            if shift:
                pane.essay.view.select_sentence(forward)
            elif len(pane.grade_bar.rows) > 1:
                pane.grade_bar.activate(pane.grade_bar.active + direction)
            else:
                pane.essay.reader.scroll_by(direction * _LINE)
        elif key in (_Key.Key_Space, _Key.Key_PageDown, _Key.Key_PageUp):
            pane.essay.reader.scroll_by(direction * _PAGE)
        elif key in (_Key.Key_J, _Key.Key_K):
            pane.essay.mark_review.step(1 if key == _Key.Key_J else -1)
        elif event.isAutoRepeat():
            return False
        elif key in (_Key.Key_Return, _Key.Key_Enter):
            pane.take_keyboard()
            pane.accept()
        elif command := self._letters(shift).get(key):
            command()
        else:
            return False
        return True

    def _letters(self, shift: bool) -> dict[int, Callable[[], object]]:
        pane, essay = self._pane, self._pane.essay
        return {
            **{ord(letter): run for letter, run in essay.points.commands.items()},
            **({_Key.Key_Z: partial(pane.penalty.switch, Penalty.ZERO)} if shift else {}),
            **({_Key.Key_M: partial(pane.penalty.switch, Penalty.MISSING)} if shift else {}),
            _Key.Key_S: pane.skipped.emit,
            _Key.Key_C: pane.comment.text.setFocus,
            _Key.Key_H: essay.highlight_selection,
            _Key.Key_Y: essay.mark_review.accept_all
            if shift
            else partial(essay.mark_review.decide, MarkStatus.ACCEPTED),
            _Key.Key_X: partial(essay.mark_review.decide, MarkStatus.REJECTED),
            _Key.Key_R: essay.edit_remarks if shift else essay.toggle_approval,
        }
