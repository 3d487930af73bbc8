"""Reading and approving the class's drafts, and giving one comment to many essays."""

from typing import Any

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QColor, QKeyEvent
from PySide6.QtWidgets import QAbstractItemView, QWidget

from aes_desk.assignment.commenting.marks import has_concern
from aes_desk.languages.known import TEMPLATES
from aes_desk.support.messages import counted
from aes_desk.ui.annotation.comments import BankDialog
from aes_desk.ui.annotation.remarks import RemarksCard, RemarksDialog
from aes_desk.ui.common.essay_table import EssayTable, Role
from aes_desk.ui.common.open_project import OpenProject, Step
from aes_desk.ui.theme import colours
from aes_desk.ui.widgets.buttons import button
from aes_desk.ui.widgets.layout import STRETCH, column, row, rule, scrolled
from aes_desk.ui.widgets.tables import table_view
from aes_desk.ui.widgets.text import OneLine, shorten
from aes_desk.values.marks import Remark

_HEADERS = ("Student", "Feedback", "Strengths", "Next steps", "Your comment")
_APPROVED, _CONCERN = "Approved", "Read it yourself"


class FeedbackTable(EssayTable):
    def __init__(self, project: OpenProject) -> None:
        super().__init__(project)
        self._remarks: dict[int, tuple[Remark, ...]] = {}

    def refresh(self) -> None:
        self._remarks = {}
        self.fill(self.assignment.sections.narrowed(self.assignment.essays.all()), _HEADERS)

    def remarks(self, key: int) -> tuple[Remark, ...]:
        if key not in self._remarks:
            approved, annotation = self.assignment.remarks.approved(key), self.project.marks.annotations.get(key)
            drafted = self.assignment.remarks.draft(key, annotation) if approved is None and annotation else ()
            self._remarks[key] = approved or drafted
        return self._remarks[key]

    def cell(self, key: int, column: int) -> str:
        def titles(strengths: bool) -> str:
            chosen = (remark for remark in self.remarks(key) if remark.is_strength is strengths)
            return " · ".join(TEMPLATES[remark.topic].title for remark in chosen if remark.topic in TEMPLATES)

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
        if annotation is None:
            return "Reading…" if self.project.marks.waiting else "No draft"
        if has_concern(self.assignment.state, key, annotation):
            return _CONCERN
        if key in self.assignment.essays.not_essays():
            return "Not an essay"
        return "Draft" if self.remarks(key) else "No draft"


_WIDTHS = (170, 120, 270, 330)
_PREVIEW_HEIGHT = 190


class ClassComments(QWidget):
    def __init__(self, project: OpenProject) -> None:
        super().__init__()
        self._project, self._remarks = project, project.assignment.remarks
        self.model = FeedbackTable(project)
        self.model.refresh()
        self.view = table_view(self.model, "Feedback by essay")
        self.view.setProperty("role", "bare")
        self.view.setSelectionMode(QAbstractItemView.SelectionMode.ExtendedSelection)
        for place, width in enumerate(_WIDTHS):
            self.view.setColumnWidth(place, width)
        self.selection = OneLine(role="muted")
        self.approve_button = button("Approve drafts", self._approve)
        self.withdraw_button = button("Withdraw", self._withdraw)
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

    def _selected(self) -> list[int]:
        return [self.model.keys[index.row()] for index in self.view.selectionModel().selectedRows()]

    def _current(self) -> int:
        return self.model.keys[self.view.currentIndex().row()]

    def _follow_selection(self) -> None:
        keys = self._selected()
        approved = sum(self._remarks.approved(key) is not None for key in keys)
        self.selection.setText(f"{len(keys):,} selected. Shift or Ctrl selects more.")
        self.approve_button.setEnabled(approved < len(keys))
        self.withdraw_button.setEnabled(approved > 0)
        self.comment_button.setEnabled(bool(keys))
        self.open_button.setEnabled(len(keys) == 1)
        if not self.model.keys or not self.model.holds(key := self._current()):
            return
        criteria = self._project.assignment.rubric.criteria
        self.card.show_remarks(self.model.remarks(key), self._remarks.approved(key) is not None, (), criteria)

    def _toggle(self, keys: list[int]) -> None:
        if all(self._remarks.approved(key) is not None for key in keys):
            self._project.attempt(lambda: self._remarks.withdraw(keys), "The feedback is a draft again")
        else:
            self._approve(keys)

    def _approve(self, keys: list[int] | None = None) -> None:
        keys, annotations = keys or self._selected(), self._project.marks.annotations
        read = {key: annotations[key] for key in keys if key in annotations}

        def approve() -> None:
            count = self._remarks.approve_drafts(read)
            unread = f". Not yet read, and left out: {len(keys) - len(read):,}" if len(read) < len(keys) else ""
            self._project.said.emit(f"Approved {counted(count, 'draft')}{unread}")

        self._project.attempt(approve)

    def _withdraw(self) -> None:
        self._project.attempt(lambda: self._remarks.withdraw(self._selected()), "The feedback is a draft again")

    def _edit(self) -> None:
        if remarks := self.model.remarks(self._current()):
            RemarksDialog(self, self._project, self._current(), remarks).open()

    def _comment(self) -> None:
        BankDialog(self, self._project, self._selected()).open()

    def _open(self) -> None:
        key = self._current()
        self._project.step_wanted.emit(Step.GRADE)
        self._project.revisited.emit(key)
