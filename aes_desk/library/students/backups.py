"""Takes a student out of backups, where nobody can be asked, so whatever may be theirs goes."""

from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from pathlib import Path

from aes_desk.assignment.people.attendance import attendance
from aes_desk.exchange.students.answers import Recogniser
from aes_desk.library.students.erasing import Subject, erased
from aes_desk.storage import database, schema, tables
from aes_desk.storage.faults import DamagedProject, explained
from aes_desk.storage.state import SUFFIX, ProjectState
from aes_desk.support.errors import ProjectError
from aes_desk.support.folders import all_backups_folder
from aes_desk.values.identity import Identity


def clear_backups(subjects: Sequence[Subject]) -> None:
    """They are rewritten, not deleted: those of a project that is lost or damaged are all that is left of it."""
    for path in sorted(all_backups_folder().glob(f"*/*{SUFFIX}")):
        with explained(path, f"The backup “{path}” could not be cleared"):
            try:
                _rewrite(path, subjects)
            except DamagedProject:
                path.unlink()
    for half_written in all_backups_folder().glob("*/*.partial*"):
        with explained(half_written, f"“{half_written}” could not be deleted"):
            half_written.unlink()


def may_hold(path: Path, subjects: Sequence[Subject]) -> bool:
    try:
        state = database.read_state(path)
    except ProjectError:
        return True
    return _without(state, subjects) is not state


def _rewrite(path: Path, subjects: Sequence[Subject]) -> None:
    state = database.read_state(path)
    if (cleared := _without(state, subjects)) is not state:
        with closing(database.connect(path)) as connection:
            schema.migrate(connection)
            with connection:
                connection.execute("BEGIN")
                tables.save(connection, state, cleared)
            connection.execute("VACUUM")


def _without(state: ProjectState, subjects: Sequence[Subject]) -> ProjectState:
    for subject in subjects:
        prompts = (ProjectState(essays=source.essays) for source in state.sources.values())
        copies = {key for prompt in prompts for key, _ in _likely(prompt, subject)}
        state = erased(state, subject, dict(_likely(state, subject)), copies)
    return state


def _likely(prompt: ProjectState, subject: Subject) -> Iterator[tuple[int, Identity]]:
    """The essays that are theirs, and those that are nobody's for certain and have their name or text."""
    found, names = attendance(prompt, subject.classmates, subject.answers), Recogniser(subject.names)
    matching, index = found.matching, subject.classmates.index(subject.student)
    for at, (key, writer) in enumerate(zip(found.keys, matching.writers, strict=True)):
        named = index in matching.fitting.get(at, ()) or names.find(replace(writer, place=""))
        alone = key not in prompt.authorship or not prompt.authorship[key].members
        if matching.certain.get(at, index) == index and (
            at in matching.certain or named or (alone and prompt.essays[key].text in subject.texts)
        ):
            yield key, writer
