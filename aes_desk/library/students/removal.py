"""Removes a student from every assignment, and from the backups and caches. It cannot be undone.

In a backup nobody can be asked, so whatever may be theirs and is nobody else's goes.
"""

import shutil
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import ExitStack, closing
from dataclasses import dataclass, replace
from pathlib import Path

from aes_desk.assignment.people.sections import attendance
from aes_desk.assignment.scoring.concerns import unread_concerns
from aes_desk.exchange.grades.record import forget
from aes_desk.exchange.students.outcome import Recogniser
from aes_desk.library.library import Library
from aes_desk.library.membership import shares_key
from aes_desk.library.students.erasing import Subject, erased, words_left
from aes_desk.library.students.traces import Trace, Traces
from aes_desk.storage import backups, database, schema, tables
from aes_desk.storage.database import DamagedProject, explained, read_state
from aes_desk.storage.file import ProjectFile
from aes_desk.storage.state import SUFFIX, ProjectState
from aes_desk.support.errors import InputError, ProjectError
from aes_desk.support.folders import all_backups_folder, all_caches_folder, recovery_folder
from aes_desk.support.messages import Progress, listed, reported, silent
from aes_desk.values.identity import Identity


@dataclass(frozen=True)
class Removed:
    changed: list[Path]
    left: list[str]
    """A sentence for each file that may still hold something of theirs."""


def remove_student(library: Library, traces: Traces, also: Sequence[Trace], progress: Progress = silent) -> Removed:
    """`also` are those of the other traces that the teacher chose. Nothing changes unless every file can be opened."""
    chosen = [traces.student, *also]
    subjects = [trace.subject for trace in chosen if trace.subject]

    def cleared(state: ProjectState, path: Path) -> ProjectState:
        after = _cleared(state, path, chosen, traces.files[path])
        if len(unread_concerns(after)) < len(unread_concerns(state)):
            raise InputError(f"Their work in “{path.stem}” has a concern that you have not read. Read it there first.")
        return after

    changing, staying, left = [], set[str](), []
    for path in reported(list(traces.files), "Removing their work", progress):
        after = cleared(state := read_state(path), path)
        changing += [] if after is state else [path]
        staying.update(e.content for rows in (after.essays, after.drafts) for e in rows.values() if e.content)
        if words := [w for each in subjects if each.year_id == traces.files[path] for w in words_left(after, each)]:
            left.append(f"“{path.stem}” still has {listed(words)} in its task or feedback, as it may be someone else.")
    with ExitStack() as stack:
        for file in [stack.enter_context(closing(ProjectFile(path))) for path in changing]:
            file.save(cleared(file.state, file.path))
            file.compact()
            # Closing the file makes a new backup.
            backups.delete_backups(file.id)
    clear_backups(subjects, traces.project_years, staying)
    forget({text for subject in subjects for text in subject.texts} - staying)
    with explained(all_caches_folder(), f"The cache “{all_caches_folder()}” could not be deleted"):
        for folder in all_caches_folder().glob("*/"):
            shutil.rmtree(folder)
    gone = {(subject.year_id, subject.student.id) for subject in subjects}
    with library.editing(erasing=True) as catalogue:
        for name, year in catalogue.items():
            catalogue[name] = year.with_students([each for each in year.students if (year.id, each.id) not in gone])
    unread = [
        f"“{each.entry.title}” could not be read. Once it is back, remove them again." for each in traces.unavailable
    ]
    return Removed(changing, [*unread, *_unlisted_copies(list(traces.files), subjects), *left])


def _cleared(state: ProjectState, path: Path, chosen: Sequence[Trace], year_id: str) -> ProjectState:
    own = {key: w for trace in chosen for where, key, w in trace.own if where == path and key in state.essays}
    copies = {key for trace in chosen for where, key in trace.copies if where == path}
    for subject in (trace.subject for trace in chosen if trace.subject):
        theirs, own = (own, {}) if subject.year_id == year_id else ({}, own)
        state = erased(state, subject, theirs, copies, year_id)
    return state


def _unlisted_copies(known: Sequence[Path], subjects: Sequence[Subject]) -> Iterator[str]:
    """Files that are the teacher's own to delete, such as the copy that is set aside when a backup is restored."""
    for folder in dict.fromkeys([*(path.parent for path in known), recovery_folder()]):
        for path in sorted(folder.glob(f"*{SUFFIX}")):
            if path not in known and may_hold(path, subjects):
                yield f"“{path}” is not in the library and may hold their work. Delete it, or add it and repeat this."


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
        text, alone = prompt.essays[key].content, key not in prompt.authorship or not prompt.authorship[key].members
        named = at in matching.certain or index in matching.fitting.get(at, ()) or names.find(replace(writer, place=""))
        by_id = at in matching.certain and shares_key(writer, subject.student.identity)
        by_name = named and (text in subject.texts or (in_class and text not in staying))
        if matching.certain.get(at, index) == index and (by_id or by_name or (alone and text in subject.texts)):
            yield key, writer
