"""A year's students, by section."""

from functools import partial

from PySide6.QtCore import QModelIndex, Signal
from PySide6.QtWidgets import QAbstractItemView, QFrame, QLineEdit, QMenu

from aes_desk.assignment.people.sections import NO_SECTION
from aes_desk.exchange.tables.headers import squashed
from aes_desk.library.membership import with_namesakes
from aes_desk.library.students.portfolio import handed_in
from aes_desk.library.year_index import YearIndex
from aes_desk.ui.library.open_library import OpenLibrary
from aes_desk.ui.library.roster import import_roster
from aes_desk.ui.library.student_actions import move, save_growth, save_pages
from aes_desk.ui.widgets.buttons import add_action, button, tool_button
from aes_desk.ui.widgets.fields import narrow_box
from aes_desk.ui.widgets.layout import STRETCH, column, row
from aes_desk.ui.widgets.tables import TextTable, table_view
from aes_desk.ui.widgets.text import label, named, paragraph
from aes_desk.values.identity import Enrolment

_HEADERS = ("Student", "Section", "Handed in")
_ALL = "All sections"
_NO_ROSTER = "Import your gradebook’s file to work by section, and to see who has not handed in."


class StudentList(QFrame):
    opened = Signal(str)
    """With the student's id."""

    def __init__(self, shared: OpenLibrary) -> None:
        super().__init__()
        self._shared = shared
        self._shown: list[Enrolment] = []
        self.query = named(QLineEdit(placeholderText="Search", clearButtonEnabled=True), "Search students")
        self.section = narrow_box("Section", 12)
        self.model = TextTable(_HEADERS, ())
        self.table = table_view(self.model, "Students", [140, 90], stretch_first=True)
        self.table.setSelectionMode(QAbstractItemView.SelectionMode.ExtendedSelection)
        self._hint = paragraph(_NO_ROSTER, "muted")
        self._roster = button(
            "Import a roster…", partial(import_roster, shared), "quiet", "account-multiple-plus-outline"
        )
        self._open = button("Their page", lambda: self._activate(self.table.currentIndex()), "quiet", "account-outline")
        self._move = button("Move…", lambda: move(shared, *self._selected()), "quiet", "swap-horizontal")
        self._more, menu = tool_button("dots-vertical", "More about the students"), QMenu(self)
        self._more.setMenu(menu)
        add_action(
            menu, "Print the pages of those listed…", lambda: save_pages(shared, *self._shown), icon="printer-outline"
        )
        add_action(menu, "Export their growth as CSV…", lambda: save_growth(shared, *self._shown), icon="table")
        top = row(label("Students", "heading"), STRETCH, self._roster)
        tools = row(self._open, self._move, STRETCH, self._more, spacing=2)
        filters = row(self.query, self.section, grow=self.query)
        self.setProperty("role", "card")
        self.setLayout(column(top, self._hint, filters, self.table, tools, margin=14, grow=self.table))
        self.query.textChanged.connect(self._list)
        self.query.returnPressed.connect(lambda: self._activate(self.model.index(0, 0)))
        self.section.activated.connect(self._list)
        self.table.activated.connect(self._activate)
        self.table.selectionModel().selectionChanged.connect(self._enable)
        shared.changed.connect(self._refresh)

    def _refresh(self) -> None:
        year = self._shared.index
        if year:
            chosen, rest = self.section.currentText(), any(not student.section for student in year.students)
            self.section.clear()
            self.section.addItems([_ALL, *year.sections, *([NO_SECTION] if rest else [])])
            self.section.setCurrentIndex(max(self.section.findText(chosen), 0))
            self.section.setVisible(bool(year.sections))
            self._hint.setVisible(not year.sections)
        self._roster.setEnabled(year is not None and not self._shared.library.is_sample)
        self._list()

    def _list(self) -> None:
        year, wanted = self._shared.index, list(map(squashed, self.query.text().split()))
        section = self.section.currentText() if self.section.currentIndex() > 0 else ""
        self._shown = [
            student
            for student in (year.by_name() if year else ())
            if section in ("", student.section or NO_SECTION)
            and all(word in squashed(student.identity.label) for word in wanted)
        ]
        alike = with_namesakes(year.students if year else ())
        rows = [_cells(year, each, each.id in alike) for each in self._shown if year]
        self.model.replace(_HEADERS, rows)
        self._enable()

    def _selected(self) -> list[Enrolment]:
        return [self._shown[index.row()] for index in self.table.selectionModel().selectedRows()]

    def _enable(self) -> None:
        self._open.setEnabled(len(self._selected()) == 1)
        self._move.setEnabled(bool(self._selected()))
        self._more.setEnabled(bool(self._shown))

    def _activate(self, index: QModelIndex) -> None:
        if index.isValid():
            self.opened.emit(self._shown[index.row()].id)


def _cells(year: YearIndex, student: Enrolment, has_namesake: bool) -> tuple[str, str, str]:
    """Without a section, only their work tells namesakes apart."""
    titles = year.essays_of(student) if has_namesake and not student.section else []
    name = f"{student.name} ({titles[-1]})" if titles else student.name
    return name, student.section, "{} of {}".format(*handed_in(year, student))
