"""Grading short answers one question at a time, with those that say the same thing together."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QAbstractItemView, QHeaderView

from aes_desk.assignment.commenting.marks import decided
from aes_desk.assignment.quiz import AnswerGroup, Groups, find_groups, findings_on
from aes_desk.assignment.session import Change
from aes_desk.jobs.worker import Reply
from aes_desk.storage.state import Cell, Grade, in_use
from aes_desk.support.messages import counted
from aes_desk.text.annotation import Annotation
from aes_desk.ui.annotation.grade_bar import GradeBar
from aes_desk.ui.annotation.grade_keys import KeyHints, letter_key
from aes_desk.ui.annotation.key_points import PointsPanel
from aes_desk.ui.common.open_project import OpenProject
from aes_desk.ui.rubrics.key_points import KeyPointsDialog
from aes_desk.ui.widgets.buttons import button, tool_button
from aes_desk.ui.widgets.fields import Picker
from aes_desk.ui.widgets.layout import card, column, row, rule
from aes_desk.ui.widgets.tables import Index, TextTable, table_view
from aes_desk.ui.widgets.text import OneLine, paragraph, shorten, tooltip

_Key, _Modifier = Qt.Key, Qt.KeyboardModifier
_LONGEST_QUESTION, _POINTS_HEIGHT = 320, 110
_HINTS = (("← →", "group"), ("↑ ↓", "answer"), ("PgUp PgDn", "question"))


class _Members(TextTable):
    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        """Whole, however long."""
        return self.cell(index.row(), index.column()) if role == Qt.ItemDataRole.DisplayRole else None


class AnswerGrading(QObject):
    """`list` has a question's groups, and `pane` the answers of one."""

    student_wanted = Signal(object)
    """With the key of the essay to show whole, or None."""
    moved = Signal()

    def __init__(self, parent: QObject, project: OpenProject) -> None:
        super().__init__(parent)
        self._project, self._assignment = project, project.assignment
        self.criterion = self._assignment.place.criterion
        self.groups: list[AnswerGroup] = []
        self._found: list[Groups] = []
        self._answers: Mapping[int, str] = {}
        self._grades: Mapping[Cell, Grade] = {}
        self._apart: dict[int, set[int]] = {}
        self._seen: set[str] = set()
        self._at, self._is_filling = 0, False
        self._build_list()
        self._build_pane()
        for watched in (self.view, self.members):
            watched.installEventFilter(self)
            watched.setProperty("role", "bare")
            watched.horizontalHeader().hide()

    def _build_list(self) -> None:
        self.question, self.count = Picker("Question"), OneLine(role="heading")
        self.question.title.hide()
        self.question.box.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._rows = TextTable(("Answer", "Students", "Grade"), [])
        self.view = table_view(self._rows, "Groups of answers", (54, 36), stretch_first=True)
        leave = button("Grade by student", lambda: self.student_wanted.emit(self.key), "quiet", "account-outline")
        top = column(self.question, self.count, spacing=6, margin=10)
        self.list = card(top, rule(), self.view, rule(), column(leave, margin=4), spacing=0, margin=0)
        self.question.changed.connect(lambda: self.show_question(self.question.chosen))
        self.view.selectionModel().currentRowChanged.connect(self._clicked)

    def _build_pane(self) -> None:
        self.asked, self.title = paragraph(role="heading"), OneLine(role="muted")
        self._members = _Members(("Student", "Answer"), [])
        self.members = table_view(self._members, "The answers in this group", (130,))
        self.members.setWordWrap(True)
        self.members.setVerticalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.members.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        self.members.verticalHeader().setMinimumSectionSize(30)
        self.verdict, self.grade_bar, self._hints = OneLine(role="strong"), GradeBar(), KeyHints()
        self.take_out_button = button("", self._take_out, "quiet", "call-split")
        self.zero_button = button("", lambda: self._grade(0, self.grade_bar.scale.low), "primary")
        self.points = PointsPanel(self._project)
        edit = tool_button("format-list-checks", "Key points…", self._edit_points)
        words = column(self.asked, self.title, spacing=3)
        heading = row(words, edit, margin=14, grow=words)
        tools = row(self.verdict, self.take_out_button, self.zero_button, grow=self.verdict)
        controls = column(tools, self.grade_bar, self._hints, spacing=6, margin=12)
        self.pane = card(
            heading, rule(), self.members, self.points, rule(), controls, spacing=0, margin=1, grow=self.members
        )
        self.grade_bar.graded.connect(self._grade)
        self.members.doubleClicked.connect(lambda: self.student_wanted.emit(self.key))
        self.members.verticalScrollBar().actionTriggered.connect(self._note_seen)
        self.members.selectionModel().currentRowChanged.connect(self.moved)
        self.moved.connect(self._show_points)
        self._project.marked.connect(self._marked)
        self.points.fit_into(_POINTS_HEIGHT)

    @property
    def group(self) -> AnswerGroup | None:
        return self.groups[self._at] if self.groups else None

    @property
    def key(self) -> int | None:
        """Whose answer is selected."""
        return self.group.keys[max(self.members.currentIndex().row(), 0)] if self.group else None

    def refresh(self, change: Change) -> None:
        state = self._assignment.state
        if change & (Change.ESSAYS | Change.SETUP | Change.RUBRIC):
            self.criterion, self._found = min(self.criterion, len(in_use(state.criteria)) - 1), []
            key, self.groups = self.key, []
            reply = Reply(partial(self._arrived, key), lambda failure: self.title.setText(failure.message))
            self._project.files.submit("groups", partial(find_groups, state), reply)
        # An undo may have changed the grades of another question.
        changed = [cell for cell, _ in state.grades.items() ^ self._grades.items()] if self._found else []
        self._grades, criteria = state.grades, list(in_use(state.criteria))
        if changed and changed[0][1] in criteria:
            self.criterion = criteria.index(changed[0][1])
        self._fill(min(changed)[0] if changed else self.key)

    def show_question(self, criterion: int) -> None:
        self.criterion = min(max(criterion, 0), len(self._assignment.rubric.criteria) - 1)
        self._fill(None)

    def take_keyboard(self) -> None:
        self.members.setFocus()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() != QEvent.Type.KeyPress or not isinstance(event, QKeyEvent):
            return False
        if event.modifiers() & (_Modifier.ControlModifier | _Modifier.AltModifier | _Modifier.MetaModifier):
            return False
        self._note_seen()
        commands: dict[int, Callable[[], object]] = {
            _Key.Key_Left: partial(self._show, self._at - 1),
            _Key.Key_Right: partial(self._show, self._at + 1),
            _Key.Key_PageUp: partial(self.show_question, self.criterion - 1),
            _Key.Key_PageDown: partial(self.show_question, self.criterion + 1),
            _Key.Key_Space: self._turn_page,
            **{getattr(_Key, f"Key_{letter}"): run for letter, run in self.points.commands.items()},
            _Key.Key_S: self._advance,
            _Key.Key_X: self._take_out,
            _Key.Key_Delete: self._take_out,
        }
        if self.grade_bar.take_key(event):
            return True
        if event.key() in commands:
            commands[event.key()]()
        return event.key() in commands

    def _arrived(self, key: int | None, found: list[Groups]) -> None:
        self._found, self._grades = found, self._assignment.state.grades
        self._fill(key)

    def _clicked(self, index: Index) -> None:
        if not self._is_filling:
            self._show(index.row())

    def _marked(self, key: int) -> None:
        if key == self.key and self.pane.isVisible():
            self._show_points()

    def _fill(self, key: int | None) -> None:
        """With the group of this essay in the pane, or else the first that has no grade."""
        quiz, at, criteria = self._assignment.quiz, self.criterion, self._assignment.rubric.criteria
        found, among = self._found[at] if self._found else (), self._assignment.sections.in_view()
        self.groups, self._answers = quiz.groups(found, at, among, self._apart.get(at, ())), quiz.answers(at)
        self.question.offer([(each.name, index) for index, each in enumerate(criteria) if len(criteria) > 1], at)
        self.grade_bar.set_criteria(criteria[at : at + 1])
        asked = self._assignment.key_points.task(quiz.question(at)).text
        self.asked.setText(shorten(asked, _LONGEST_QUESTION) or criteria[at].name)
        self.asked.setToolTip(tooltip(asked))
        graded = sum(len(group.keys) for group in self.groups if group.grade is not None)
        listed = sum(len(group.keys) for group in self.groups)
        self.count.setText(f"{graded:,} of {listed:,} graded" if self._found else "Grouping the answers…")
        self._is_filling, place = True, self.view.verticalScrollBar().value()
        self._rows.replace(self._rows.headers, list(map(self._row, self.groups)))
        self.view.verticalScrollBar().setValue(place)
        own = (index for index, group in enumerate(self.groups) if key in group.keys)
        self._show(next(own, self._next_ungraded(-1) or 0), key)
        if self._project.figures.criterion != at:
            self._project.figures.follow(at)
            self._project.remember(criterion=at)

    def _row(self, group: AnswerGroup) -> tuple[str, str, str]:
        said = "No answer" if group.is_no_answer else self._shown(group.keys[0])
        size = f"×{len(group.keys)}" if len(group.keys) > 1 else ""
        return said, size, "" if group.grade is None else self.grade_bar.scale.format(group.grade)

    def _shown(self, key: int) -> str:
        return self._project.shown_text(key, self._answers[key]) or "(blank)"

    def _show(self, at: int, key: int | None = None) -> None:
        self._at, self._is_filling, self._seen = min(max(at, 0), max(len(self.groups) - 1, 0)), True, set()
        group, scale = self.group or AnswerGroup((), None, False), self.grade_bar.scale
        self.view.setCurrentIndex(self._rows.index(self._at, 0))
        self._is_filling = False
        self._members.replace(self._members.headers, [(self._project.name(k), self._shown(k)) for k in group.keys])
        self.members.scrollToTop()
        self.members.setCurrentIndex(self._members.index(group.keys.index(key) if key in group.keys else 0, 0))
        size = len(group.keys)
        alike = f"{size:,} answers that seem to say the same" if size > 1 else "One answer" * size
        self.title.setText(f"{counted(size, 'student')} gave no answer" if group.is_no_answer else alike)
        whose = f"Your grade for all {size:,}" if size > 1 else "Your grade"
        self.verdict.setText(whose if group.grade is None else f"{whose}: {scale.format(group.grade)}")
        self.grade_bar.show_grades([group.grade], [None])
        self.grade_bar.activate(0)
        self.take_out_button.setText(f"Take this one out ({letter_key(scale, 'X').replace('Ctrl+[', 'Del')})")
        self.take_out_button.setVisible(size > 1)
        self.zero_button.setText(f"Give {scale.format(scale.low)}")
        self.zero_button.setVisible(group.is_no_answer and group.grade is None)
        self._hints.show_for(scale, False, _HINTS[: 3 if self.question.box.count() else 2])

    def _show_points(self) -> None:
        state, marks, key = self._assignment.state, self._project.marks, self.key
        if key is not None and key in state.essays:
            marks.want(key)
            question = self._assignment.quiz.question(self.criterion)
            annotation = decided(state, key, marks.annotations.get(key, Annotation()))
            is_answered = self.group and not self.group.is_no_answer
            self.points.show_points(key, findings_on(state, annotation, question) if is_answered else None, question)

    def _note_seen(self) -> None:
        top, bottom = 0, self.members.viewport().height()
        for at, (_, answer) in enumerate(self._members.rows):
            start = self.members.rowViewportPosition(at)
            if start >= bottom:
                break
            if top < start + self.members.rowHeight(at) <= bottom + 1:
                self._seen.add(answer)

    def _turn_page(self) -> None:
        bar = self.members.verticalScrollBar()
        bar.setValue(bar.value() + round(0.85 * bar.pageStep()))

    def _grade(self, _: int, level: float) -> None:
        """No wording is graded unseen."""
        self._note_seen()
        if (group := self.group) and len(group.keys) > 1 and self._seen != {each for _, each in self._members.rows}:
            self._turn_page()
            self.grade_bar.show_grades([group.grade], [None])
            self.verdict.setText("Read these too, then grade again")
        elif group:
            saying = f"Saved: {self.grade_bar.scale.format(level)} for {counted(len(group.keys), 'answer')}"
            grade = partial(self._assignment.grading.grade_group, group.keys, level, self.criterion)
            if self._project.attempt(grade, saying) and group.grade is None:
                self._advance()
            else:
                self._show(self._at)
        self.take_keyboard()

    def _next_ungraded(self, after: int) -> int | None:
        waiting = [at for at, group in enumerate(self.groups) if group.grade is None and at != after]
        return min(waiting, key=lambda at: at < after, default=None)

    def _advance(self) -> None:
        if (following := self._next_ungraded(self._at)) is not None:
            self._show(following)
        elif self.criterion + 1 < self.question.box.count():
            self.show_question(self.criterion + 1)
            self._project.said.emit(f"On to {self.question.box.currentText()}")
        else:
            self._project.said.emit("No other answer to this question is waiting for a grade.")

    def _take_out(self) -> None:
        if (group := self.group) and (key := self.key) is not None and len(group.keys) > 1:
            self._apart.setdefault(self.criterion, set()).add(key)
            rest = [each for each in group.keys if each != key]
            self._fill(rest[min(group.keys.index(key), len(rest) - 1)])
            self._project.said.emit(f"Taken out, to be graded alone: {self._project.name(key)}")

    def _edit_points(self) -> None:
        KeyPointsDialog(self.pane, self._project, self._assignment.quiz.question(self.criterion)).open()
