"""Copies of a project in the user's data folder, thinned as they age."""

import sqlite3
from collections.abc import Sequence
from contextlib import closing, suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

from aes_desk.storage import database
from aes_desk.storage.faults import explained
from aes_desk.support.errors import ProjectError
from aes_desk.support.folders import backup_folder

_NAME = "%Y-%m-%d %H.%M.%S.%f.aesdesk"
_LATEST, _DAYS, _MONTHS = 6, 7, 6


@dataclass(frozen=True)
class Backup:
    path: Path
    made_at: datetime
    """In local time."""
    essays: int
    grades: int


def list_backups(project: Path) -> list[Backup]:
    """The readable backups, newest first."""
    backups = []
    for made_at, path in _dated(project).items():
        with suppress(sqlite3.Error, ProjectError), closing(database.connect(path)) as connection:
            counts = connection.execute("SELECT (SELECT count(*) FROM essays), (SELECT count(*) FROM grades)")
            backups.append(Backup(path, made_at.astimezone(), *counts.fetchone()))
    return backups


def is_backed_up(project: Path) -> bool:
    """Whether there is a backup from after the file last changed."""
    return any(made_at.timestamp() > project.stat().st_mtime for made_at in _dated(project))


def back_up(connection: sqlite3.Connection, project: Path) -> None:
    """Copy the open project. Older copies go only after the new one has passed its check."""
    path = backup_folder(project) / datetime.now(UTC).strftime(_NAME)
    with explained(project, f"No backup could be made in “{path.parent}”"):
        path.parent.mkdir(parents=True, exist_ok=True)
        with database.written_whole(path) as copy:
            connection.backup(copy)
            database.check(copy, project)
        dated = _dated(project)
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


def delete_backups(project: Path) -> None:
    folder = backup_folder(project)
    with explained(project, f"The backups in “{folder}” could not be deleted"):
        for path in folder.glob("*"):
            path.unlink()


def _dated(project: Path) -> dict[datetime, Path]:
    dated = {}
    for path in sorted(backup_folder(project).glob("*.aesdesk"), reverse=True):
        with suppress(ValueError):
            dated[datetime.strptime(path.name, _NAME).replace(tzinfo=UTC)] = path
    return dated
