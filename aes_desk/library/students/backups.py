"""Takes a student out of backups, where nobody can be asked, so whatever may be theirs and is nobody else's goes."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import replace
from pathlib import Path

from aes_desk.assignment.people.attendance import attendance
from aes_desk.exchange.students.answers import Recogniser
from aes_desk.library.membership.namesakes import shares_key
from aes_desk.library.students.erasing import Subject, erased
from aes_desk.storage import database, schema, tables
from aes_desk.storage.faults import DamagedProject, explained
from aes_desk.storage.state import SUFFIX, ProjectState
from aes_desk.support.errors import ProjectError
from aes_desk.support.folders import all_backups_folder
from aes_desk.values.identity import Identity

_SMALLEST_CLASS = 3
"""Fewer essays do not show that a project is another class's."""


def clear_backups(subjects: Sequence[Subject], years: Mapping[str, str], staying: Collection[str]) -> None:
    """They are rewritten, not deleted: those of a project that is lost or damaged are all that is left of it.

    `years` has the year of each listed project, by their ids. `staying` are the texts that the assignments keep.
    """
    for path in sorted(all_backups_folder().glob(f"*/*{SUFFIX}")):
        with explained(path, f"The backup “{path}” could not be cleared"):
            try:
                _rewrite(path, subjects, years.get(path.parent.name), staying)
            except DamagedProject:
                path.unlink()
    for half_written in all_backups_folder().glob("*/*.part*"):
        with explained(half_written, f"“{half_written}” could not be deleted"):
            half_written.unlink()


def may_hold(path: Path, subjects: Sequence[Subject]) -> bool:
    try:
        state = database.read_state(path)
    except ProjectError:
        return True
    return _without(state, subjects, None, ()) is not state


def _rewrite(path: Path, subjects: Sequence[Subject], year: str | None, staying: Collection[str]) -> None:
    state = database.read_state(path)
    if (cleared := _without(state, subjects, year, staying)) is not state:
        with closing(database.connect(path)) as connection:
            schema.migrate(connection)
            with connection:
                connection.execute("BEGIN")
                tables.save(connection, state, cleared)
            connection.execute("VACUUM")


def _without(
    state: ProjectState, subjects: Sequence[Subject], year: str | None, staying: Collection[str]
) -> ProjectState:
    for subject in subjects:
        prompts = (ProjectState(essays=source.essays) for source in state.sources.values())
        copies = {key for prompt in prompts for key, _ in _likely(prompt, subject, staying)}
        own = dict(_likely(state, subject, staying)) if year in (None, subject.year_id) else {}
        state = erased(state, subject, own, copies, year)
    return state


def _likely(prompt: ProjectState, subject: Subject, staying: Collection[str]) -> Iterator[tuple[int, Identity]]:
    """The essays that are theirs, and those that are nobody's for certain and have their text or name.

    A name alone does not count on an essay that the teacher is keeping, or in another class.
    """
    found = subject.classes.checked(attendance(prompt, subject.classmates, subject.answers))
    matching, index, names = found.matching, subject.classmates.index(subject.student), Recogniser(subject.names)
    in_class = index not in found.outsiders or len(found.keys) < _SMALLEST_CLASS
    for at, (key, writer) in enumerate(zip(found.keys, matching.writers, strict=True)):
        text, alone = prompt.essays[key].text, key not in prompt.authorship or not prompt.authorship[key].members
        named = at in matching.certain or index in matching.fitting.get(at, ()) or names.find(replace(writer, place=""))
        by_id = at in matching.certain and shares_key(writer, subject.student.identity)
        by_name = named and (text in subject.texts or (in_class and text not in staying))
        if matching.certain.get(at, index) == index and (by_id or by_name or (alone and text in subject.texts)):
            yield key, writer
