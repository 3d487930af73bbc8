"""What the library does for an assignment as it is opened."""

from dataclasses import replace
from datetime import UTC, datetime

from aes_desk.assignment.assignment import Assignment
from aes_desk.assignment.intake.writers import held_answers, held_writers
from aes_desk.assignment.people.attendance import attendance
from aes_desk.assignment.people.sections import with_roster
from aes_desk.assignment.people.students import with_answers
from aes_desk.exchange.students.answers import Recogniser
from aes_desk.library.catalogue import CatalogueEntry, Year
from aes_desk.library.library import Library
from aes_desk.library.membership.rosters import roster_for, with_strangers
from aes_desk.library.survey import Survey
from aes_desk.support.paths import resolved


def welcome(library: Library, assignment: Assignment, surveyed: Survey | None = None) -> str:
    """List it, and bring its roster up to date. Returns the name of its year.

    A survey that is to hand also gives it the answers about its writers that were given in other assignments.
    """
    state, (entry, year) = assignment.state, listed(library, assignment)
    if surveyed and any(filed.entry.path == entry.path for filed in surveyed.assignments):
        held, writers = held_answers(state), Recogniser([each.identity for each in held_writers(state)])
        answered = {at for writer, _ in held for at in writers.find(replace(writer, place=""))}
        news = {pair: same for pair, same in surveyed.answers.items() if set(writers.find(pair[0])) - answered}
        state = with_answers(state, {**held, **news})
    if students := with_strangers(year.students, state):
        state = with_roster(state, roster_for(state, attendance(state, students)))
    assignment.start_from(replace(state, set_at=entry.set_at))
    return year.name


def listed(library: Library, assignment: Assignment) -> tuple[CatalogueEntry, Year]:
    path = resolved(assignment.path)
    earlier = (entry.set_at for year in library.catalogue().values() for entry in year.entries if entry.path == path)
    entry = CatalogueEntry(path, assignment.id, assignment.state.set_at or next(earlier, datetime.now(UTC)))
    return entry, library.note_opened(entry)
