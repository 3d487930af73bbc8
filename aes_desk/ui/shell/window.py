"""The main window, which holds one project at a time."""

from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from pathlib import Path

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QCloseEvent
from PySide6.QtWidgets import QDialog, QMainWindow, QStackedWidget, QStatusBar, QWidget

from aes_desk.assignment.assignment import Assignment
from aes_desk.jobs.worker import Worker
from aes_desk.models.loading import all_installed, installed_models
from aes_desk.scoring.methods import DEFAULT_METHOD, METHODS
from aes_desk.storage.backups import list_backups
from aes_desk.storage.database import DamagedProject
from aes_desk.storage.file import restore_file
from aes_desk.storage.state import SUFFIX
from aes_desk.support.errors import DeskError
from aes_desk.support.paths import resolved
from aes_desk.ui.common.open_project import OpenProject
from aes_desk.ui.common.preferences import Preferences
from aes_desk.ui.importing.dialog import ImportInput
from aes_desk.ui.library.home import PROJECT_KIND, Home, Welcome
from aes_desk.ui.shell.encoder_offer import EncoderOffer
from aes_desk.ui.shell.file_watch import FileWatch
from aes_desk.ui.shell.menu_bar import MenuBar
from aes_desk.ui.shell.project_dialogs import BackupsDialog
from aes_desk.ui.shell.workspace import Workspace
from aes_desk.ui.theme import Appearance, app_icon
from aes_desk.ui.widgets import dialogs
from aes_desk.ui.widgets.background import BackgroundCall, Bridge, let_window_paint
from aes_desk.ui.widgets.layout import column, frame
from aes_desk.ui.widgets.text import label

_MESSAGE_MS = 8000


class StatusBar(QStatusBar):
    def __init__(self) -> None:
        super().__init__()
        self._state = label(role="caption")
        self._state.setContentsMargins(0, 0, 10, 0)
        self.addPermanentWidget(self._state)
        self.setSizeGripEnabled(False)

    def say(self, text: str) -> None:
        self.showMessage(f"  {text}", _MESSAGE_MS)

    def describe(self, project: OpenProject | None) -> None:
        self.setVisible(project is not None)
        if project is None:
            self.clearMessage()
            return
        assignment = project.assignment
        notes = (
            "Backups are failing: see File › Backups" if assignment.file.backup_problem else "",
            _encoder_note(project),
            "Sample: model-written essays, model-labelled grades" if assignment.is_sample else "",
            "Names hidden" if project.preferences.hide_names else "",
            f"Method: {METHODS[assignment.setup.method].title}" if assignment.setup.method != DEFAULT_METHOD else "",
            "Not saved yet: keep this project open" if assignment.file.unsaved else "Saved on this computer as you go",
        )
        self._state.setText("   ·   ".join(filter(None, notes)))


def _encoder_note(project: OpenProject) -> str:
    encoding = project.jobs.encoding
    if report := encoding.report:
        share = f": {report.done:,} of {report.total:,}" if report.total > 1 else ""
        return f"The figures may change when the encoder is done. {report.stage}{share}"
    if encoding.failure:
        return "The encoder stopped: see Help › Install the encoder"
    lack = "Part of the encoder is missing" if installed_models() else "No encoder"
    return "" if all_installed() else f"{lack}: see Help › Install the encoder"


_FIRST_SIZE = QSize(1360, 860)


class MainWindow(QMainWindow):
    def __init__(self) -> None:
        super().__init__()
        self.preferences = Preferences(self)
        self._appearance = Appearance(self, self.preferences.appearance)
        self._charts = Worker(Bridge(self).post)
        self.workspace: Workspace | None = None
        self.file_watch: FileWatch | None = None
        self.home = Home(self, self._charts, self.preferences.recent)
        self._stack = QStackedWidget()
        self._stack.addWidget(self.home)
        self._stack.addWidget(blank := QWidget())
        self._blank, self.opening = blank, BackgroundCall(self)
        """Opens and closes projects."""
        self.encoder_offer = EncoderOffer(self.preferences)
        self.encoder_offer.installed.connect(self._encoder_installed)
        self._menus, self._status = MenuBar(self, self), StatusBar()
        self.setCentralWidget(frame(column(self.encoder_offer, self._stack, spacing=0, grow=self._stack)))
        self.setMenuBar(self._menus)
        self.setStatusBar(self._status)
        self.setWindowIcon(app_icon())
        self.setMinimumSize(1080, 600)
        if not self.restoreGeometry(self.preferences.layout("window")):
            self.resize(self.screen().availableSize().boundedTo(_FIRST_SIZE))
        # A message may hold a name that has just been hidden.
        self.preferences.changed.connect(self._status.clearMessage)
        self.home.new_wanted.connect(self.new_project)
        self.home.open_wanted.connect(self.choose_project)
        self.home.shared.essay_wanted.connect(self.open_project)
        # Queued, because the program that files are dragged from waits until the drop returns.
        self.home.dropped.connect(self._take_drop, Qt.ConnectionType.QueuedConnection)
        self._leave_project(self._show_home)

    def new_project(self, essays: ImportInput = "") -> None:
        def begin(opener: Callable[[Path], Assignment], path: Path) -> None:
            self._open(partial(opener, path), "The assignment was not created", bring_in)

        def bring_in(workspace: Workspace) -> None:
            if essays:
                workspace.essays().import_essays(essays)

        if self.workspace:
            self.workspace.project.save_wanted.emit()
        self.home.start_assignment(partial(begin, Assignment.create), partial(begin, Assignment.open))

    def choose_project(self) -> None:
        if path := dialogs.ask_open_file(self, "Open a project", f"{PROJECT_KIND} (*{SUFFIX})"):
            self.open_project(path)

    def open_project(self, path: Path, essay: int | None = None) -> None:
        def show_essay(workspace: Workspace) -> None:
            if essay is not None:
                workspace.show_essay(essay)

        self.opening.finish()
        if self.workspace and resolved(self.workspace.project.assignment.path) == resolved(path):
            show_essay(self.workspace)
        else:
            self._open(partial(Assignment.open, path), "The project did not open", show_essay, path)

    def open_sample(self) -> None:
        def show() -> None:
            self._show_home()
            self.home.show_sample()

        if self._may_leave(self.open_sample):
            self._leave_project(show)

    def close_project(self) -> None:
        if self._may_leave(self.close_project):
            self._leave_project(self._return_home)

    def _show_home(self) -> None:
        self.home.shared.refresh()
        self._stack.setCurrentWidget(self.home)

    def _return_home(self) -> None:
        self._stack.setCurrentWidget(self.home)
        self.opening.start(let_window_paint, lambda _: self.home.shared.refresh())

    def _may_leave(self, again: Callable[[], object]) -> bool:
        self.opening.finish()
        return self.file_watch is None or self.file_watch.may_leave(again)

    def _leave_project(self, then: Callable[[], object] = lambda: None) -> None:
        """`then` follows once the file is free."""

        def closed(workspace: Workspace, outcome: Future[None]) -> None:
            workspace.discard()
            then()
            outcome.result()

        if self.file_watch:
            self.file_watch.stop()
            self.file_watch = None
        if workspace := self.workspace:
            for dialog in self.findChildren(QDialog):
                dialog.reject()
            workspace.project.save_wanted.emit()
            self.workspace = None
            self._stack.setCurrentWidget(self._blank)
            self._stack.removeWidget(workspace)
        self.setWindowTitle("AES Desk")
        self._show_state()
        if workspace:
            self.opening.start(workspace.end(), partial(closed, workspace))
        else:
            then()

    def choose_appearance(self, choice: str) -> None:
        self._appearance.choose(choice)
        self.preferences.set_appearance(choice)

    def closeEvent(self, event: QCloseEvent) -> None:
        if not self._may_leave(self.close):
            event.ignore()
            return
        self.preferences.set_layout("window", self.saveGeometry())
        # Work in progress can take a moment to stop.
        self.hide()
        self._leave_project()
        self.opening.finish()
        self.encoder_offer.stop()
        self.home.shared.worker.close()
        self._charts.close()
        self.preferences.flush()

    def _open(
        self,
        opener: Callable[[], Assignment],
        failure: str,
        then: Callable[[Workspace], object],
        path: Path | None = None,
    ) -> None:
        """Any open project stays in use until the other has been read."""

        def read() -> tuple[Assignment, Welcome]:
            assignment = opener()
            welcome = Welcome.of(assignment, index)
            assignment.read_ahead()
            return assignment, welcome

        def opened(outcome: Future[tuple[Assignment, Welcome]]) -> None:
            self.unsetCursor()
            try:
                assignment, welcome = outcome.result()
            except DeskError as error:
                self._refuse(failure, error, path)
                return
            if self._may_leave(again):
                self._leave_project(lambda: then(self._show_project(assignment, welcome)))
            else:
                assignment.close()

        again, index = partial(self._open, opener, failure, then, path), self.home.shared.index
        if self._may_leave(again):
            self.setCursor(Qt.CursorShape.BusyCursor)
            self.opening.start(read, opened)

    def _refuse(self, failure: str, error: DeskError, path: Path | None) -> None:
        if isinstance(error, DamagedProject) and path and (backups := list_backups(path)):
            dialog = BackupsDialog(self, failure, str(error), backups, lambda backup: restore_file(path, backup))
            dialog.accepted.connect(lambda: self.open_project(path))
            dialog.open()
        else:
            dialogs.tell(self, failure, str(error))

    def _show_project(self, assignment: Assignment, welcome: Welcome) -> Workspace:
        self.home.welcome(assignment, welcome)
        project = OpenProject(assignment, self.preferences, self._charts, self)
        project.changed.connect(self._show_state)
        project.said.connect(self._status.say)
        self.file_watch = FileWatch(project, self)
        self.file_watch.changed.connect(self._follow_file)
        project.jobs.encoding.changed = lambda: self._status.describe(project)
        self.workspace = Workspace(project)
        self.workspace.home_wanted.connect(self.close_project, Qt.ConnectionType.QueuedConnection)
        self._stack.addWidget(self.workspace)
        self._stack.setCurrentWidget(self.workspace)
        self.workspace.begin()
        self._show_file()
        if welcome.problem:
            self._status.say(f"Not in the library: {welcome.problem}")
        return self.workspace

    def _follow_file(self) -> None:
        assert self.workspace
        self.home.follow(self.workspace.project.assignment)
        self._show_file()

    def _show_file(self) -> None:
        assert self.workspace
        assignment = self.workspace.project.assignment
        if not assignment.is_sample:
            self.preferences.add_recent(assignment.path)
        self.setWindowTitle(f"{assignment.title} – AES Desk")
        self._show_state()

    def _encoder_installed(self) -> None:
        if self.workspace:
            self.workspace.project.encoder_installed()
        self._show_state()

    def _show_state(self) -> None:
        self._menus.refresh()
        self._status.describe(self.workspace.project if self.workspace else None)

    def _take_drop(self, origin: ImportInput) -> None:
        if isinstance(origin, list) and origin[0].suffix.lower() == SUFFIX:
            self.open_project(origin[0])
        else:
            self.new_project(origin)
