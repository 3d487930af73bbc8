"""The earlier prompts, shown one at a time."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QComboBox

from aes_desk.storage.state import StoredSource, in_use
from aes_desk.support.messages import counted
from aes_desk.ui.common.open_project import OpenProject
from aes_desk.ui.essays.prompt_card import PromptCard, Wording, describe_rubric
from aes_desk.ui.essays.prompt_table import SourceTable
from aes_desk.ui.essays.task_box import TaskBox
from aes_desk.ui.widgets.buttons import button
from aes_desk.ui.widgets.dialogs import confirm
from aes_desk.ui.widgets.menus import add_action
from aes_desk.ui.widgets.text import named
from aes_desk.values.essays import Task

_WORDING = Wording(
    "Earlier graded essays (optional)",
    "Drop essays you have already graded here",
    "Last term’s graded essays, on any topic and scale,\nor an earlier AES Desk project.",
    "Add another prompt",
    "history",
)


class SourceCard(PromptCard):
    extension_wanted = Signal()
    """The teacher has more essays for the prompt that is shown."""

    def __init__(self, project: OpenProject) -> None:
        self._sources = project.assignment.sources
        self._table = SourceTable(project)
        hint = "Paste the question they answered."
        super().__init__(_WORDING, self._table, TaskBox(project, "Earlier ", hint, self._save_text))
        self._project = project
        self.key: int | None = None
        self.chooser = named(QComboBox(minimumContentsLength=12), "Earlier prompt")
        self.chooser.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.chooser.activated.connect(lambda at: self.show_source(self.chooser.itemData(at)))
        self.heading.insertWidget(1, self.chooser)
        self.add_menu.addSeparator()
        add_action(self.add_menu, "More essays on this prompt…", self.extension_wanted.emit, icon="playlist-plus")
        self.remove_button = button("Remove…", self._remove, "quiet", "trash-can-outline")
        self.add_tools(self.remove_button)

    def show_source(self, key: int | None) -> None:
        self.task.flush()
        self.key = key
        self.task.discard()
        self.refresh()

    def refresh(self) -> None:
        sources = self._sources.all()
        if self.key not in sources:
            self.task.discard()
            self.key = max(sources, default=None)
        self.chooser.clear()
        for number, (key, source) in enumerate(sources.items(), 1):
            self.chooser.addItem(source.title or f"Earlier prompt {number}", key)
        self.chooser.setCurrentIndex(self.chooser.findData(self.key))
        self.chooser.setVisible(len(sources) > 1)
        source = self._table.source = StoredSource() if self.key is None else sources[self.key]
        self.show_essays(list(source.essays), _summary(source, len(sources) == 1))
        self.task.setVisible(self.key is not None)
        self.task.load(source.task)

    def _save_text(self, task: Task) -> None:
        if self.key in self._sources.all() and self.key is not None:
            self._sources.change_task(self.key, task)

    def _remove(self) -> None:
        if self.key is not None:
            text = "The machine will then learn without them. Your class and your grades stay as they are."
            remove = partial(self._sources.remove, self.key)
            attempt = partial(self._project.attempt, remove, "Removed the earlier essays")
            confirm(self, f"Remove “{self.chooser.currentText()}”?", text, "Remove", attempt, "danger")


def _summary(source: StoredSource, with_title: bool) -> str:
    if not source.essays:
        return "They give the machine a head start. It also works without them."
    graded = len({essay for essay, _ in source.grades})
    parts = [source.title] if with_title and source.title else []
    parts += [f"{counted(len(source.essays), 'essay')}, {graded:,} graded"]
    return " · ".join([*parts, describe_rubric(tuple(in_use(source.criteria).values()))])
