"""The window's menus."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Protocol

from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QMenu, QMenuBar, QWidget

from aes_desk.ui.common.open_project import Step
from aes_desk.ui.common.preferences import Preferences
from aes_desk.ui.grade.live_panel import explain_figures
from aes_desk.ui.rubrics.editor import RubricDialog
from aes_desk.ui.shell.encoder_offer import EncoderOffer
from aes_desk.ui.shell.help import show_about, show_manual, show_shortcuts
from aes_desk.ui.shell.project_dialogs import MethodDialog, show_backups
from aes_desk.ui.shell.workspace import Workspace
from aes_desk.ui.theme import CHOICES
from aes_desk.ui.widgets.buttons import Keys, add_action
from aes_desk.ui.widgets.text import no_mnemonic

_Standard = QKeySequence.StandardKey


class MenuOwner(Protocol):
    """What the menus ask of the main window."""

    preferences: Preferences
    encoder_offer: EncoderOffer
    workspace: Workspace | None

    def new_project(self) -> None: ...
    def choose_project(self) -> None: ...
    def open_project(self, path: Path) -> None: ...
    def open_sample(self) -> None: ...
    def close_project(self) -> None: ...
    def choose_appearance(self, choice: str) -> None: ...


class MenuBar(QMenuBar):
    def __init__(self, parent: QWidget, window: MenuOwner) -> None:
        super().__init__(parent)
        self._window, self._preferences = window, window.preferences
        self._project_actions: list[QAction] = []
        self._fill_file(self.addMenu("&File"))
        self._fill_edit(self.addMenu("&Edit"))
        self._fill_view(self.addMenu("&View"))
        self._project_menu = self.addMenu("&Project")
        self._fill_project(self._project_menu)
        self._fill_help(self.addMenu("&Help"))
        self._preferences.changed.connect(self.refresh)

    def refresh(self) -> None:
        workspace = self._window.workspace
        for action in self._project_actions:
            action.setEnabled(workspace is not None)
        assignment = workspace.project.assignment if workspace else None
        for action in self._project_menu.actions() if assignment and assignment.state.is_blind else ():
            action.setEnabled(False)
        steps = (
            (self._undo, "Undo", assignment and assignment.undo_label),
            (self._redo, "Redo", assignment and assignment.redo_label),
        )
        for action, verb, step in steps:
            action.setEnabled(bool(step))
            action.setText(f"&{verb} {str(step).lower()}" if step else f"&{verb}")
        self._hide_names.setChecked(self._preferences.hide_names)
        self._show_marks.setChecked(self._preferences.show_marks)

    def _add(
        self, menu: QMenu, text: str, run: Callable[[Workspace], object], keys: Keys = "", icon: str = ""
    ) -> QAction:
        """An entry that needs an open project."""
        action = add_action(menu, text, lambda: self._window.workspace and run(self._window.workspace), keys, icon)
        self._project_actions.append(action)
        return action

    def _fill_file(self, menu: QMenu) -> None:
        window = self._window
        add_action(menu, "&New assignment…", window.new_project, _Standard.New, "plus")
        add_action(menu, "&Open…", window.choose_project, _Standard.Open, "folder-open-outline")
        self._recent = menu.addMenu("Open &recent")
        menu.aboutToShow.connect(self._list_recent)
        add_action(menu, "Try the &sample", window.open_sample, icon="play-circle-outline")
        menu.addSeparator()
        self._add(menu, "&Backups…", lambda space: show_backups(self.window(), space.project), icon="backup-restore")
        self._add(menu, "&Close project", lambda space: window.close_project(), "Ctrl+W")
        menu.addSeparator()
        add_action(menu, "&Quit", self.window().close, "Ctrl+Q")

    def _fill_edit(self, menu: QMenu) -> None:
        self._undo = self._add(menu, "&Undo", lambda space: space.project.undo(), "Ctrl+Z", "undo")
        self._redo = self._add(menu, "&Redo", lambda space: space.project.redo(), "Ctrl+Shift+Z; Ctrl+Y", "redo")
        menu.addSeparator()
        self._add(menu, "&Find an essay", lambda space: space.start_search(), "Ctrl+F", "magnify")

    def _fill_view(self, menu: QMenu) -> None:
        preferences = self._preferences
        for number, step in enumerate(Step, 1):
            self._add(menu, step.capitalize(), partial(Workspace.go, step=step), f"Ctrl+{number}")
        menu.addSeparator()
        self._hide_names = add_action(
            menu, "Hide &names", lambda: preferences.set_hide_names(not preferences.hide_names), "Ctrl+Shift+H"
        )
        marks = "Show the machine’s &marks and drafts"
        self._show_marks = add_action(menu, marks, lambda: preferences.set_show_marks(not preferences.show_marks))
        for action in (self._hide_names, self._show_marks):
            action.setCheckable(True)
        menu.addSeparator()
        add_action(menu, "&Larger text", partial(preferences.zoom, 1), "Ctrl++; Ctrl+=", "magnify-plus-outline")
        add_action(menu, "&Smaller text", partial(preferences.zoom, -1), "Ctrl+-", "magnify-minus-outline")
        add_action(menu, "&Usual text size", partial(preferences.zoom, 0), "Ctrl+0")
        menu.addSeparator()
        appearances, group = menu.addMenu("&Appearance"), QActionGroup(self)
        for choice, title in CHOICES.items():
            action = group.addAction(add_action(appearances, title, partial(self._window.choose_appearance, choice)))
            action.setCheckable(True)
            action.setChecked(choice == preferences.appearance)

    def _fill_project(self, menu: QMenu) -> None:
        window = self.window()
        self._add(
            menu,
            "&Add essays…",
            lambda space: space.essays().own.choose_files(),
            "Ctrl+I",
            "tray-arrow-down",
        )
        self._add(menu, "Scale and &rubric…", lambda space: RubricDialog(window, space.project).open(), icon="ruler")
        self._add(menu, "&Second marker…", Workspace.show_second_marker, icon="account-eye")
        menu.addSeparator()
        self._add(menu, "Scoring &method…", lambda space: MethodDialog(window, space.project).open(), icon="tune")

    def _fill_help(self, menu: QMenu) -> None:
        window = self.window()
        add_action(menu, "&Manual", partial(show_manual, window), icon="book-open-outline")
        add_action(menu, "&Keyboard shortcuts", partial(show_shortcuts, window), "F1; Ctrl+/", "keyboard-outline")
        add_action(menu, "What the &figures mean", partial(explain_figures, window), icon="help-circle-outline")
        add_action(menu, "Install the &encoder…", self._window.encoder_offer.ask, icon="download-outline")
        add_action(menu, "&About AES Desk", partial(show_about, window))

    def _list_recent(self) -> None:
        self._recent.clear()
        for path in self._preferences.recent:
            add_action(self._recent, no_mnemonic(path.stem), partial(self._window.open_project, path))
        self._recent.setEnabled(not self._recent.isEmpty())
