"""Removes a student from every assignment, and from the backups and caches. It cannot be undone."""

import shutil
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing
from dataclasses import dataclass
from pathlib import Path

from aes_desk.assignment.scoring.concerns import unread_concerns
from aes_desk.exchange.grades.record import forget
from aes_desk.library.library import Library
from aes_desk.library.students.backups import clear_backups, may_hold
from aes_desk.library.students.erasing import Subject, erased, words_left
from aes_desk.library.students.traces import Trace, Traces
from aes_desk.storage import backups
from aes_desk.storage.database import read_state
from aes_desk.storage.faults import explained
from aes_desk.storage.file import ProjectFile
from aes_desk.storage.state import SUFFIX, ProjectState
from aes_desk.support.errors import InputError
from aes_desk.support.folders import all_caches_folder, recovery_folder
from aes_desk.support.messages import Progress, listed, reported, silent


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
        staying.update(each.text for rows in (after.essays, after.drafts) for each in rows.values() if each.text)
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
