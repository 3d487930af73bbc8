"""What the window shows while no assignment is open."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cached_property, partial
from pathlib import Path

from PySide6.QtCore import QEvent, Signal
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QStackedWidget, QWidget

from aes_desk.assignment.assignment import Assignment
from aes_desk.library.library import Library
from aes_desk.library.sample import library_of, sample_library
from aes_desk.library.updating import listed, welcome
from aes_desk.storage.state import SUFFIX
from aes_desk.support.errors import DeskError
from aes_desk.ui.library.assignments.new_dialog import offer_new_assignment
from aes_desk.ui.library.open_library import OpenLibrary
from aes_desk.ui.library.page import LibraryPage, add_folder
from aes_desk.ui.library.start_page import StartPage
from aes_desk.ui.library.students.page import StudentPage
from aes_desk.ui.widgets import dialogs
from aes_desk.ui.widgets.chart import ChartLibrary
from aes_desk.ui.widgets.drops import accept_copy

PROJECT_KIND = "AES Desk project"


class Home(QStackedWidget):
    new_wanted = Signal()
    open_wanted = Signal()
    dropped = Signal(object)
    """With the `Brought`."""

    def __init__(self, owner: QWidget, charts: ChartLibrary, recent: Sequence[Path]) -> None:
        """`recent` are listed if there is no library yet, as after an update from a version that had none."""
        super().__init__()
        self.shared = OpenLibrary(owner, charts)
        self.start_page, self.page = StartPage(), LibraryPage(self.shared)
        for page in (self.start_page, self.page):
            self.addWidget(page)
            page.new_button.clicked.connect(self.new_wanted)
            page.open_button.clicked.connect(self.open_wanted)
        self.start_page.sample_button.clicked.connect(self.show_sample)
        self.start_page.folder_button.clicked.connect(partial(add_folder, self.shared))
        self.page.students.opened.connect(self._show_student)
        self.shared.changed.connect(self._choose_page)
        self.setAcceptDrops(True)
        with suppress(DeskError):
            if recent and not self.shared.library.is_saved:
                self.shared.library.add(recent)

    @cached_property
    def student_page(self) -> StudentPage:
        page = StudentPage(self.shared)
        self.addWidget(page)
        page.left.connect(self._show_library)
        return page

    def show_sample(self) -> None:
        self.shared.wait_for(
            "Preparing the sample", sample_library, self.shared.show, "The sample did not open", heavy=True
        )

    def start_assignment(self, create: Callable[[Path], object], open: Callable[[Path], object]) -> None:
        """With nothing to inherit, a name is all that it needs."""
        shared = self.shared
        if shared.year or shared.library.is_sample:
            shared.show(Library())
        if any(year.entries or year.students for year in shared.catalogue.values()):
            offer_new_assignment(shared, open)
            return
        suggested = dialogs.documents_folder() / f"Essay 1{SUFFIX}"
        if path := dialogs.ask_save_file(self, "Name the new assignment", suggested, PROJECT_KIND, may_replace=False):
            create(path)

    def welcome(self, assignment: Assignment) -> str:
        """Returns why the library could not take it, which never keeps it from opening."""
        shared = self.shared
        shared.pause()
        shared.worker.rest()
        shared.library = library_of(assignment)
        try:
            shared.year, copy_note = welcome(shared.library, assignment, shared.index)
            shared.catalogue = shared.library.catalogue()
        except DeskError as error:
            return str(error)
        if copy_note:
            advice = "Students’ pages and growth leave this one out. Keep one of the two files."
            dialogs.tell(shared.owner, f"“{assignment.title}” is a copy", f"{copy_note} {advice}")
        return ""

    def follow(self, assignment: Assignment) -> None:
        """The work may have gone on in a recovered copy."""
        with suppress(DeskError):
            listed(library_of(assignment), assignment)

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.WindowActivate and self.isVisible():
            self.shared.catch_up()
        return super().event(event)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        accept_copy(event)

    def dropEvent(self, event: QDropEvent) -> None:
        self.dropped.emit(accept_copy(event))

    def _choose_page(self) -> None:
        if not isinstance(self.currentWidget(), StudentPage):
            self._show_library()

    def _show_library(self) -> None:
        shared = self.shared
        is_used = (
            shared.problem
            or shared.notices
            or shared.library.is_sample
            or any(y.entries or y.students for y in shared.catalogue.values())
        )
        self.setCurrentWidget(self.page if is_used else self.start_page)

    def _show_student(self, id: str) -> None:
        self.setCurrentWidget(self.student_page)
        self.student_page.show_student(id)
