"""Copies of a project in the user's data folder, thinned as they age."""

import sqlite3
from collections.abc import Sequence
from contextlib import closing, suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

from aes_desk.storage import database, whereabouts
from aes_desk.storage.faults import explained
from aes_desk.support.errors import ProjectError
from aes_desk.support.folders import backup_folder, version_1_folders

_NAME = "%Y-%m-%d %H.%M.%S.%f.aesdesk"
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
    project_id = whereabouts.id_of(project)
    return backups_of(project_id) if project_id else _readable(version_1_folders(project)[0], "")


def backups_of(project_id: str) -> list[Backup]:
    """The readable ones, newest first."""
    return _readable(backup_folder(project_id), project_id)


def _readable(folder: Path, project_id: str) -> list[Backup]:
    backups = []
    for made_at, path in _dated(folder).items():
        with suppress(sqlite3.Error, ProjectError), closing(database.connect(path)) as connection:
            counts = connection.execute("SELECT (SELECT count(*) FROM essays), (SELECT count(*) FROM grades)")
            essays, grades = counts.fetchone()
            backups.append(Backup(path, made_at.astimezone(), essays, grades, project_id))
    return backups


def is_backed_up(project_id: str, project: Path) -> bool:
    """Whether there is a backup from after the file last changed."""
    return any(made_at.timestamp() > project.stat().st_mtime for made_at in _dated(backup_folder(project_id)))


def back_up(connection: sqlite3.Connection, project: Path, folder: Path) -> None:
    """Copy the open project. Older copies go only after the new one has passed its check."""
    path = folder / datetime.now(UTC).strftime(_NAME)
    with explained(project, f"No backup could be made in “{path.parent}”"):
        path.parent.mkdir(parents=True, exist_ok=True)
        with database.written_whole(path) as copy:
            connection.backup(copy)
            database.check(copy, project)
        dated = _dated(folder)
        kept = {dated[made_at] for made_at in worth_keeping(list(dated))}
        # Whatever a crash left half-written goes too.
        for old in {*dated.values(), *path.parent.glob("*.partial*")} - kept:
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


def _dated(folder: Path) -> dict[datetime, Path]:
    dated = {}
    for path in sorted(folder.glob("*.aesdesk"), reverse=True):
        with suppress(ValueError):
            dated[datetime.strptime(path.name, _NAME).replace(tzinfo=UTC)] = path
    return dated
