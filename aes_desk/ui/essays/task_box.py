"""The task that students were set, and its reading passage."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from aes_desk.ui.common.open_project import OpenProject
from aes_desk.ui.widgets.buttons import button
from aes_desk.ui.widgets.fields import AutosavedText
from aes_desk.ui.widgets.layout import column, row
from aes_desk.ui.widgets.text import label
from aes_desk.values.essays import Task

# A new task starts the analysis again, so wait for a real pause.
_PAUSE_MS = 1500


class TaskBox(QWidget):
    def __init__(self, project: OpenProject, whose: str, hint: str, save: Callable[[Task], None]) -> None:
        super().__init__()
        self._project, self._save = project, save
        self.task = self._box(f"{whose}task", hint)
        self.passage = self._box(f"{whose}reading passage", "Paste the text that the students read.")
        self.passage_button = button("Add a reading passage", self._reveal_passage, "quiet", "book-open-outline")
        self._passage_title = label("Reading passage", "strong")
        titles = row(label("Task", "strong"), self.passage_button, self._passage_title)
        titles.addStrut(30)
        for title in (0, 2):
            titles.setStretch(title, 1)
        self.setLayout(column(titles, row(self.task, self.passage), spacing=2))
        self.passage.hide()
        self._passage_title.hide()

    def load(self, task: Task) -> None:
        self.task.load(task.text)
        self.passage.load(task.passage)
        if self.passage.toPlainText():
            self._show_passage()

    def flush(self) -> None:
        self.task.flush()
        self.passage.flush()

    def discard(self) -> None:
        self.task.discard()
        self.passage.discard()

    def _box(self, name: str, hint: str) -> AutosavedText:
        project = self._project
        box = AutosavedText(
            name.capitalize(), hint, lambda _: project.attempt(lambda: self._save(self._typed())), _PAUSE_MS
        )
        box.setFixedHeight(76)
        # Dropped files are essays for the card around it, not a path to type in.
        box.setAcceptDrops(False)
        project.save_wanted.connect(box.flush)
        return box

    def _typed(self) -> Task:
        return Task(self.task.toPlainText(), self.passage.toPlainText())

    def _reveal_passage(self) -> None:
        self._show_passage()
        self.passage.setFocus()

    def _show_passage(self) -> None:
        self.passage_button.hide()
        self._passage_title.show()
        self.passage.show()
