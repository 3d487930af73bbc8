"""A quiz's questions, each with its text, key points and scale."""

from PySide6.QtWidgets import QFrame

from aes_desk.storage.state import in_use
from aes_desk.support.messages import counted
from aes_desk.ui.common.open_project import OpenProject
from aes_desk.ui.essays.prompt_card import TaskBox
from aes_desk.ui.rubrics.key_points import KeyPointsDialog
from aes_desk.ui.widgets.buttons import button
from aes_desk.ui.widgets.layout import STRETCH, column, row
from aes_desk.ui.widgets.scale_editor import describe_scale
from aes_desk.ui.widgets.tables import TextTable, table_view
from aes_desk.ui.widgets.text import OneLine
from aes_desk.values.essays import Task


class QuestionsCard(QFrame):
    def __init__(self, project: OpenProject) -> None:
        super().__init__()
        self._project, self._assignment = project, project.assignment
        self._questions: list[int] = []
        self._shown: int | None = None
        self._model = TextTable(("Question", "Scale", "Key points", "Asks"), [])
        self.table = table_view(self._model, "Questions", (96, 64, 84))
        self.task = TaskBox(project, "Question’s ", "Type the question as it was set.", self._save)
        self.points_button = button("Key points…", self._edit_points, "quiet", "format-list-checks")
        self.summary = OneLine(role="muted")
        heading = column(OneLine("Questions", "heading"), self.summary, spacing=2)
        self.setProperty("role", "card")
        tools = row(self.points_button, STRETCH)
        self.setLayout(column(heading, self.table, tools, self.task, spacing=10, margin=18, grow=self.table))
        self.table.selectionModel().currentRowChanged.connect(lambda index: self._choose(index.row()))
        self.table.doubleClicked.connect(self._edit_points)

    def refresh(self) -> None:
        state = self._assignment.state
        rubric, questions = in_use(state.criteria), state.setup.questions
        self._questions = [key for key in rubric if key in questions]
        rows = [
            (rubric[key].name, describe_scale(rubric[key].scale), str(len(task.key_points) or "None"), task.text)
            for key in self._questions
            for task in [questions[key].task]
        ]
        most = sum(each.weight * each.scale.high for each in rubric.values())
        self.summary.setText(f"{counted(len(rows), 'question')} · the total is out of {most:g}")
        at = self._questions.index(self._shown) if self._shown in self._questions else 0
        self._model.replace(self._model.headers, rows)
        self.table.setCurrentIndex(self._model.index(at, 0))

    def _choose(self, at: int) -> None:
        if at < 0:
            return
        if (question := self._questions[at]) != self._shown:
            # Saving what was typed refills the table.
            self.task.flush()
            self._shown = question
            self.task.discard()
            self.table.setCurrentIndex(self._model.index(at, 0))
        self.task.load(self._assignment.key_points.task(question))

    def _save(self, task: Task) -> None:
        if self._shown is not None and self._shown in self._assignment.setup.questions:
            self._assignment.quiz.change_task(self._shown, task)

    def _edit_points(self) -> None:
        if self._shown is not None:
            KeyPointsDialog(self, self._project, self._shown).open()
