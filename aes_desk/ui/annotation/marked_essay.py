"""The essay with everything that is drawn on it."""

from PySide6.QtWidgets import QWidget

from aes_desk.jobs.worker import Failure, Reply
from aes_desk.ui.annotation.essay_view import EssayView
from aes_desk.ui.annotation.notes import NoteDialog, NoteList
from aes_desk.ui.common.open_project import OpenProject
from aes_desk.ui.widgets.layout import column
from aes_desk.ui.widgets.text import OneLine
from aes_desk.values.marks import Mark, highlight
from aes_desk.values.results import Span, SpanKind


class MarkedEssay(QWidget):
    def __init__(self, project: OpenProject) -> None:
        super().__init__()
        self._project = project
        self._key = 0
        self._spans: list[Span] = []
        self.view = EssayView()
        self.notes = NoteList()
        self.legend = OneLine(role="legend")
        self.legend.setFixedHeight(24)
        self.legend.setContentsMargins(18, 0, 16, 0)
        self.setLayout(column(self.view, self.legend, self.notes, spacing=0, grow=self.view))
        self.notes.opened.connect(self._edit)
        self.notes.removed.connect(self._remove)

    def show_essay(self, key: int) -> None:
        project, moved = self._project, key != self._key
        self._key, self._spans = key, []
        self.view.show_text(project.text(key), project.preferences.text_size)
        if moved:
            self.view.rewind()
        self.legend.setVisible(project.preferences.show_marks)
        if project.preferences.show_marks:
            self.legend.setText("Looking for misspelt, repeated and copied passages…")
            project.jobs.spans(key, Reply(self._marked, self._not_marked))
        else:
            project.jobs.cancel("spans")
        self.show_highlights()

    def show_highlights(self) -> None:
        highlights = self._project.assignment.feedback.highlights(self._key)
        self.view.show_marks(highlights, self._spans)
        self.notes.show_highlights(self._project.text(self._key), highlights)

    def highlight_selection(self) -> None:
        start, end = self.view.selected()
        if start == end:
            self._project.said.emit("Select some words first: drag over them, or press Shift+↓ for a sentence.")
            return
        same = [
            each
            for each in self._project.assignment.feedback.highlights(self._key)
            if (each.start, each.end) == (start, end)
        ]
        self._edit(same[0] if same else highlight(start, end))

    def _edit(self, mark: Mark) -> None:
        self.view.select(mark.end, mark.end)
        self.view.setFocus()
        NoteDialog(self, self._project, self._key, mark).open()

    def _remove(self, mark: Mark) -> None:
        self.view.setFocus()
        self._project.attempt(lambda: self._project.assignment.feedback.remove_highlight(self._key, mark))

    def _marked(self, spans: list[Span]) -> None:
        if self._key not in self._project.assignment.essays.all():
            return
        self._spans = spans
        spelling, repeated, copied = (sum(span.kind is kind for span in spans) for kind in SpanKind)
        self.legend.setText(
            f"Spelling (wavy): {spelling}   ·   Repeated (dotted): {repeated}   ·   Copied (dashed): {copied}"
        )
        self.show_highlights()

    def _not_marked(self, failure: Failure) -> None:
        self.legend.setText(failure.message)
