"""Removes a student from every assignment, and from the backups and caches. It cannot be undone."""

import shutil
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing
from dataclasses import dataclass, replace
from pathlib import Path

from aes_desk.library.library import Library
from aes_desk.library.students.backups import clear_backups, may_hold
from aes_desk.library.students.erasing import Subject, erased
from aes_desk.library.students.traces import Trace, Traces
from aes_desk.storage import backups
from aes_desk.storage.database import read_state
from aes_desk.storage.faults import explained
from aes_desk.storage.file import ProjectFile
from aes_desk.storage.state import SUFFIX, ProjectState
from aes_desk.support.folders import all_caches_folder, recovery_folder
from aes_desk.support.progress import Progress, reported, silent


@dataclass(frozen=True)
class Removed:
    changed: list[Path]
    left: list[str]
    """A sentence for each file that may still hold something of theirs."""


def remove_student(library: Library, traces: Traces, also: Sequence[Trace], progress: Progress = silent) -> Removed:
    """`also` are those of the other traces that the teacher chose. Nothing changes unless every file can be opened."""
    chosen = [traces.student, *also]
    subjects = [trace.subject for trace in chosen if trace.subject]
    files = reported(traces.files, "Removing their work", progress)
    changing = [path for path in files if (state := read_state(path)) is not _cleared(state, path, chosen, subjects)]
    with ExitStack() as stack:
        for file in [stack.enter_context(closing(ProjectFile(path))) for path in changing]:
            file.save(_cleared(file.state, file.path, chosen, subjects))
            file.compact()
            # Closing the file makes a new backup.
            backups.delete_backups(file.id)
    clear_backups(subjects)
    with explained(all_caches_folder(), f"The cache “{all_caches_folder()}” could not be deleted"):
        for folder in all_caches_folder().glob("*/"):
            shutil.rmtree(folder)
    gone = {(trace.year, trace.subject.student.id) for trace in chosen if trace.subject}
    with library.editing() as catalogue:
        for name, year in catalogue.items():
            catalogue[name] = replace(year, students=tuple(s for s in year.students if (name, s.id) not in gone))
    left = [f"“{each.entry.title}” could not be read. Once it is back, remove them again." for each in traces.astray]
    return Removed(changing, [*left, *_unlisted_copies(traces.files, subjects)])


def _cleared(state: ProjectState, path: Path, chosen: Sequence[Trace], subjects: Sequence[Subject]) -> ProjectState:
    own = {key: w for trace in chosen for where, key, w in trace.own if where == path and key in state.essays}
    copies = {key for trace in chosen for where, key in trace.copies if where == path}
    for subject in subjects:
        state, own = erased(state, subject, own, copies), {}
    return state


def _unlisted_copies(listed: Sequence[Path], subjects: Sequence[Subject]) -> Iterator[str]:
    """Files that are the teacher's own to delete, such as the copy that is set aside when a backup is restored."""
    for folder in dict.fromkeys([*(path.parent for path in listed), recovery_folder()]):
        for path in sorted(folder.glob(f"*{SUFFIX}")):
            if path not in listed and may_hold(path, subjects):
                yield f"“{path}” is not in the library and may hold their work. Delete it, or add it and repeat this."
