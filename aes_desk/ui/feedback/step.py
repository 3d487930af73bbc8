"""The Feedback step."""

from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QStackedLayout, QTabWidget

from aes_desk.assignment.session import Change
from aes_desk.support.messages import counted
from aes_desk.ui.annotation.mark_review import ClassMarksDialog
from aes_desk.ui.annotation.remarks import WordingDialog
from aes_desk.ui.common.open_project import OpenProject
from aes_desk.ui.common.screen import Screen, no_essays_yet, page_header
from aes_desk.ui.export.exports import Exports
from aes_desk.ui.feedback.class_comments import ClassComments
from aes_desk.ui.feedback.reteach_page import ReteachPage
from aes_desk.ui.widgets.buttons import button
from aes_desk.ui.widgets.layout import card, column, frame
from aes_desk.ui.widgets.text import OneLine, named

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
            button("Save the sheets…", exports.feedback, "primary"),
        )
        body = card(3, self.tabs, margin=0, spacing=0)
        self._stack = QStackedLayout(self)
        self._stack.addWidget(no_essays_yet(project, "comment-text-outline", "No feedback to give yet"))
        self._stack.addWidget(frame(column(header, body, spacing=12, margin=18, grow=body)))
        # Essays are read faster than the page is worth redrawing.
        self._gather = QTimer(self, singleShot=True, interval=_GATHER_MS)
        self._gather.timeout.connect(lambda: self._note(Change.FEEDBACK))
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
            self._note(Change.FEEDBACK)
        elif not self._gather.isActive():
            self._gather.start()

    def _written(self, path: Path) -> None:
        self.project.said.emit(f"Saved “{path.name}” in the folder “{path.parent.name}”")
