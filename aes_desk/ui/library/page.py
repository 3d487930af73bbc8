"""The library: a year's assignments beside its students."""

from functools import partial

from PySide6.QtWidgets import QComboBox, QMenu, QWidget

from aes_desk.library.library import Library
from aes_desk.support.bundled import SAMPLE_NOTICE
from aes_desk.support.phrases import counted
from aes_desk.ui.common.screen import page_header
from aes_desk.ui.library import years
from aes_desk.ui.library.assignments.listing import AssignmentList
from aes_desk.ui.library.open_library import OpenLibrary
from aes_desk.ui.library.students.listing import StudentList
from aes_desk.ui.library.students.matches_dialog import MatchesDialog
from aes_desk.ui.widgets.buttons import button, tool_button
from aes_desk.ui.widgets.layout import column, row
from aes_desk.ui.widgets.menus import add_action
from aes_desk.ui.widgets.notices import Banner
from aes_desk.ui.widgets.text import OneLine, named


class LibraryPage(QWidget):
    def __init__(self, shared: OpenLibrary) -> None:
        super().__init__()
        self._shared = shared
        self.summary = OneLine(role="muted")
        self.year = named(QComboBox(), "Year")
        self.year.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.year.activated.connect(lambda at: shared.show(shared.library, self.year.itemData(at)))
        self.new_button = button("New assignment…", role="primary", icon="plus")
        self.open_button = button("Open…", icon="folder-open-outline")
        more, menu = tool_button("dots-vertical", "More about the library"), QMenu(self)
        more.setMenu(menu)
        self._add = add_action(
            menu, "Add a folder of assignments…", partial(years.add_folder, shared), icon="folder-plus-outline"
        )
        self._archive = add_action(menu, "Archive this year…", partial(years.archive, shared), icon="archive-outline")
        self.sample = Banner(button("Leave the sample", lambda: shared.show(Library())))
        self.archived = Banner(button("Bring it back", partial(years.bring_back, shared)))
        self.problem = Banner()
        self.unsure = Banner(button("Say whose…", self._settle))
        self.assignments, self.students = AssignmentList(shared), StudentList(shared)
        body = row(spacing=16)
        body.addWidget(self.assignments, 3)
        body.addWidget(self.students, 2)
        header = page_header("Library", self.summary, self.year, self.open_button, self.new_button, more)
        notices = (self.problem, self.sample, self.archived, self.unsure)
        self.setLayout(column(header, *notices, body, spacing=12, margin=22, grow=body))
        shared.changed.connect(self._refresh)

    def _refresh(self) -> None:
        shared, found = self._shared, self._shared.survey
        year, is_sample = shared.catalogue[shared.year], shared.library.is_sample
        self.year.clear()
        for name in ("", *reversed(list(filter(None, shared.catalogue)))):
            self.year.addItem(name or "This year", name)
        self.year.setCurrentIndex(self.year.findData(shared.year))
        self.year.setVisible(len(shared.catalogue) > 1)
        parts = [counted(len(year.entries), "assignment")]
        parts += [counted(len(found.students), "student")] if found else []
        parts += [counted(len(found.sections), "section")] if found and found.sections else []
        self.summary.setText(" · ".join(parts))
        self._add.setEnabled(not is_sample)
        self._archive.setEnabled(not (shared.year or is_sample) and bool(year.entries or year.students))
        self.problem.say(shared.problem, "danger")
        self.sample.say(SAMPLE_NOTICE if is_sample else "")
        self.archived.say("This year is archived. Its files still open, and can be sources." if shared.year else "")
        unsure = [filed for filed in (found.assignments if found else ()) if filed.questions]
        count = sum(len(filed.questions) for filed in unsure)
        where = f"“{unsure[0].entry.title}”" if len(unsure) == 1 else counted(len(unsure), "assignment")
        are = "is" if count == 1 else "are"
        said = f"{counted(count, 'essay')} in {where} {are} not matched to a student. Nothing is guessed."
        self.unsure.say(said if unsure else "", "warning")

    def _settle(self) -> None:
        if found := self._shared.survey:
            MatchesDialog(self._shared, found, next(filed for filed in found.assignments if filed.questions)).open()
