"""What the window shows while no assignment is open."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cached_property, partial
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QEvent, QSize, Signal
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QLayout, QStackedWidget, QWidget

from aes_desk.assignment.assignment import Assignment
from aes_desk.jobs.worker import Worker
from aes_desk.library.catalogue import Catalogue
from aes_desk.library.library import Library
from aes_desk.library.sample import library_of, sample_library
from aes_desk.library.updating import listed, welcome
from aes_desk.library.year_index import YearIndex
from aes_desk.storage.state import SUFFIX
from aes_desk.support.errors import DeskError
from aes_desk.ui.importing.dialog import accept_copy
from aes_desk.ui.library.new_assignment import offer_new_assignment
from aes_desk.ui.library.open_library import OpenLibrary
from aes_desk.ui.library.page import LibraryPage, add_folder
from aes_desk.ui.library.student_page import StudentPage
from aes_desk.ui.theme import app_icon
from aes_desk.ui.widgets import dialogs
from aes_desk.ui.widgets.buttons import button, glyph
from aes_desk.ui.widgets.layout import STRETCH, card, column, frame, row
from aes_desk.ui.widgets.text import label, paragraph

_HOW_IT_WORKS = (
    ("file-document-multiple-outline", "Bring in the class", "From a spreadsheet, a folder or your learning system."),
    ("pencil-outline", "Grade ten or twenty", "See as you go how far the machine can be trusted."),
    ("chart-box-outline", "Score the rest", "Check the doubtful ones. Your grade always stands."),
    ("export-variant", "Export", "To a spreadsheet, your gradebook or feedback sheets."),
    ("bookshelf", "Do less next time", "Each assignment learns from the ones before it."),
)


class StartPage(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.new_button = button("New assignment…", role="primary", icon="plus")
        self.open_button = button("Open…", icon="folder-open-outline")
        self.sample_button = button("Try the sample", icon="play-circle-outline")
        self.folder_button = button("Add a folder of earlier assignments…", role="quiet", icon="folder-plus-outline")
        logo = label()
        logo.setPixmap(app_icon().pixmap(QSize(84, 84), self.devicePixelRatioF()))
        promise = paragraph(
            "Grade a few essays. It learns your standards, scores the rest, and tells you how far to trust it.", "lead"
        )
        privacy = row(
            glyph("lock-outline", "good", 16), label("Nothing ever leaves this computer.", "muted"), STRETCH, spacing=6
        )
        buttons = row(self.new_button, self.open_button, self.sample_button, STRETCH)
        welcome = frame(column(STRETCH, logo, label("AES Desk", "display"), promise, 14, buttons, 10, privacy, STRETCH))
        welcome.setFixedWidth(460)
        steps = (_explained(*step) for step in _HOW_IT_WORKS)
        side = card(label("How it works", "heading"), *steps, row(self.folder_button, STRETCH), spacing=16, margin=24)
        side.setFixedWidth(450)
        self.setLayout(row(STRETCH, welcome, 40, column(STRETCH, side, STRETCH), STRETCH, margin=24))


def _explained(icon: str, title: str, text: str) -> QLayout:
    words = column(label(title, "strong"), paragraph(text, "muted"), spacing=1)
    return row(glyph(icon, "accent", 26), words, spacing=14, grow=words)


PROJECT_KIND = "AES Desk project"


class Welcome(NamedTuple):
    """What the library made of an assignment as it was opened."""

    year: str = ""
    copy_note: str = ""
    catalogue: Catalogue | None = None
    problem: str = ""
    """Why the library could not take it, which never keeps it from opening."""

    @classmethod
    def of(cls, assignment: Assignment, index: YearIndex | None) -> "Welcome":
        library = library_of(assignment)
        try:
            return cls(*welcome(library, assignment, index), library.catalogue())
        except DeskError as error:
            return cls(problem=str(error))


class Home(QStackedWidget):
    new_wanted = Signal()
    open_wanted = Signal()
    dropped = Signal(object)
    """With the `ImportInput`."""

    def __init__(self, owner: QWidget, charts: Worker, recent: Sequence[Path]) -> None:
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
        if shared.has_anything:
            offer_new_assignment(shared, open)
            return
        suggested = dialogs.documents_folder() / f"Essay 1{SUFFIX}"
        if path := dialogs.ask_save_file(self, "Name the new assignment", suggested, PROJECT_KIND, may_replace=False):
            create(path)

    def welcome(self, assignment: Assignment, welcome: Welcome) -> None:
        shared = self.shared
        shared.pause()
        shared.worker.rest()
        shared.library = library_of(assignment)
        if welcome.catalogue:
            shared.year, shared.catalogue = welcome.year, welcome.catalogue
        if welcome.copy_note:
            advice = "Students’ pages and growth leave this one out. Keep one of the two files."
            dialogs.tell(shared.owner, f"“{assignment.title}” is a copy", f"{welcome.copy_note} {advice}")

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
        is_used = shared.problem or shared.notices or shared.library.is_sample or shared.has_anything
        self.setCurrentWidget(self.page if is_used else self.start_page)

    def _show_student(self, id: str) -> None:
        self.setCurrentWidget(self.student_page)
        self.student_page.show_student(id)
