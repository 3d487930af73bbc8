"""Who is who: taking the roster from a gradebook's file, and matching essays to its students."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QCheckBox, QLineEdit

from aes_desk.exchange.importing.class_list import ListedStudent, read_class_list
from aes_desk.library.membership import rematched
from aes_desk.library.students.changing import in_sections, roster_change, settle, store, strangers
from aes_desk.library.year_index import IndexedAssignment, YearIndex
from aes_desk.support.messages import counted
from aes_desk.ui.common.match_table import MatchTable
from aes_desk.ui.library.open_library import OpenLibrary
from aes_desk.ui.widgets import dialogs
from aes_desk.ui.widgets.dialogs import Dialog
from aes_desk.ui.widgets.layout import frame, row
from aes_desk.ui.widgets.notices import Banner
from aes_desk.ui.widgets.text import label, named

_KINDS = "Gradebooks and spreadsheets (*.csv *.tsv *.txt *.xlsx *.xls *.ods);;All files (*)"


def import_roster(shared: OpenLibrary) -> None:
    year, notes = shared.index, list[str]()
    if year and (path := dialogs.ask_open_file(shared.owner, "Choose your gradebook’s file or a class list", _KINDS)):
        shared.wait_for(
            "Reading the roster",
            lambda progress: read_class_list(path, notes),
            lambda rows: RosterDialog(shared, year, path, rows, notes).open(),
            "No roster was read",
        )


class RosterDialog(dialogs.Dialog):
    def __init__(
        self, shared: OpenLibrary, year: YearIndex, path: Path, rows: Sequence[ListedStudent], notes: Sequence[str]
    ) -> None:
        super().__init__(shared.owner, "Import a roster", f"From “{path.name}”. Its grades are not read.", 860)
        self._shared, self._year, self._rows, self._notes = shared, year, rows, notes
        self.section = named(QLineEdit(placeholderText="Such as Period 2", maxLength=100), "Section")
        unplaced = sum(not each.sections for each in rows)
        who = "These students are" if unplaced == len(rows) else f"The {unplaced:,} without a section are"
        naming = frame(row(label(f"{who} in the section"), self.section, grow=self.section))
        self.outcome, self.matches = Banner(), MatchTable("In the file", "New student")
        self.matches.view.setMinimumHeight(220)
        for widget in (naming, self.outcome, self.matches):
            self.body.addWidget(widget, int(widget is self.matches))
        naming.setVisible(unplaced > 0)
        self.import_button = self.add_cancel_and("Import", self._import)
        self.section.textChanged.connect(self._plan)
        self.matches.changed.connect(self._plan)
        self._plan()

    def _plan(self) -> None:
        rows = in_sections(self._rows, self.section.text(), self._year.sections)
        change = self._change = roster_change(self._year.students, rows, self.matches.answers)
        self.matches.present(
            change.matching, "In the library", ("Section",), [(section,) for _, section in change.rows]
        )
        unsure, unnamed = len(change.matching.proposed), not all(section for _, section in rows)
        said = [
            *change.sentences,
            *self._notes,
            *([f"First say who is who: {counted(unsure, 'student')} in doubt."] if unsure else []),
        ]
        self.outcome.say("\n".join(said), "warning" if unsure or change.left or self._notes else "info")
        self.import_button.setEnabled(not (unsure or unnamed))

    def _import(self) -> None:
        if self._shared.attempt(partial(store, self._shared.library, self._year, self._change.students)):
            self.accept()


class MatchesDialog(Dialog):
    def __init__(self, shared: OpenLibrary, year: YearIndex, indexed: IndexedAssignment) -> None:
        intro = "Your answers hold for later assignments too. An essay that stays in doubt is on nobody’s page."
        super().__init__(shared.owner, f"Whose essays are these in “{indexed.entry.title}”?", intro, 860)
        self._shared, self._year, self._indexed = shared, year, indexed
        self._matching = indexed.attendance.matching
        self.matches = MatchTable(nobody="Someone else")
        self.matches.answers = self._matching.answers
        self.matches.view.setMinimumHeight(260)
        self.add_strangers = QCheckBox()
        self.add_strangers.setChecked(True)
        self.body.addWidget(self.matches, 1)
        self.body.addWidget(self.add_strangers)
        self.matches.changed.connect(self._match)
        self.add_cancel_and("Save", self._save)
        self._present()

    def _match(self) -> None:
        self._matching = rematched(self._indexed.attendance, self.matches.answers)
        self._present()

    def _present(self) -> None:
        matching, year, cells = self._matching, self._year, []
        for writer, key in enumerate(self._indexed.attendance.keys):
            # Their other work is what tells a student from a namesake.
            likely = matching.proposed[writer].students if writer in matching.proposed else ()
            others = (title for at in likely for title in year.essays_of(year.students[at])[-1:])
            cells.append((" or ".join(others), self._indexed.opening(key)))
        self.matches.present(matching, "Student", ("Their last essay", "Begins"), cells)
        new = len(strangers(matching))
        self.add_strangers.setText(f"Add {counted(new, 'new student')} for the essays by someone else")
        self.add_strangers.setVisible(new > 0)

    def _save(self) -> None:
        shared, add = self._shared, self.add_strangers.isChecked()
        if shared.attempt(partial(settle, shared.library, self._year, self._indexed, self._matching, add)):
            self.accept()
