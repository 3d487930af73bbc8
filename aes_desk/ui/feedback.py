"""The Feedback step: the whole class's drafts to read and approve, and what to reteach."""

from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtGui import QColor, QKeyEvent
from PySide6.QtWidgets import QAbstractItemView, QLayout, QStackedLayout, QTabWidget, QWidget

from aes_desk.assignment.assignment import Assignment
from aes_desk.assignment.commenting.marks import has_concern
from aes_desk.assignment.session import Change
from aes_desk.feedback.wording import topic_title
from aes_desk.jobs.worker import Reply
from aes_desk.reports.reteach import CAVEAT, NeedLine, Reteaching, ReteachPages, reteach_pages, reteaching
from aes_desk.support.messages import Progress, counted, silent
from aes_desk.ui.annotation.comments import BankDialog
from aes_desk.ui.annotation.mark_review import ClassMarksDialog
from aes_desk.ui.annotation.remarks import RemarksCard, RemarksDialog, WordingDialog
from aes_desk.ui.common.essay_table import EssayTable, Role
from aes_desk.ui.common.open_project import OpenProject, Step
from aes_desk.ui.common.screen import Screen, no_essays_yet, page_header
from aes_desk.ui.export.exports import Exports
from aes_desk.ui.theme import colours
from aes_desk.ui.widgets.background import IncrementalWork
from aes_desk.ui.widgets.buttons import button
from aes_desk.ui.widgets.layout import STRETCH, card, clear, column, frame, row, rule, scrolled
from aes_desk.ui.widgets.tables import table_view
from aes_desk.ui.widgets.text import OneLine, label, named, paragraph, shorten
from aes_desk.values.marks import Remark

_HEADERS = ("Student", "Feedback", "Strengths", "Next steps", "Your comment")
_APPROVED, _CONCERN = "Approved", "Read it yourself"


class FeedbackTable(EssayTable):
    def __init__(self, project: OpenProject) -> None:
        super().__init__(project)
        self._remarks: dict[int, tuple[Remark, ...] | None] = {}

    def refresh(self) -> None:
        self._remarks = {}
        self.fill(self.assignment.sections.narrowed(self.assignment.essays.all()), _HEADERS)

    def remarks(self, key: int) -> tuple[Remark, ...]:
        if key not in self._remarks:
            found = self.assignment.remarks.approved(key)
            if found is None and key not in self.project.marks.annotations:
                found = ()
            elif found is None:
                found = self.project.draft(key)
            self._remarks[key] = found
        return self._remarks[key] or ()

    def redraft(self, key: int) -> None:
        self._remarks.pop(key, None)
        if (at := self.row_of(key)) >= 0:
            self.dataChanged.emit(self.index(at, 0), self.index(at, len(_HEADERS) - 1))

    def cell(self, key: int, column: int) -> str:
        def titles(strengths: bool) -> str:
            chosen = (remark for remark in self.remarks(key) if remark.is_strength is strengths)
            return " · ".join(topic_title(remark.topic) for remark in chosen)

        cells = (
            lambda: self.project.name(key),
            lambda: self._status(key),
            lambda: titles(True),
            lambda: titles(False),
            lambda: shorten(self.assignment.feedback.comment(key), 200),
        )
        return cells[column]()

    def style(self, key: int, column: int, role: int) -> Any:
        if (column, role) != (1, Role.ForegroundRole):
            return None
        return QColor({_APPROVED: colours().good, _CONCERN: colours().danger}.get(self._status(key), colours().muted))

    def _status(self, key: int) -> str:
        annotation = self.project.marks.annotations.get(key)
        if self.assignment.remarks.approved(key) is not None:
            return _APPROVED
        if self.assignment.essays[key].pages:
            return "On paper"
        if annotation is None:
            return "Reading…" if self.project.marks.waiting else "No draft"
        if has_concern(self.assignment.state, key, annotation):
            return _CONCERN
        if key in self.assignment.essays.not_essays():
            return "Not an essay"
        return "Draft" if self.remarks(key) else "Drafting…" if self._remarks[key] is None else "No draft"


_WIDTHS = (170, 120, 270, 330)
_PREVIEW_HEIGHT, _MOST_NAMED = 190, 40


class ClassComments(QWidget):
    def __init__(self, project: OpenProject) -> None:
        super().__init__()
        self._project, self._remarks = project, project.assignment.remarks
        self.model = FeedbackTable(project)
        self.model.refresh()
        self.view = table_view(self.model, "Feedback by essay", _WIDTHS)
        self.view.setProperty("role", "bare")
        self.view.setSelectionMode(QAbstractItemView.SelectionMode.ExtendedSelection)
        self.selection = OneLine(role="muted")
        self.approve_button = button("Approve drafts", self._approve)
        self.withdraw_button = button("Withdraw", lambda: self._withdraw(self._selected()))
        self.comment_button = button("Add a comment…", self._comment)
        self.open_button = button("Open the essay", self._open)
        self.card = RemarksCard()
        preview = scrolled(column(self.card, STRETCH, margin=10))
        preview.setFixedHeight(_PREVIEW_HEIGHT)
        select_all = button("Select all", self.view.selectAll, "quiet")
        actions = (self.open_button, self.comment_button, self.withdraw_button, self.approve_button)
        tools = row(select_all, self.selection, *actions, margin=8, grow=self.selection)
        self.setLayout(column(tools, rule(), self.view, rule(), preview, spacing=0, grow=self.view))
        self.view.selectionModel().selectionChanged.connect(self._follow_selection)
        self.view.selectionModel().currentChanged.connect(self._follow_selection)
        self.view.doubleClicked.connect(self._open)
        self.view.installEventFilter(self)
        self.card.approve_button.clicked.connect(lambda: self._toggle([self._current()]))
        self.card.edit_button.clicked.connect(self._edit)
        project.drafted.connect(self._drafted)

    def refresh(self) -> None:
        self.model.refresh()
        if self.model.keys and not self.view.currentIndex().isValid():
            self.view.selectRow(0)
        self._follow_selection()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() != QEvent.Type.KeyPress or not isinstance(event, QKeyEvent) or not self._selected():
            return False
        if event.key() == Qt.Key.Key_R and not event.isAutoRepeat():
            self._edit() if event.modifiers() & Qt.KeyboardModifier.ShiftModifier else self._toggle(self._selected())
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._open()
        return event.key() in (Qt.Key.Key_R, Qt.Key.Key_Return, Qt.Key.Key_Enter)

    def _drafted(self, key: int) -> None:
        self.model.redraft(key)
        if self.model.keys and key == self._current():
            self._follow_selection()

    def _selected(self) -> list[int]:
        return self.model.selected_in(self.view)

    def _current(self) -> int:
        return self.model.keys[self.view.currentIndex().row()]

    def _follow_selection(self) -> None:
        keys = self._selected()
        approved = sum(key in self._project.assignment.state.remarks for key in keys)
        self.selection.setText(f"{len(keys):,} selected. Shift or Ctrl selects more.")
        self.approve_button.setEnabled(approved < len(keys))
        self.withdraw_button.setVisible(approved > 0)
        self.comment_button.setEnabled(bool(keys))
        self.open_button.setEnabled(len(keys) == 1)
        if not self.model.keys or not self.model.holds(key := self._current()):
            return
        criteria = self._project.assignment.rubric.criteria
        self.card.show_remarks(self.model.remarks(key), self._remarks.approved(key) is not None, (), criteria)

    def _toggle(self, keys: list[int]) -> None:
        if all(self._remarks.approved(key) is not None for key in keys):
            self._withdraw(keys)
        else:
            self._approve(keys)

    def _approve(self, keys: list[int] | None = None) -> None:
        keys, annotations = keys or self._selected(), self._project.marks.annotations
        read = {key: annotations[key] for key in keys if key in annotations}
        # A draft that has yet to appear has not been read.
        is_shown = keys == [self._current()] and bool(self.model.remarks(keys[0]))

        def approve(own: Assignment, progress: Progress) -> int:
            return own.remarks.approve_drafts(read, is_shown, progress)

        def report(count: int) -> None:
            points = not is_shown and any(task.key_points for task in self._project.assignment.setup.tasks)
            withheld = ". A step that names a key point is approved only for one essay at a time" * bool(points)
            unread = f". Not yet read, and left out: {len(keys) - len(read):,}" if len(read) < len(keys) else ""
            self._project.said.emit(f"Approved {counted(count, 'draft')}{unread}{withheld}")

        if is_shown:
            self._project.attempt(lambda: report(approve(self._project.assignment, silent)))
        else:
            self._project.attempt_large("Approving the drafts", approve, report, "Nothing was approved")

    def _withdraw(self, keys: list[int]) -> None:
        self._project.attempt(lambda: self._remarks.withdraw(keys), "The feedback is a draft again")

    def _edit(self) -> None:
        if remarks := self.model.remarks(self._current()):
            RemarksDialog(self, self._project, self._current(), remarks).open()

    def _comment(self) -> None:
        BankDialog(self, self._project, self._selected()).open()

    def _open(self) -> None:
        key = self._current()
        self._project.step_wanted.emit(Step.GRADE)
        self._project.revisited.emit(key)


class ReteachPage(QWidget):
    def __init__(self, project: OpenProject, exports: Exports) -> None:
        super().__init__()
        self._project = project
        self._pages: ReteachPages | None = None
        self._filling = IncrementalWork(self)
        self._columns = row(spacing=26, margin=16)
        caveat = OneLine(CAVEAT, "muted")
        self.save_button = button("Save to print…", lambda: self._save(exports))
        top = row(8, caveat, self.save_button, margin=8, grow=caveat)
        self.setLayout(column(top, rule(), scrolled(self._columns), spacing=0))

    def refresh(self) -> None:
        project = self._project
        self.save_button.setEnabled(False)
        if project.marks.waiting:
            project.files.cancel("reteach")
            self._say("This page fills in once every essay is read.")
            return
        if self._pages is None:
            self._say("Looking over the class…")
        work = partial(reteaching, project.assignment.state, project.marks.in_view())
        project.files.run("reteach", work, Reply(self._show, lambda failure: self._say(failure.message)))

    def _save(self, exports: Exports) -> None:
        if self._pages:
            exports.reteaching(self._pages)

    def _say(self, text: str) -> None:
        self._pages = None
        self._filling.stop()
        clear(self._columns)
        self._columns.addLayout(column(paragraph(text, "muted"), STRETCH))

    def _show(self, found: Reteaching) -> None:
        project = self._project
        essays, section = project.assignment.essays.all(), project.assignment.sections.chosen
        if any(key not in essays for need in (*found.points, *found.gaps, *found.errors) for key in need.essays):
            return  # One was deleted meanwhile. The page is refreshed when it is next shown.
        self.save_button.setEnabled(True)
        title = " · ".join(filter(None, (project.assignment.title, section)))
        name = partial(project.name, in_full=True)
        if (whole := reteach_pages(found, title, name)) != self._pages:
            self._pages = whole
            self._filling.start(self._fill(found, reteach_pages(found, title, name, _MOST_NAMED)))

    def _fill(self, found: Reteaching, pages: ReteachPages) -> Iterator[None]:
        """An entry at a time, since wrapping the names is slow."""
        clear(self._columns)
        skills = [
            column(paragraph(skill.title, "strong"), *(paragraph(each) for each in skill.examples), spacing=4)
            for skill in pages.skills
        ]
        needs = {"Key points missed": pages.points, "Gaps": pages.gaps, "Errors": pages.errors}
        parts = {title: _needs(lines) for title, lines in needs.items() if lines}
        parts |= {"Strong examples, without names": list(skills)} if skills else {}
        parts |= {"Gaps and errors": []} if found.unmarked or not parts else {}
        columns = [column(label(title, "heading"), STRETCH, spacing=14) for title in parts]
        for each in columns:
            self._columns.addLayout(each, 1)
        for each, entries in zip(columns, parts.values(), strict=True):
            for entry in entries or [column(paragraph(found.unmarked or "None found.", "muted"))]:
                yield
                each.insertLayout(each.count() - 1, entry)


def _needs(lines: Sequence[NeedLine]) -> list[QLayout]:
    entries: list[QLayout] = []
    for line in lines:
        title = paragraph(line.title, "strong")
        examples = [paragraph("; ".join(line.examples))] if line.examples else []
        top = row(title, label(line.share, "badge"), grow=title)
        entries.append(column(top, *examples, paragraph(line.who, "caption"), spacing=3))
    return entries


_GATHER_MS = 1000


class FeedbackStep(Screen):
    def __init__(self, project: OpenProject) -> None:
        super().__init__(project)
        exports = Exports(self, project, self._keys)
        exports.written.connect(self._written)
        self.summary = OneLine(role="muted")
        self.comments = ClassComments(project)
        self.reteach = ReteachPage(project, exports)
        self.tabs = named(QTabWidget(), "Feedback for the class")
        self.tabs.addTab(self.comments, "Comments")
        self.tabs.addTab(self.reteach, "What to reteach")
        header = page_header(
            "Feedback",
            self.summary,
            button("Wording…", lambda: WordingDialog(self, project).open()),
            button("Accept marks…", lambda: ClassMarksDialog(self, project).open()),
            button("Export", lambda: project.step_wanted.emit(Step.EXPORT), "primary", "arrow-right"),
        )
        body = card(3, self.tabs, margin=0, spacing=0)
        self._stack = QStackedLayout(self)
        self._stack.addWidget(no_essays_yet(project, "comment-text-outline", "No feedback to give yet"))
        self._stack.addWidget(frame(column(header, body, spacing=12, margin=18, grow=body)))
        # Essays are read faster than the page is worth redrawing.
        self._gather = QTimer(self, singleShot=True, interval=_GATHER_MS)
        self._gather.timeout.connect(lambda: self.note(Change.FEEDBACK))
        project.marked.connect(self._marked)
        self.tabs.currentChanged.connect(lambda: self.refresh(Change.FEEDBACK))

    def refresh(self, change: Change) -> None:
        marks, state = self.project.marks, self.assignment.state
        self._stack.setCurrentIndex(int(bool(state.essays)))
        marks.want()
        waiting = f" · reading, {marks.waiting:,} to go" if marks.waiting else ""
        keys = self._keys()
        approved = sum(key in state.remarks for key in keys)
        self.summary.setText(marks.failure or f"{approved:,} of {counted(len(keys), 'essay')} approved{waiting}")
        (self.reteach if self.tabs.currentWidget() is self.reteach else self.comments).refresh()

    def take_keyboard(self) -> None:
        self.comments.view.setFocus()

    def _keys(self) -> list[int]:
        return self.assignment.sections.narrowed(self.assignment.essays.all())

    def _marked(self) -> None:
        if not self.project.marks.waiting:
            self._gather.stop()
            self.note(Change.FEEDBACK)
        elif not self._gather.isActive():
            self._gather.start()

    def _written(self, path: Path) -> None:
        self.project.said.emit(f"Saved “{path.name}” in the folder “{path.parent.name}”")
