"""One window's hold on a project: its lock, its connection, and whether the file is still as we last wrote it."""

import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from aes_desk.storage import database, schema
from aes_desk.storage.database import explained
from aes_desk.support.errors import ProjectError
from aes_desk.support.folders import lock_file


@contextmanager
def locked(project: Path) -> Iterator[None]:
    """The system drops this lock when the process dies, so a crash leaves none behind."""
    lock = FileLock(lock_file(project), blocking=False, thread_local=False)
    try:
        lock.acquire()
    except Timeout:
        raise ProjectError(f"“{project.name}” is already open in another window. Use that one, or close it.") from None
    except OSError as error:
        folder = lock_file(project).parent
        raise ProjectError(
            f"AES Desk cannot write to its folder “{folder}”. Check its free space and rights."
        ) from error
    try:
        yield
    finally:
        lock.release()


class FileLink:
    def __init__(self, path: Path) -> None:
        self.path, self.is_closed = path, False
        with ExitStack() as stack:
            self.connection = stack.enter_context(closing(database.connect(path)))
            database.check(self.connection, path)
            self._require_writable()
            self._data_version = database.pragma(self.connection, "data_version")
            self.note_write()
            stack.pop_all()

    def note_write(self) -> None:
        self._signature = self._read_signature()

    def is_untouched(self) -> bool:
        """Sync folders delete, truncate and replace files. SQLite would go on writing to what is left."""
        if self._signature is None or self._read_signature() != self._signature:
            return False
        try:
            return database.pragma(self.connection, "data_version") == self._data_version
        except sqlite3.DatabaseError as error:
            # Another program's lock is no sign of a change, and the write will report it.
            return error.sqlite_errorcode == sqlite3.SQLITE_BUSY

    @contextmanager
    def transaction(self) -> Iterator[sqlite3.Connection]:
        failure = f"The last change to “{self.path.name}” was not saved"
        with explained(self.path, failure), self.connection:
            self.connection.execute("BEGIN IMMEDIATE")
            # The lock is the user's own, so it does not keep out a colleague on a shared drive.
            if database.pragma(self.connection, "data_version") != self._data_version:
                raise ProjectError(f"{failure}: it has just been changed from somewhere else. Try again.")
            yield self.connection
        self.note_write()

    def close(self) -> None:
        self._signature, self.is_closed = None, True
        self.connection.close()

    def _read_signature(self) -> tuple[int, int, int] | None:
        try:
            status = self.path.stat()
        except OSError:
            return None
        return status.st_ino, status.st_size, status.st_mtime_ns

    def _require_writable(self) -> None:
        """Only a write shows a read-only folder, in which the journal cannot be made."""
        self.connection.execute("BEGIN IMMEDIATE")
        self.connection.execute(f"PRAGMA user_version = {schema.version(self.connection)}")
        self.connection.rollback()
