"""Tells the failures of a disk or a file, which the user can mend, from faults of ours."""

import errno
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from aes_desk.support.errors import ProjectError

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
