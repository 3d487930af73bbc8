"""An open project file."""

import sqlite3
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from datetime import datetime
from pathlib import Path

from filelock import FileLock, Timeout

from aes_desk.storage import backups, database, schema, tables
from aes_desk.storage.faults import explained
from aes_desk.storage.state import GradeEvent, Place, ProjectState
from aes_desk.support.errors import ProjectError
from aes_desk.support.folders import lock_file

_SECONDS_BETWEEN_BACKUPS = 600


def create_file(path: Path, state: ProjectState) -> None:
    with explained(path, f"“{path.name}” could not be created"):
        if path.exists():
            raise ProjectError(f"“{path.name}” already exists and may hold grades. Open it, or choose another name.")
        with database.written_whole(path) as connection:
            schema.migrate(connection)
            with connection:
                connection.execute("BEGIN")
                tables.save(connection, None, state)


def restore_file(path: Path, backup: backups.Backup) -> None:
    """Put a backup in the place of a project that will not open. That file is kept beside it."""
    aside = f"{path.stem} (damaged {datetime.now():%Y-%m-%d %H.%M.%S}){path.suffix}"
    with (
        _locked(path),
        explained(path, f"“{path.name}” could not be restored"),
        closing(database.connect(backup.path)) as original,
        database.written_whole(path) as copy,
    ):
        database.check(original, backup.path)
        original.backup(copy)
        # A journal left behind would be played back into the restored file.
        for ending in ("", "-journal"):
            with suppress(FileNotFoundError):
                path.with_name(path.name + ending).rename(path.with_name(aside + ending))


class ProjectFile:
    """Holds the lock and the connection. `state` is always what is on disk."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.backup_problem = ""
        with ExitStack() as stack, explained(path, f"“{path.name}” could not be opened"):
            stack.enter_context(_locked(path))
            self._connection = stack.enter_context(closing(database.connect(path)))
            database.check(self._connection, path)
            self._require_writable()
            if schema.version(self._connection) < schema.newest_version():
                backups.back_up(self._connection, path)
                schema.migrate(self._connection)
            self._data_version = database.pragma(self._connection, "data_version")
            self.state = database.load(self._connection, path)
            self.place = Place(*self._connection.execute("SELECT step, essay, criterion FROM place").fetchone() or ())
            self._needs_backup = bool(self.state.essays or self.state.sources) and not backups.is_backed_up(path)
            self.back_up()
            self._resources = stack.pop_all()

    def save(self, state: ProjectState, cause: str = "") -> None:
        """Make `state` the file's contents, wholly or not at all."""
        old = self.state
        with self._transaction():
            tables.save(self._connection, old, state, cause)
        self.state, self._needs_backup = state, True
        if _lost_essays(old, state):
            # secure_delete zeroes the rows, but not copies left where pages were once rearranged. The deletion is
            # already saved, so lacking room to rewrite the file must not report it as failed.
            with suppress(sqlite3.OperationalError):
                self._connection.execute("VACUUM")
        if time.monotonic() - self._backed_up_at > _SECONDS_BETWEEN_BACKUPS:
            self.back_up()

    def save_place(self, place: Place) -> None:
        """A failure is not worth a message: the next real action will give one."""
        if place != self.place:
            self.place = place
            with suppress(ProjectError), self._transaction():
                row = (place.step, place.essay, place.criterion)
                self._connection.execute("REPLACE INTO place VALUES (1, ?, ?, ?)", row)

    def history(self, essay: int) -> list[GradeEvent]:
        with explained(self.path, f"“{self.path.name}” could not be read"):
            rows = self._connection.execute(
                "SELECT at, name, grade, origin FROM grade_history JOIN criteria ON criterion = key "
                "WHERE essay = ? ORDER BY number",
                (essay,),
            )
            return [GradeEvent(datetime.fromisoformat(at).astimezone(), *rest) for at, *rest in rows]

    def back_up(self) -> None:
        """Copy the project if it has changed. A failure is noted, and never stops the teacher's work."""
        self._backed_up_at = time.monotonic()
        if self._needs_backup:
            try:
                backups.back_up(self._connection, self.path)
                self._needs_backup, self.backup_problem = False, ""
            except ProjectError as error:
                self.backup_problem = str(error)

    def close(self) -> None:
        with self._resources:
            self.back_up()
            self._needs_backup = False

    def _require_writable(self) -> None:
        """Only a write shows a read-only folder, in which the journal cannot be made."""
        self._connection.execute("BEGIN IMMEDIATE")
        self._connection.execute(f"PRAGMA user_version = {schema.version(self._connection)}")
        self._connection.rollback()

    @contextmanager
    def _transaction(self) -> Iterator[None]:
        failure = f"The last change to “{self.path.name}” was not saved"
        with explained(self.path, failure), self._connection:
            self._connection.execute("BEGIN IMMEDIATE")
            # The lock is the user's own, so it does not keep out a colleague on a shared drive.
            if database.pragma(self._connection, "data_version") != self._data_version:
                raise ProjectError(f"{failure}: it has been changed from somewhere else. Close it and open it again.")
            yield


def _lost_essays(old: ProjectState, new: ProjectState) -> bool:
    if old.essays is new.essays and old.sources is new.sources:
        return False
    before, after = (set(state.essays).union(*(s.essays for s in state.sources.values())) for state in (old, new))
    return not before <= after


@contextmanager
def _locked(project: Path) -> Iterator[None]:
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
