"""The library: a year's assignments beside its students."""

from collections.abc import Iterator, Sequence
from datetime import date, datetime, time
from functools import partial
from typing import cast

from PySide6.QtCore import QDate, QLocale
from PySide6.QtWidgets import QComboBox, QDateEdit, QFrame, QMenu, QWidget

from aes_desk.library.catalogue import CatalogueEntry, usual_name
from aes_desk.library.library import Joined, Library
from aes_desk.library.stage import Stage
from aes_desk.library.updating import mark_finished, set_date
from aes_desk.library.year_index import IndexedAssignment, UnavailableFile
from aes_desk.storage.state import SUFFIX
from aes_desk.support.folders import SAMPLE_NOTICE
from aes_desk.support.messages import counted, listed
from aes_desk.ui.common.dialogs import AbsencesDialog
from aes_desk.ui.common.screen import page_header
from aes_desk.ui.library.open_library import OpenLibrary, Question, TextQuestion
from aes_desk.ui.library.roster import MatchesDialog
from aes_desk.ui.library.student_list import StudentList
from aes_desk.ui.widgets import dialogs
from aes_desk.ui.widgets.background import IncrementalWork
from aes_desk.ui.widgets.buttons import add_action, button, entry_button, tool_button
from aes_desk.ui.widgets.layout import STRETCH, clear, column, frame, row, scrolled
from aes_desk.ui.widgets.notices import Banner
from aes_desk.ui.widgets.text import OneLine, label, named, paragraph

_Found = IndexedAssignment | UnavailableFile | None
_ROWS_AT_A_TIME = 3
_TONES = {Stage.TO_GRADE: "info", Stage.TO_REVIEW: "warning", Stage.EXPORTED: "good"}


class AssignmentList(QFrame):
    def __init__(self, shared: OpenLibrary) -> None:
        super().__init__()
        self._shared = shared
        self._rows, self._listing = column(spacing=6), IncrementalWork(self)
        self._empty = paragraph("No assignment yet. Start one with New assignment.", "muted")
        listing = scrolled(column(self._empty, self._rows, STRETCH))
        self.setProperty("role", "card")
        self.setLayout(column(label("Assignments", "heading"), listing, spacing=10, margin=16, grow=listing))
        shared.changed.connect(self._refresh)

    def _refresh(self) -> None:
        shared, found = self._shared, self._shared.index
        listed: list[tuple[CatalogueEntry, _Found]] = [(e, None) for e in shared.catalogue[shared.year].entries]
        if found:
            listed = [(each.entry, each) for each in found.files] + [(each.entry, each) for each in found.unavailable]
        self._empty.setVisible(not listed)
        pieces = self._replace_rows(sorted(listed, key=lambda pair: pair[0].set_at, reverse=True))
        next(pieces, None)
        self._listing.start(pieces)

    def _replace_rows(self, listed: Sequence[tuple[CatalogueEntry, _Found]]) -> Iterator[None]:
        """A few at a time, as a year's assignments at once would hold up the window."""
        clear(self._rows)
        for number, (entry, each) in enumerate(listed, 1):
            self._rows.addWidget(line := self._row(entry, each))
            line.show()
            if number % _ROWS_AT_A_TIME == 0:
                yield

    def _row(self, entry: CatalogueEntry, each: _Found) -> QWidget:
        is_gone = isinstance(each, UnavailableFile) and each.is_gone
        action = partial(self._locate, entry) if is_gone else lambda: self._shared.essay_wanted.emit(entry.path, None)
        detail, stage, tone = _described(entry, each)
        unread = each.unread_concerns if isinstance(each, IndexedAssignment) else 0
        tags = [*([_tag(counted(unread, "unread concern"), "danger")] if unread else []), _tag(stage, tone)]
        opener = entry_button(entry.title, detail, action, trailing=frame(row(*tags, spacing=6)) if stage else None)
        more = tool_button("dots-vertical", f"More about {entry.title}")
        more.setMenu(self._menu(more, entry, each))
        return frame(row(opener, more, spacing=2, grow=opener))

    def _menu(self, parent: QWidget, entry: CatalogueEntry, each: _Found) -> QMenu:
        shared, menu = self._shared, QMenu(parent)
        if isinstance(each, IndexedAssignment) and not each.copy_note and (year := shared.index):
            state, indexed = each.state, each
            absences = partial(AbsencesDialog, shared.owner, entry.title, indexed.absences)
            absent = add_action(menu, "Who has not handed in…", lambda: absences().open())
            absent.setEnabled(bool(state.roster and state.essays))
            whose = add_action(menu, "Whose essays these are…", lambda: MatchesDialog(shared, year, indexed).open())
            whose.setEnabled(bool(state.essays))
            add_action(menu, "Change the date…", partial(self._change_date, indexed))
            done = indexed.standing.stage is Stage.EXPORTED
            if state.essays and (state.finished or not done):
                change = partial(mark_finished, shared.library, indexed, not done)
                add_action(
                    menu, "Mark as not exported" if done else "Mark as exported", partial(shared.attempt, change)
                )
        if isinstance(each, IndexedAssignment):
            add_action(menu, "Open its folder", partial(dialogs.show_folder, entry.path.parent))
        elif each:
            add_action(menu, "Find the file…", partial(self._locate, entry))
        menu.addSeparator()
        add_action(menu, "Take off the library…", partial(self._forget, entry))
        return menu

    def _locate(self, entry: CatalogueEntry) -> None:
        if path := dialogs.ask_open_file(self, f"Where is “{entry.title}”?", f"AES Desk project (*{SUFFIX})"):
            self._shared.attempt(partial(self._shared.library.relocate, entry, path), "That is not the file")

    def _forget(self, entry: CatalogueEntry) -> None:
        text = "Its file stays where it is, and comes back to the library if you open it again."
        if any(each.path == entry.path for each in self._shared.with_concerns):
            text += " It has concerns that you have not read."
        forget = partial(self._shared.attempt, partial(self._shared.library.forget, entry))
        dialogs.confirm(self._shared.owner, f"Take “{entry.title}” off the library?", text, "Take it off", forget)

    def _change_date(self, indexed: IndexedAssignment) -> None:
        def change() -> None:
            chosen = cast(datetime, field.date().toPython())
            set_date(self._shared.library, indexed, datetime.combine(chosen, time(12)).astimezone())

        field = QDateEdit(_day(indexed.entry))
        field.setDisplayFormat("d MMMM yyyy")
        intro = "The dates put the assignments in order, on each student’s page too."
        Question(self._shared, f"When was “{indexed.entry.title}” set?", intro, "Change", field, change).open()


def _tag(text: str, tone: str) -> QWidget:
    tag = frame(row(label(text, "strong")))
    tag.setContentsMargins(9, 3, 9, 3)
    tag.setProperty("tone", tone)
    return tag


def written_date(entry: CatalogueEntry) -> str:
    return QLocale(QLocale.Language.English).toString(_day(entry), "d MMM yyyy")


def _day(entry: CatalogueEntry) -> QDate:
    day = entry.set_at.astimezone()
    return QDate(day.year, day.month, day.day)


def _described(entry: CatalogueEntry, each: _Found) -> tuple[str, str, str]:
    """A line of detail, the state, and its tone."""
    if each is None:
        return written_date(entry), "", ""
    if isinstance(each, UnavailableFile):
        hint, state = ("Click to find it. ", "Missing") if each.is_gone else ("", "Unreadable")
        return hint + each.problem, state, "danger"
    if each.copy_note:
        return each.copy_note, "Copy", "warning"
    standing, absent = each.standing, sum(absence.is_sure for absence in each.absences)
    parts = (
        written_date(entry),
        counted(standing.essays, "essay") if standing.essays else "",
        f"{standing.graded:,} graded by you" if standing.graded else "",
        standing.waiting,
        f"{absent:,} not handed in" if absent else "",
    )
    return " · ".join(filter(None, parts)), standing.stage.capitalize(), _TONES[standing.stage]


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
