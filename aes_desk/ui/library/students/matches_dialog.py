"""Settling whose an assignment's essays are."""

from functools import partial

from PySide6.QtWidgets import QCheckBox

from aes_desk.library.membership import rematched
from aes_desk.library.students.changing import settle, strangers
from aes_desk.library.year_index import IndexedAssignment, YearIndex
from aes_desk.support.messages import counted
from aes_desk.ui.common.settling import Settling
from aes_desk.ui.library.open_library import OpenLibrary
from aes_desk.ui.widgets.dialogs import Dialog


class MatchesDialog(Dialog):
    def __init__(self, shared: OpenLibrary, year: YearIndex, indexed: IndexedAssignment) -> None:
        intro = "Your answers hold for later assignments too. An essay that stays in doubt is on nobody’s page."
        super().__init__(shared.owner, f"Whose essays are these in “{indexed.entry.title}”?", intro, 860)
        self._shared, self._year, self._indexed = shared, year, indexed
        self._matching = indexed.attendance.matching
        self.settling = Settling(nobody="Someone else")
        self.settling.answers = self._matching.answers
        self.settling.view.setMinimumHeight(260)
        self.add_strangers = QCheckBox()
        self.add_strangers.setChecked(True)
        self.body.addWidget(self.settling, 1)
        self.body.addWidget(self.add_strangers)
        self.settling.changed.connect(self._match)
        self.add_button("Cancel", self.reject)
        self.add_button("Save", self._save, "primary")
        self._present()

    def _match(self) -> None:
        self._matching = rematched(self._indexed.attendance, self.settling.answers)
        self._present()

    def _present(self) -> None:
        matching, year, cells = self._matching, self._year, []
        for writer, key in enumerate(self._indexed.attendance.keys):
            # Their other work is what tells a student from a namesake.
            likely = matching.proposed[writer].students if writer in matching.proposed else ()
            others = (title for at in likely for title in year.essays_of(year.students[at])[-1:])
            cells.append((" or ".join(others), self._indexed.opening(key)))
        self.settling.present(matching, "Student", ("Their last essay", "Begins"), cells)
        new = len(strangers(matching))
        self.add_strangers.setText(f"Add {counted(new, 'new student')} for the essays by someone else")
        self.add_strangers.setVisible(new > 0)

    def _save(self) -> None:
        shared, add = self._shared, self.add_strangers.isChecked()
        if shared.attempt(partial(settle, shared.library, self._year, self._indexed, self._matching, add)):
            self.accept()
