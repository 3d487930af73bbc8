"""Which project is where. A project's id goes with it when it moves; a copy gets an id of its own."""

import os
import secrets
import shutil
import sqlite3
from contextlib import closing, suppress
from pathlib import Path

from aes_desk.storage import database
from aes_desk.support.errors import ProjectError
from aes_desk.support.folders import all_backups_folder, backup_folder, version_1_folders
from aes_desk.support.paths import resolved, same_file

_RECORD = "last-opened-at.txt"


def settle_id(connection: sqlite3.Connection, path: Path) -> str:
    """The id of a project that is being opened."""
    project_id = database.project_id(connection)
    if not project_id or _is_copy(project_id, path):
        project_id = secrets.token_hex(16)
        database.set_project_id(connection, project_id)
    record(project_id, path)
    old_backups, old_cache = version_1_folders(path)
    with suppress(OSError):
        for backup in old_backups.glob("*"):
            backup.replace(backup_folder(project_id) / backup.name)
        old_backups.rmdir()
    shutil.rmtree(old_cache, ignore_errors=True)
    return project_id


def record(project_id: str, path: Path) -> None:
    """Kept beside the backups, so that a file too damaged to give its id still leads to them."""
    with suppress(OSError):  # The backups will fail too, and say why.
        backup_folder(project_id).mkdir(parents=True, exist_ok=True)
        (backup_folder(project_id) / _RECORD).write_bytes(os.fsencode(resolved(path)))


def last_path(project_id: str) -> Path | None:
    try:
        return Path(os.fsdecode((backup_folder(project_id) / _RECORD).read_bytes()))
    except OSError:
        return None


def id_of(path: Path) -> str:
    """The id in the file or, failing that, of the project last opened there. Empty if there is neither."""
    if found := stored_id(path):
        return found
    records = sorted(all_backups_folder().glob(f"*/{_RECORD}"), key=lambda each: -each.stat().st_mtime_ns)
    return next((each.parent.name for each in records if last_path(each.parent.name) == resolved(path)), "")


def _is_copy(project_id: str, path: Path) -> bool:
    earlier = last_path(project_id)
    return earlier is not None and stored_id(earlier) == project_id and not same_file(earlier, path)


def stored_id(path: Path) -> str:
    with suppress(sqlite3.Error, ProjectError, OSError), closing(database.connect(path)) as connection:
        return database.project_id(connection)
    return ""
