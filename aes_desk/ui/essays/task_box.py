"""The task that students were set, and its reading passage."""

from PySide6.QtWidgets import QWidget

from aes_desk.storage.state import Role
from aes_desk.ui.common.open_project import OpenProject
from aes_desk.ui.widgets.autosave import AutosavedText
from aes_desk.ui.widgets.buttons import button
from aes_desk.ui.widgets.layout import column, row
from aes_desk.ui.widgets.text import label

# A new task starts the analysis again, so wait for a real pause.
_PAUSE_MS = 1500


class TaskBox(QWidget):
    def __init__(self, project: OpenProject, role: Role) -> None:
        super().__init__()
        self._project = project
        self._boxes: dict[str, AutosavedText] = {}
        prefix, whose = ("", "") if role is Role.CLASS else ("source_", "Earlier ")
        hint = "Paste the question you set. It helps to spot essays that are off topic or copy it."
        self.task = self._box(
            f"{prefix}task", f"{whose}task", hint if role is Role.CLASS else "Paste the question they answered."
        )
        self.passage = self._box(
            f"{prefix}passage", f"{whose}reading passage", "Paste the text that the students read."
        )
        self.passage_button = button("Add a reading passage", self._reveal_passage, "quiet", "book-open-outline")
        self._passage_title = label("Reading passage", "strong")
        titles = row(label("Task", "strong"), self.passage_button, self._passage_title)
        titles.addStrut(30)
        for title in (0, 2):
            titles.setStretch(title, 1)
        self.setLayout(column(titles, row(self.task, self.passage), spacing=2))
        self.passage.hide()
        self._passage_title.hide()

    def refresh(self) -> None:
        for field, box in self._boxes.items():
            box.load(getattr(self._project.assignment.setup, field))
        if self.passage.toPlainText():
            self._show_passage()

    def _box(self, field: str, name: str, hint: str) -> AutosavedText:
        def save(text: str) -> None:
            project.attempt(lambda: project.assignment.change_setup(**{field: text}))

        project = self._project
        box = self._boxes[field] = AutosavedText(name.capitalize(), hint, save, _PAUSE_MS)
        box.setFixedHeight(76)
        # Dropped files are essays for the card around it, not a path to type in.
        box.setAcceptDrops(False)
        project.settling.connect(box.flush)
        return box

    def _reveal_passage(self) -> None:
        self._show_passage()
        self.passage.setFocus()

    def _show_passage(self) -> None:
        self.passage_button.hide()
        self._passage_title.show()
        self.passage.show()
