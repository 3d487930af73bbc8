"""A row for each essay, with its strengths, next steps and comment."""

from typing import Any

from PySide6.QtGui import QColor

from aes_desk.assignment.commenting.marks import has_concern
from aes_desk.languages.known import TEMPLATES
from aes_desk.ui.common.essay_table import EssayTable, Role
from aes_desk.ui.common.open_project import OpenProject
from aes_desk.ui.theme.colours import colours
from aes_desk.ui.widgets.text import shorten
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

    def look(self, key: int, column: int, role: int) -> Any:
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
