"""Copies of a project, or of the library, in the user's data folder, thinned as they age."""

import sqlite3
from collections.abc import Sequence
from contextlib import closing, suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

from aes_desk.storage import database, project_ids
from aes_desk.storage.database import explained
from aes_desk.storage.state import SUFFIX
from aes_desk.support.errors import ProjectError
from aes_desk.support.folders import backup_folder, version_1_folders

_NAME = "%Y-%m-%d %H.%M.%S.%f"
_PAGES_AT_A_TIME = 256
_LATEST, _DAYS, _MONTHS = 6, 7, 6


@dataclass(frozen=True)
class Backup:
    path: Path
    made_at: datetime
    """In local time."""
    essays: int
    grades: int
    project_id: str
    """Empty where the project has none yet."""


def list_backups(project: Path) -> list[Backup]:
    """The readable backups of whatever project is, or last was, at this path."""
    project_id = project_ids.id_of(project)
    return backups_of(project_id) if project_id else _readable(version_1_folders(project)[0], "")


def backups_of(project_id: str) -> list[Backup]:
    """The readable ones, newest first."""
    return _readable(backup_folder(project_id), project_id)


def _readable(folder: Path, project_id: str) -> list[Backup]:
    backups = []
    for made_at, path in dated(folder).items():
        with suppress(sqlite3.Error, ProjectError), closing(database.connect(path)) as connection:
            counts = connection.execute("SELECT (SELECT count(*) FROM essays), (SELECT count(*) FROM grades)")
            essays, grades = counts.fetchone()
            backups.append(Backup(path, made_at.astimezone(), essays, grades, project_id))
    return backups


def is_backed_up(folder: Path, file: Path, suffix: str = SUFFIX) -> bool:
    """Whether there is a backup from after the file last changed."""
    return any(made_at.timestamp() > file.stat().st_mtime for made_at in dated(folder, suffix))


def back_up(connection: sqlite3.Connection, file: Path, folder: Path, suffix: str = SUFFIX) -> None:
    """Copy the open file. Older copies go only after the new one has passed its check."""
    with explained(file, f"No backup could be made in “{folder}”"):
        folder.mkdir(parents=True, exist_ok=True)
        with database.written_whole(folder / f"{datetime.now(UTC):{_NAME}}{suffix}") as copy:
            # Each step keeps writers out of the original, so the steps are short and none waits for the disk.
            copy.execute("PRAGMA synchronous = OFF")
            connection.backup(copy, pages=_PAGES_AT_A_TIME, sleep=0.01)
            database.check_whole(copy, file)
            # A write, so that the whole file is synced.
            copy.execute("PRAGMA synchronous = EXTRA")
            copy.execute(f"PRAGMA user_version = {database.pragma(copy, 'user_version')}")
        held = dated(folder, suffix)
        kept = {held[made_at] for made_at in worth_keeping(list(held))}
        # Whatever a crash left half-written goes too.
        for old in {*held.values(), *folder.glob("*.part*")} - kept:
            old.unlink()


def worth_keeping(times: Sequence[datetime]) -> set[datetime]:
    """The latest few, and the last of each of the latest days and months that have one."""
    rising = sorted(times)
    days = {time.date(): time for time in rising}
    months = {(time.year, time.month): time for time in rising}
    return {*rising[-_LATEST:], *list(days.values())[-_DAYS:], *list(months.values())[-_MONTHS:]}


def delete_backups(project_id: str) -> None:
    folder = backup_folder(project_id)
    with explained(folder, f"The backups in “{folder}” could not be deleted"):
        for path in folder.glob("*.aesdesk*"):
            path.unlink()


def dated(folder: Path, suffix: str = SUFFIX) -> dict[datetime, Path]:
    """The newest first."""
    found = {}
    for path in sorted(folder.glob(f"*{suffix}"), reverse=True):
        with suppress(ValueError):
            found[datetime.strptime(path.stem, _NAME).replace(tzinfo=UTC)] = path
    return found
