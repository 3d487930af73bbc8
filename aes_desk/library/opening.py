"""What the library does for an assignment as it is opened."""

from dataclasses import replace
from datetime import UTC, datetime

from aes_desk.assignment.assignment import Assignment
from aes_desk.assignment.attendance import attendance
from aes_desk.assignment.sections import with_roster
from aes_desk.library.catalogue import Entry, Year
from aes_desk.library.library import Library
from aes_desk.library.students.rosters import roster_for, with_strangers
from aes_desk.support.paths import resolved


def welcome(library: Library, assignment: Assignment) -> str:
    """List it, and bring its roster up to date. Returns the name of its year."""
    state, (entry, year) = assignment.state, listed(library, assignment)
    if students := with_strangers(year.students, state):
        state = with_roster(state, roster_for(state, attendance(state, students)))
    assignment.start_from(replace(state, set_at=entry.set_at))
    return year.name


def listed(library: Library, assignment: Assignment) -> tuple[Entry, Year]:
    path = resolved(assignment.path)
    earlier = (entry.set_at for year in library.catalogue().values() for entry in year.entries if entry.path == path)
    entry = Entry(path, assignment.id, assignment.state.set_at or next(earlier, datetime.now(UTC)))
    return entry, library.note_opened(entry)
