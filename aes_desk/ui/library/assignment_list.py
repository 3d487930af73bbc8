"""A year's assignments, the latest first."""

from datetime import datetime, time
from functools import partial
from typing import cast

from PySide6.QtCore import QDate, QLocale
from PySide6.QtWidgets import QDateEdit, QFrame, QMenu, QWidget

from aes_desk.library.catalogue import CatalogueEntry
from aes_desk.library.stage import Stage
from aes_desk.library.updating import mark_finished, set_date
from aes_desk.library.year_index import IndexedAssignment, UnavailableFile
from aes_desk.storage.state import SUFFIX
from aes_desk.support.messages import counted
from aes_desk.ui.common.dialogs import AbsencesDialog
from aes_desk.ui.library.open_library import OpenLibrary, Question
from aes_desk.ui.library.roster import MatchesDialog
from aes_desk.ui.widgets import dialogs
from aes_desk.ui.widgets.buttons import add_action, entry_button, tool_button
from aes_desk.ui.widgets.layout import STRETCH, clear, column, frame, row, scrolled
from aes_desk.ui.widgets.text import label, paragraph

_TONES = {Stage.TO_GRADE: "info", Stage.TO_REVIEW: "warning", Stage.EXPORTED: "good"}


class AssignmentList(QFrame):
    def __init__(self, shared: OpenLibrary) -> None:
        super().__init__()
        self._shared = shared
        self._rows = column(spacing=6)
        self._empty = paragraph("No assignment yet. Start one with New assignment.", "muted")
        listing = scrolled(column(self._empty, self._rows, STRETCH))
        self.setProperty("role", "card")
        self.setLayout(column(label("Assignments", "heading"), listing, spacing=10, margin=16, grow=listing))
        shared.changed.connect(self._refresh)

    def _refresh(self) -> None:
        shared, found = self._shared, self._shared.index
        listed: list[tuple[CatalogueEntry, IndexedAssignment | UnavailableFile | None]] = [
            (e, None) for e in shared.catalogue[shared.year].entries
        ]
        if found:
            listed = [(each.entry, each) for each in found.files] + [(each.entry, each) for each in found.unavailable]
        clear(self._rows)
        for entry, each in sorted(listed, key=lambda pair: pair[0].set_at, reverse=True):
            self._rows.addWidget(line := self._row(entry, each))
            line.show()
        self._empty.setVisible(not listed)

    def _row(self, entry: CatalogueEntry, each: IndexedAssignment | UnavailableFile | None) -> QWidget:
        is_gone = isinstance(each, UnavailableFile) and each.is_gone
        action = partial(self._locate, entry) if is_gone else lambda: self._shared.essay_wanted.emit(entry.path, None)
        detail, stage, tone = _described(entry, each)
        unread = each.unread_concerns if isinstance(each, IndexedAssignment) else 0
        tags = [*([_tag(counted(unread, "unread concern"), "danger")] if unread else []), _tag(stage, tone)]
        opener = entry_button(entry.title, detail, action, trailing=frame(row(*tags, spacing=6)) if stage else None)
        more = tool_button("dots-vertical", f"More about {entry.title}")
        more.setMenu(self._menu(more, entry, each))
        return frame(row(opener, more, spacing=2, grow=opener))

    def _menu(self, parent: QWidget, entry: CatalogueEntry, each: IndexedAssignment | UnavailableFile | None) -> QMenu:
        shared, menu = self._shared, QMenu(parent)
        if isinstance(each, IndexedAssignment) and not each.copy_note and (year := shared.index):
            state, indexed = each.state, each
            absent = add_action(
                menu,
                "Who has not handed in…",
                lambda: AbsencesDialog(shared.owner, entry.title, indexed.absences).open(),
            )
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
        text += " It has concerns that you have not read." * any(
            e.path == entry.path for e in self._shared.with_concerns
        )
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


def _described(entry: CatalogueEntry, each: IndexedAssignment | UnavailableFile | None) -> tuple[str, str, str]:
    """A line of detail, the state, and its tone."""
    if each is None:
        return written_date(entry), "", ""
    if isinstance(each, UnavailableFile):
        return (
            f"{'Click to find it. ' * each.is_gone}{each.problem}",
            "Missing" if each.is_gone else "Unreadable",
            "danger",
        )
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
