"""The library: a year's assignments beside its students."""

from datetime import date
from functools import partial

from PySide6.QtWidgets import QComboBox, QMenu, QWidget

from aes_desk.library.catalogue import usual_name
from aes_desk.library.library import Joined, Library
from aes_desk.support.folders import SAMPLE_NOTICE
from aes_desk.support.messages import counted, listed
from aes_desk.ui.common.screen import page_header
from aes_desk.ui.library.assignment_list import AssignmentList
from aes_desk.ui.library.open_library import OpenLibrary, TextQuestion
from aes_desk.ui.library.roster import MatchesDialog
from aes_desk.ui.library.student_list import StudentList
from aes_desk.ui.widgets import dialogs
from aes_desk.ui.widgets.buttons import add_action, button, tool_button
from aes_desk.ui.widgets.layout import column, row
from aes_desk.ui.widgets.notices import Banner
from aes_desk.ui.widgets.text import OneLine, named

_MOST_NOTES = 5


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
            menu, "Add a folder of assignments…", partial(add_folder, shared), icon="folder-plus-outline"
        )
        self._archive = add_action(menu, "Archive this year…", partial(_archive, shared), icon="archive-outline")
        self.sample = Banner(button("Leave the sample", lambda: shared.show(Library())))
        self.archived = Banner(button("Bring it back", partial(_bring_back, shared)))
        self.problem = Banner()
        self.notices = Banner(button("OK", lambda: shared.attempt(shared.library.dismiss_notices)))
        self.concerns = Banner(button("Read them", self._open_concerns))
        self.unsure = Banner(button("Say whose…", self._match_essays))
        self.assignments, self.students = AssignmentList(shared), StudentList(shared)
        body = row(spacing=16)
        body.addWidget(self.assignments, 3)
        body.addWidget(self.students, 2)
        header = page_header("Library", self.summary, self.year, self.open_button, self.new_button, more)
        notices = (self.problem, self.concerns, self.notices, self.sample, self.archived, self.unsure)
        self.setLayout(column(header, *notices, body, spacing=12, margin=22, grow=body))
        shared.changed.connect(self._refresh)

    def _refresh(self) -> None:
        shared, found = self._shared, self._shared.index
        year, is_sample = shared.catalogue[shared.year], shared.library.is_sample
        self.year.clear()
        for name in ("", *reversed(list(filter(None, shared.catalogue)))):
            self.year.addItem(name or "This year", name)
        self.year.setCurrentIndex(self.year.findData(shared.year))
        self.year.setVisible(len(shared.catalogue) > 1)
        parts = [counted(len(year.entries) - len(found.copies if found else ()), "assignment")]
        parts += [counted(len(found.students), "student")] if found else []
        parts += [counted(len(found.sections), "section")] if found and found.sections else []
        self.summary.setText(" · ".join(parts))
        self._add.setEnabled(not is_sample)
        self._archive.setEnabled(not (shared.year or is_sample) and bool(year.entries or year.students))
        self.problem.say(shared.problem, "danger")
        self.notices.say("\n".join(shared.notices), "warning")
        titles = listed(entry.title for entry in shared.with_concerns)
        self.concerns.say(
            titles and f"A child may need help: there are concerns that you have not read in {titles}.", "danger"
        )
        self.sample.say(SAMPLE_NOTICE if is_sample else "")
        self.archived.say("This year is archived. Its files still open, and can be sources." if shared.year else "")
        unsure = [indexed for indexed in (found.assignments if found else ()) if indexed.questions]
        count = sum(len(indexed.questions) for indexed in unsure)
        where = f"“{unsure[0].entry.title}”" if len(unsure) == 1 else counted(len(unsure), "assignment")
        are = "is" if count == 1 else "are"
        said = f"{counted(count, 'essay')} in {where} {are} not matched to a student. Nothing is guessed."
        self.unsure.say(said if unsure else "", "warning")

    def _open_concerns(self) -> None:
        self._shared.essay_wanted.emit(self._shared.with_concerns[0].path, None)

    def _match_essays(self) -> None:
        if found := self._shared.index:
            MatchesDialog(
                self._shared, found, next(indexed for indexed in found.assignments if indexed.questions)
            ).open()


def add_folder(shared: OpenLibrary) -> None:
    def report(joined: Joined) -> None:
        shared.refresh()
        if joined.notes or not joined.added:
            notes = "\n\n".join(joined.notes[:_MOST_NOTES]) or "Everything in that folder was in the library already."
            dialogs.tell(shared.owner, f"Added {counted(len(joined.added), 'assignment')}", notes)

    if folder := dialogs.ask_folder(shared.owner, "Choose a folder of assignments"):
        work = partial(shared.library.add, [folder], shared.year)
        shared.wait_for("Looking for assignments", work, report, "Nothing was added")


def _archive(shared: OpenLibrary) -> None:
    intro = (
        "Its assignments and students are put away under this name, and you start with an empty year. "
        "No file is moved or changed, and next year’s assignments can still learn from these."
    )
    dates = [entry.set_at.date() for entry in shared.catalogue[""].entries] or [date.today()]
    TextQuestion(shared, "Archive this year", intro, "Archive", shared.library.archive, usual_name(dates)).open()


def _bring_back(shared: OpenLibrary) -> None:
    shared.attempt(partial(shared.library.bring_back, shared.year), "The year stays archived")
