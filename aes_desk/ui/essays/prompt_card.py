"""One prompt's essays and task: the class's, or the earlier ones."""

from dataclasses import dataclass

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QDragEnterEvent, QDragLeaveEvent, QDropEvent
from PySide6.QtWidgets import QApplication, QFrame, QMenu, QWidget

from aes_desk.ui.common.essay_table import EssayTable
from aes_desk.ui.essays.prompt_table import HEADERS
from aes_desk.ui.essays.task_box import TaskBox
from aes_desk.ui.importing.dialog import FILE_FILTER
from aes_desk.ui.widgets import dialogs
from aes_desk.ui.widgets.buttons import button, glyph
from aes_desk.ui.widgets.drops import accept_copy, brought_by
from aes_desk.ui.widgets.layout import STRETCH, column, frame, restyle, row
from aes_desk.ui.widgets.menus import add_action
from aes_desk.ui.widgets.scale_editor import describe_scale
from aes_desk.ui.widgets.tables import table_view
from aes_desk.ui.widgets.text import OneLine, paragraph
from aes_desk.values.rubric import Criterion


@dataclass(frozen=True)
class Wording:
    title: str
    invitation: str
    kinds: str
    add: str
    icon: str
    button_role: str = ""


def describe_rubric(criteria: tuple[Criterion, ...]) -> str:
    if len(criteria) == 1:
        return f"scale {describe_scale(criteria[0].scale)}"
    return f"{len(criteria)} criteria: {', '.join(criterion.name for criterion in criteria)}"


class PromptCard(QFrame):
    brought = Signal(object)
    """With the `Brought` to import."""

    def __init__(self, wording: Wording, model: EssayTable, task: TaskBox) -> None:
        super().__init__()
        self.summary = OneLine(role="muted")
        self.model, self.task = model, task
        model.fill([], HEADERS)
        self.table = table_view(model, wording.title)
        self.table.setColumnWidth(0, 150)
        self.table.setColumnWidth(1, 66)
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
            self.brought.emit(paths)

    def choose_folder(self) -> None:
        if folder := dialogs.ask_folder(self, "Choose a folder of essays"):
            self.brought.emit([folder])

    def paste(self) -> None:
        if origin := brought_by(QApplication.clipboard().mimeData()):
            self.brought.emit(origin)
        else:
            dialogs.tell(self, "Nothing to paste", "Copy rows from a spreadsheet, an essay or some files, then paste.")

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        self._light_up(bool(accept_copy(event)))

    def dragLeaveEvent(self, event: QDragLeaveEvent) -> None:
        self._light_up(False)

    def dropEvent(self, event: QDropEvent) -> None:
        self._light_up(False)
        self.brought.emit(accept_copy(event))

    def _light_up(self, active: bool) -> None:
        for widget in (self, self._zone):
            restyle(widget, "active", active)

    def _drop_zone(self, wording: Wording) -> QFrame:
        words = (paragraph(wording.invitation, "heading"), paragraph(wording.kinds, "muted"))
        for each in words:
            each.setAlignment(Qt.AlignmentFlag.AlignCenter)
        picture = row(STRETCH, glyph(wording.icon, "accent", 40), STRETCH)
        buttons = row(STRETCH, self.files_button, self.folder_button, self.paste_button, STRETCH)
        return frame(column(STRETCH, picture, *words, 8, buttons, STRETCH, margin=16), "drop")
