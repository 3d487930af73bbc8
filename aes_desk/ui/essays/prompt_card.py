"""One prompt's essays and task: the class's, or the earlier ones."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QDragEnterEvent, QDragLeaveEvent, QDropEvent
from PySide6.QtWidgets import QApplication, QFrame, QMenu, QWidget

from aes_desk.analysis.aside.rules import essay_start
from aes_desk.assignment.people.students import masked
from aes_desk.storage.state import StoredEssay, StoredSource, in_use
from aes_desk.support.messages import counted
from aes_desk.text.quiz import without_headings
from aes_desk.ui.common.essay_table import EssayTable
from aes_desk.ui.common.open_project import OpenProject
from aes_desk.ui.importing.dialog import FILE_FILTER, accept_copy, import_input
from aes_desk.ui.widgets import dialogs
from aes_desk.ui.widgets.buttons import add_action, button, glyph
from aes_desk.ui.widgets.dialogs import confirm
from aes_desk.ui.widgets.fields import AutosavedText, narrow_box
from aes_desk.ui.widgets.layout import STRETCH, column, frame, restyle, row
from aes_desk.ui.widgets.scale_editor import describe_scale
from aes_desk.ui.widgets.tables import table_view
from aes_desk.ui.widgets.text import OneLine, label, paragraph, shorten
from aes_desk.values.essays import NO_TASK, Task
from aes_desk.values.rubric import Criterion

# A new task starts the analysis again, so wait for a real pause.
_PAUSE_MS = 1500


class TaskBox(QWidget):
    def __init__(self, project: OpenProject, whose: str, hint: str, save: Callable[[Task], None]) -> None:
        super().__init__()
        self._project, self._save = project, save
        self._loaded = NO_TASK
        self.task = self._box(f"{whose}task", hint)
        self.passage = self._box(f"{whose}reading passage", "Paste the text that the students read.")
        self.passage_button = button("Add a reading passage", self._reveal_passage, "quiet", "book-open-outline")
        self._passage_title = label("Reading passage", "strong")
        titles = row(label("Task", "strong"), self.passage_button, self._passage_title)
        titles.addStrut(30)
        for title in (0, 2):
            titles.setStretch(title, 1)
        self.rows = column(titles, row(self.task, self.passage), spacing=2)
        self.setLayout(self.rows)
        self.passage.hide()
        self._passage_title.hide()

    def load(self, task: Task) -> None:
        self._loaded = task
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
        return replace(self._loaded, text=self.task.toPlainText(), passage=self.passage.toPlainText())

    def _reveal_passage(self) -> None:
        self._show_passage()
        self.passage.setFocus()

    def _show_passage(self) -> None:
        self.passage_button.hide()
        self._passage_title.show()
        self.passage.show()


HEADERS = ("Student", "Words", "Begins")


class ClassTable(EssayTable):
    def cell(self, key: int, column: int) -> str:
        if column == 0:
            return self.project.name(key)
        return _word_count(self.assignment.essays[key]) if column == 1 else _beginning(self.project.opening(key))


class SourceTable(EssayTable):
    source = StoredSource()

    def holds(self, key: int) -> bool:
        return key in self.source.essays

    def cell(self, key: int, column: int) -> str:
        essay, hidden = self.source.essays[key], self.project.preferences.hide_names
        if column == 0:
            return "Name hidden" if hidden else essay.name or essay.id
        if column == 1:
            return _word_count(essay)
        shown = masked(essay.text, essay.name) if hidden else essay.text
        return _beginning(shown[essay_start(essay.text, essay.name, self.source.task) :].lstrip())


def _word_count(essay: StoredEssay) -> str:
    return "" if essay.pages else f"{len(without_headings(essay.text).split()):,}"


def _beginning(text: str) -> str:
    return shorten(text, 120) or "(empty)"


@dataclass(frozen=True)
class Wording:
    title: str
    drop_hint: str
    kinds: str
    add: str
    icon: str
    button_role: str = ""


def describe_rubric(criteria: tuple[Criterion, ...]) -> str:
    if len(criteria) == 1:
        return f"scale {describe_scale(criteria[0].scale)}"
    return f"{len(criteria)} criteria: {', '.join(criterion.name for criterion in criteria)}"


class PromptCard(QFrame):
    chosen = Signal(object)
    """With the `ImportInput` to import."""

    def __init__(self, wording: Wording, model: EssayTable, task: TaskBox) -> None:
        super().__init__()
        self.summary = OneLine(role="muted")
        self.model, self.task = model, task
        model.fill([], HEADERS)
        self.table = table_view(model, wording.title, [150, 66])
        self.files_button = button("Choose files…", self.choose_files, wording.button_role)
        self.folder_button = button("Choose a folder…", self.choose_folder)
        self.paste_button = button("Paste", self.paste)
        self._zone = self._drop_zone(wording)
        self._add_button = button(wording.add, role="quiet", icon="plus")
        menu = self.add_menu = QMenu(self)
        add_action(menu, "Choose files…", self.choose_files, icon="file-outline")
        add_action(menu, "Choose a folder…", self.choose_folder, icon="folder-outline")
        add_action(menu, "Paste", self.paste, icon="content-paste")
        self._add_button.setMenu(menu)
        self._tools = row(self._add_button, spacing=2)
        self._filled = frame(column(self.table, self._tools, spacing=4))
        self.heading = column(OneLine(wording.title, "heading"), self.summary, spacing=2)
        self.setProperty("role", "card")
        self.setAcceptDrops(True)
        layout = column(self.heading, self._zone, self._filled, self.task, spacing=10, margin=18)
        layout.setStretch(1, 1)
        layout.setStretch(2, 1)
        self.setLayout(layout)

    def add_tools(self, *tools: QWidget) -> None:
        """Buttons under the table; the last stands apart."""
        self._tools.addLayout(row(*tools[:-1], STRETCH, tools[-1], spacing=2), 1)

    def show_essays(self, keys: list[int], summary: str) -> None:
        self.model.fill(keys, HEADERS)
        self.summary.setText(summary)
        self._zone.setVisible(not keys)
        self._filled.setVisible(bool(keys))

    def choose_files(self) -> None:
        if paths := dialogs.ask_open_files(self, "Choose essays", FILE_FILTER):
            self.chosen.emit(paths)

    def choose_folder(self) -> None:
        if folder := dialogs.ask_folder(self, "Choose a folder of essays"):
            self.chosen.emit([folder])

    def paste(self) -> None:
        if origin := import_input(QApplication.clipboard().mimeData()):
            self.chosen.emit(origin)
        else:
            dialogs.tell(self, "Nothing to paste", "Copy rows from a spreadsheet, an essay or some files, then paste.")

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        self._light_up(bool(accept_copy(event)))

    def dragLeaveEvent(self, event: QDragLeaveEvent) -> None:
        self._light_up(False)

    def dropEvent(self, event: QDropEvent) -> None:
        self._light_up(False)
        self.chosen.emit(accept_copy(event))

    def _light_up(self, active: bool) -> None:
        for widget in (self, self._zone):
            restyle(widget, "active", active)

    def _drop_zone(self, wording: Wording) -> QFrame:
        words = (paragraph(wording.drop_hint, "heading"), paragraph(wording.kinds, "muted"))
        for each in words:
            each.setAlignment(Qt.AlignmentFlag.AlignCenter)
        picture = row(STRETCH, glyph(wording.icon, "accent", 40), STRETCH)
        self.other_ways = row(STRETCH, STRETCH)
        buttons = row(STRETCH, self.files_button, self.folder_button, self.paste_button, STRETCH)
        return frame(column(STRETCH, picture, *words, 8, buttons, self.other_ways, STRETCH, margin=16), "drop")


_SOURCE_WORDING = Wording(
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
        super().__init__(_SOURCE_WORDING, self._table, TaskBox(project, "Earlier ", hint, self._save_text))
        self._project = project
        self.key: int | None = None
        self.chooser = narrow_box("Earlier prompt", 12)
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
