"""Reading assignments without opening them, and knowing one that has moved or been copied.

A sync service leaves a copy after a conflict, and only one of the two counts. Each service names its copies
differently, and an opened copy has an id of its own, so copies are known by their contents.
"""

import hashlib
import sqlite3
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import closing, suppress
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from functools import lru_cache
from pathlib import Path

from aes_desk.library.catalogue import CatalogueEntry
from aes_desk.storage import project_ids
from aes_desk.storage.database import StoredProject, connect, read_project
from aes_desk.storage.pictures import has_pictures
from aes_desk.storage.state import SUFFIX, ProjectState
from aes_desk.support.errors import InputError, ProjectError
from aes_desk.support.folders import all_backups_folder
from aes_desk.support.messages import counted
from aes_desk.support.paths import resolved

_SET_ASIDE = " (damaged "


def read_assignment(path: Path) -> StoredProject:
    """Without its sources, which are most of a file. It is read again only when the file has changed."""
    try:
        # A coarse clock would miss a change, and closing the file outside SQLite would drop this process's locks on it.
        with closing(connect(path)) as connection:
            # Hashing its pages would take far longer than reading the rest.
            if has_pictures(connection):
                return _read.__wrapped__(path, ())
            stamp = (path.stat().st_size, hashlib.sha256(connection.serialize()).digest())
    except (OSError, sqlite3.Error, ProjectError):
        return read_project(path)
    return _read(path, stamp)


@lru_cache(maxsize=64)
def _read(path: Path, stamp: tuple) -> StoredProject:
    project = read_project(path)
    return replace(project, state=replace(project.state, sources={}))


def entry_for(path: Path) -> CatalogueEntry:
    project = read_assignment(path)
    return CatalogueEntry(
        resolved(path), project.id, project.state.set_at or datetime.fromtimestamp(path.stat().st_mtime, UTC)
    )


def readable(entries: Iterable[CatalogueEntry]) -> dict[CatalogueEntry, StoredProject]:
    found = {}
    for entry in entries:
        with suppress(ProjectError):
            found[entry] = read_assignment(entry.path)
    return found


def projects_in(paths: Iterable[Path]) -> list[Path]:
    """The files named, and the projects anywhere in the folders named."""
    found = []
    for path in paths:
        if not path.is_dir():
            found.append(path)
        elif inside := [each for each in sorted(path.rglob(f"*{SUFFIX}")) if _is_assignment(each)]:
            found += inside
        else:
            raise InputError(f"The folder “{path}” holds no AES Desk project ({SUFFIX}). Choose another.")
    return found


def last_opened() -> list[Path]:
    """Every project that was ever opened here and is still where it was."""
    paths = (project_ids.last_path(folder.name) for folder in all_backups_folder().glob("*"))
    return [path for path in paths if path and path.is_file()]


def moved_to(entry: CatalogueEntry, others: Collection[CatalogueEntry]) -> Path | None:
    """The one file nearby that has the entry's id. Of two, neither is taken."""
    if not entry.id:
        return None
    taken = {other.path for other in others}
    candidates = set(map(resolved, _nearby(entry.path.parent, {path.parent for path in taken}))) - taken
    found = [path for path in candidates if _is_assignment(path) and project_ids.stored_id(path) == entry.id]
    return found[0] if len(found) == 1 else None


def _nearby(folder: Path, known: Iterable[Path]) -> Iterator[Path]:
    for each in {folder, folder.parent, *known}:
        for pattern in (f"*{SUFFIX}", f"*/*{SUFFIX}"):
            with suppress(OSError):
                yield from each.glob(pattern)


def _is_assignment(path: Path) -> bool:
    hidden = path.name.startswith(".") or path.parent.name.startswith((".", "$"))
    return not hidden and _SET_ASIDE not in path.name and not resolved(path).is_relative_to(all_backups_folder())


@dataclass(frozen=True)
class Copy:
    original: CatalogueEntry
    note: str


def find_copies(projects: Mapping[CatalogueEntry, StoredProject]) -> dict[CatalogueEntry, Copy]:
    """The file that holds the most work is the original. Its date says nothing, since copying or opening renews it."""
    originals: list[CatalogueEntry] = []
    copies = {}
    for entry in sorted(projects, key=lambda each: (*_work(projects[each]), -len(each.title)), reverse=True):
        if original := next((each for each in originals if _are_copies(projects, each, entry)), None):
            own = len(_grades(projects[entry].state) - _grades(projects[original].state))
            what = f"A copy with {counted(own, 'grade')} not in" if own else "A copy of"
            copies[entry] = Copy(original, f"{what} “{original.title}”, which counts instead.")
        else:
            originals.append(entry)
    return copies


def _are_copies(projects: Mapping[CatalogueEntry, StoredProject], *pair: CatalogueEntry) -> bool:
    """A copy that has been given other essays, as a template is, has become an assignment of its own."""
    one, other = (projects[entry] for entry in pair)
    if not _origins(one) & _origins(other):
        return False
    fewer, more = sorted((_texts(one.state), _texts(other.state)), key=len)
    shorter, longer = sorted((entry.title for entry in pair), key=len)
    return 2 * len(fewer & more) > len(fewer) if fewer else shorter in longer


def _origins(project: StoredProject) -> set[object]:
    """What a copy takes with it, and two separate projects do not share."""
    return set(filter(None, (project.id, project.state.set_at, project.state.versions.essays)))


def _texts(state: ProjectState) -> set[str]:
    return {each.content for rows in (state.essays, state.drafts) for each in rows.values()} - {""}


def _grades(state: ProjectState) -> set[tuple]:
    return {(state.essays[essay].content, criterion, grade.value) for (essay, criterion), grade in state.grades.items()}


def _work(project: StoredProject) -> tuple[int, int, int]:
    state = project.state
    grading = sum(row.is_teachers for row in project.history) + sum(
        1 + len(draft.grades) for draft in state.drafts.values()
    )
    feedback = (state.comments, state.marks, state.remarks, state.reviews, state.exports)
    return grading, sum(map(len, feedback)), state.last_key
