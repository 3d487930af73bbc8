"""What the library writes into an assignment, as it is opened or while it is closed."""

from collections.abc import Callable
from contextlib import closing
from dataclasses import replace
from datetime import UTC, datetime

from aes_desk.assignment.assignment import Assignment
from aes_desk.assignment.exporting import recording
from aes_desk.assignment.intake.writers import held_answers, held_writers
from aes_desk.assignment.people.sections import attendance, with_roster
from aes_desk.assignment.people.students import with_answers
from aes_desk.exchange.students.outcome import Recogniser
from aes_desk.library import files
from aes_desk.library.catalogue import CatalogueEntry, Year
from aes_desk.library.files import find_copies
from aes_desk.library.library import Library
from aes_desk.library.membership import Classes, roster_for, with_strangers
from aes_desk.library.stage import as_finished
from aes_desk.library.year_index import IndexedAssignment, YearIndex
from aes_desk.storage.file import ProjectFile
from aes_desk.storage.state import ProjectState
from aes_desk.support.paths import resolved


def welcome(library: Library, assignment: Assignment, index: YearIndex | None = None) -> tuple[str, str]:
    """List it, and bring its roster up to date. Returns the name of its year and, if it is a copy, a note on that.

    An index that is to hand also gives it the answers about its writers that were given in other assignments.
    """
    if assignment.state.is_blind:
        return "", ""
    state, (entry, year, copy_note) = assignment.state, listed(library, assignment)
    if index and any(indexed.entry.path == entry.path for indexed in index.assignments):
        held, writers = held_answers(state), Recogniser([each.identity for each in held_writers(state)])
        answered = {at for writer, _ in held for at in writers.find(replace(writer, place=""))}
        news = {pair: same for pair, same in index.answers.items() if set(writers.find(pair[0])) - answered}
        state = with_answers(state, {**held, **news})
    assignment.start_from(replace(_with_roster_of(year, state), set_at=entry.set_at))
    return year.name, copy_note


def listed(library: Library, assignment: Assignment) -> tuple[CatalogueEntry, Year, str]:
    """A copy joins the year of its original."""
    path = resolved(assignment.path)
    years = {entry: name for name, year in library.catalogue().items() for entry in year.entries}
    earlier = (entry.set_at for entry in years if entry.path == path)
    entry = CatalogueEntry(path, assignment.id, assignment.state.set_at or next(earlier, datetime.now(UTC)))
    related = [each for each in years if each.path != path and each.set_at == entry.set_at]
    copies = find_copies(files.readable([*related, entry] if related else []))
    twins = [copies[entry].original] if entry in copies else [e for e, c in copies.items() if c.original == entry]
    year = library.note_opened(entry, years[twins[0]] if twins else "")
    return entry, year, copies[entry].note if entry in copies else ""


def amend(library: Library, indexed: IndexedAssignment, change: Callable[[ProjectState], ProjectState]) -> None:
    """The roster is the library's present one, since another window may have changed it."""
    years = (year for year in library.catalogue().values() if indexed.entry.path in (e.path for e in year.entries))
    with closing(ProjectFile(indexed.entry.path)) as file:
        file.save(change(replace(_with_roster_of(next(years, Year()), file.state), set_at=indexed.entry.set_at)))


def mark_finished(library: Library, indexed: IndexedAssignment, finished: bool = True) -> None:
    """Scores that were typed into a gradebook can come back like any others, so they are recorded as an export."""

    def marked(state: ProjectState) -> ProjectState:
        with recording(state, state.essays):
            return as_finished(state)

    amend(library, indexed, marked if finished else lambda state: replace(state, finished={}))


def set_date(library: Library, indexed: IndexedAssignment, set_at: datetime) -> None:
    """The dates put the year in order."""
    amend(library, indexed, lambda state: replace(state, set_at=set_at))


def _with_roster_of(year: Year, state: ProjectState) -> ProjectState:
    if not (students := with_strangers(year.students, state)):
        return state
    return with_roster(state, roster_for(state, Classes(students).checked(attendance(state, students))))
