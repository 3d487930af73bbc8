"""Connections to a project's file or the library's, the checks made before one is trusted, and why one fails."""

import errno
import re
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from datetime import datetime
from itertools import count
from pathlib import Path
from typing import TypeVar

from aes_desk.storage import schema, tables
from aes_desk.storage.history import HistoryRow, read_history
from aes_desk.storage.pictures import note_file
from aes_desk.storage.state import ProjectState
from aes_desk.support.errors import InputError, ProjectError
from aes_desk.support.paths import rename, replacing

_FULL = "the disk is full. Free some space and try again"
_READ_ONLY = "the file or its folder is read-only. Put the project in a folder of your own, such as Documents"
_UNREACHABLE = "the file cannot be reached. Check that its drive is connected and that you may change its folder"
_CAUSES = {
    sqlite3.SQLITE_FULL: _FULL,
    sqlite3.SQLITE_READONLY: _READ_ONLY,
    sqlite3.SQLITE_PERM: _READ_ONLY,
    sqlite3.SQLITE_READONLY_DBMOVED: "the file was moved, replaced or deleted just now. Try again",
    sqlite3.SQLITE_CANTOPEN: _UNREACHABLE,
    sqlite3.SQLITE_IOERR: "the disk reported an error. Check that it is connected and has free space",
    sqlite3.SQLITE_BUSY: "another program is using the file. Wait for it, or close it, and try again",
}
_SYSTEM_CAUSES = {errno.ENOSPC: _FULL, errno.EROFS: _READ_ONLY, errno.EACCES: _READ_ONLY, errno.EPERM: _READ_ONLY}


class DamagedProject(ProjectError):
    """The file cannot be read as a project; a backup may help."""


class UnstorableText(ProjectError):
    """Trying again will not help."""


def damaged(path: Path) -> DamagedProject:
    return DamagedProject(
        f"“{path.name}” is damaged or was cut short, and has been left as it is. Restore a backup, or copy it again."
    )


def not_a_project(path: Path) -> DamagedProject:
    return DamagedProject(
        f"“{path.name}” is not an AES Desk project. Choose another file or, if this was one, restore a backup."
    )


@contextmanager
def explained(path: Path, failure: str) -> Iterator[None]:
    """Turn what SQLite and the system raise into a message that starts with `failure`."""
    try:
        yield
    except sqlite3.Error as error:
        code = getattr(error, "sqlite_errorcode", 0)
        primary = code & 0xFF
        if primary == sqlite3.SQLITE_NOTADB:
            raise not_a_project(path) from error
        if primary == sqlite3.SQLITE_CORRUPT:
            raise damaged(path) from error
        if primary not in _CAUSES:
            raise
        raise ProjectError(f"{failure}: {_CAUSES.get(code, _CAUSES[primary])}.") from error
    except OSError as error:
        raise ProjectError(f"{failure}: {_SYSTEM_CAUSES.get(error.errno or 0, _UNREACHABLE)}.") from error
    except UnicodeEncodeError as error:
        raise UnstorableText(f"{failure}: the text holds a broken character. Remove it and try again.") from error


_SECONDS_TO_WAIT_FOR_A_LOCK = 2
_T = TypeVar("_T")


@dataclass(frozen=True)
class StoredProject:
    id: str
    """Empty until a file of version 1 has been opened, and so migrated on disk."""
    state: ProjectState
    history: list[HistoryRow]


def connect(path: Path) -> sqlite3.Connection:
    """Open a file that exists. Transactions are explicit. Any thread may use it, but only one at a time."""
    if not path.is_file():
        raise ProjectError(
            f"There is no project at “{path}”. It may have been moved or renamed; look for it with Open."
        )
    connection = sqlite3.connect(
        path, timeout=_SECONDS_TO_WAIT_FOR_A_LOCK, isolation_level=None, check_same_thread=False
    )
    try:
        # The rollback journal stays at its default, DELETE: under WAL a synced copy of an open file lacks the last
        # grades. EXTRA also syncs the journal's removal, which is the moment of commit.
        connection.executescript("PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON; PRAGMA synchronous = EXTRA;")
        # Without this, a sync on macOS stops at the drive's cache.
        connection.execute("PRAGMA fullfsync = ON")
    except sqlite3.Error:
        connection.close()
        raise
    return connection


def check(connection: sqlite3.Connection, path: Path) -> None:
    """Refuse anything but a whole project that this version can read."""
    if pragma(connection, "application_id") != schema.APPLICATION_ID:
        raise not_a_project(path)
    if schema.version(connection) > schema.newest_version():
        raise ProjectError(f"“{path.name}” was saved by a newer version of AES Desk. Update AES Desk to open it.")
    check_whole(connection, path)


def check_whole(connection: sqlite3.Connection, path: Path) -> None:
    # SQLite reads the missing end of a last page as zeros, without complaint.
    size = pragma(connection, "page_count") * pragma(connection, "page_size")
    if path.stat().st_size < size or connection.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
        raise damaged(path)


def pragma(connection: sqlite3.Connection, name: str) -> int:
    return int(connection.execute(f"PRAGMA {name}").fetchone()[0])


def load(connection: sqlite3.Connection, path: Path) -> ProjectState:
    state = decoded(tables.load, connection, path)
    note_file(state, path.absolute())
    return state


def decoded(read: Callable[[sqlite3.Connection], _T], connection: sqlite3.Connection, path: Path) -> _T:
    try:
        return read(connection)
    except (sqlite3.OperationalError, LookupError, ValueError, TypeError, InputError) as error:
        # Damage inside a value passes SQLite's own check.
        if getattr(error, "sqlite_errorcode", sqlite3.SQLITE_ERROR) != sqlite3.SQLITE_ERROR:
            raise
        raise damaged(path) from error


def project_id(connection: sqlite3.Connection) -> str:
    if schema.version(connection) < 2:
        return ""
    rows = connection.execute("SELECT id FROM identity").fetchall()
    # The id names folders, so a damaged one must not be used.
    return str(rows[0][0]) if rows and re.fullmatch("[0-9a-f]{32}", str(rows[0][0])) else ""


def set_project_id(connection: sqlite3.Connection, project_id: str) -> None:
    connection.execute("REPLACE INTO identity VALUES (1, ?)", (project_id,))


def read_state(path: Path) -> ProjectState:
    return read_project(path).state


def read_project(path: Path) -> StoredProject:
    """The contents of a project or a backup, which may be open elsewhere. An older file is migrated in memory."""
    with (
        explained(path, f"“{path.name}” could not be read"),
        closing(connect(path)) as connection,
        closing(sqlite3.connect(":memory:", isolation_level=None)) as copy,
    ):
        check(connection, path)
        is_current = schema.version(connection) == schema.newest_version()
        if not is_current:
            connection.backup(copy)
            schema.migrate(copy)
        # A copy would bring every page into memory.
        read = connection if is_current else copy
        read.execute("BEGIN")
        return StoredProject(project_id(connection), load(read, path), read_history(read))


@contextmanager
def written_whole(path: Path) -> Iterator[sqlite3.Connection]:
    """An empty database that takes the place of `path` only once it is complete."""
    with replacing(path) as draft:
        draft.touch()
        with closing(connect(draft)) as connection:
            yield connection


def set_aside(path: Path) -> Path:
    """Rename a damaged file. Its journal goes too, or it would be played back into the file that takes its place."""
    aside = unused_name(path, "damaged")
    for ending in ("", "-journal"):
        with suppress(FileNotFoundError):
            rename(path.with_name(path.name + ending), aside.with_name(aside.name + ending))
    return aside


def unused_name(path: Path, word: str) -> Path:
    stem = f"{path.stem} ({word} {datetime.now():%Y-%m-%d %H.%M.%S}"
    names = (path.with_stem(f"{stem}{f' {number}' if number > 1 else ''})") for number in count(1))
    return next(name for name in names if not name.exists())
