"""An open project file."""

import sqlite3
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, suppress
from datetime import datetime
from itertools import count
from pathlib import Path
from threading import Thread

from aes_desk.storage import backups, database, project_ids, schema, tables
from aes_desk.storage.backups import Backup
from aes_desk.storage.database import DamagedProject, UnstorableText, explained
from aes_desk.storage.history import HistoryRow, read_history, write_history
from aes_desk.storage.link import FileLink, locked
from aes_desk.storage.pictures import has_pictures, note_file, recall_pictures
from aes_desk.storage.state import SUFFIX, Place, ProjectState
from aes_desk.support.errors import ProjectError
from aes_desk.support.folders import backup_folder, recovery_folder, version_1_folders

_SECONDS_BETWEEN_BACKUPS = 600


class ProjectFile:
    """Holds the lock and the connection. `state` is what is on disk, unless `unsaved` says why it is not."""

    def __init__(self, path: Path) -> None:
        self.backup_problem = self.unsaved = ""
        self._recovery, self._needs_compacting = "", False
        self._copying: Thread | None = None
        with ExitStack() as stack, explained(path, f"“{path.name}” could not be opened"):
            self._lock = stack.enter_context(ExitStack())
            self._lock.enter_context(locked(path))
            self._link = FileLink(path)
            stack.callback(self._link.close)
            connection = self._link.connection
            if schema.version(connection) < schema.newest_version():
                known = database.project_id(connection)
                backups.back_up(connection, path, backup_folder(known) if known else version_1_folders(path)[0])
                schema.migrate(connection)
            self.state = self._on_disk = database.load(connection, path)
            self.id = project_ids.settle_id(connection, path)
            self._link.note_write()
            self.history = read_history(connection)
            self.place = Place(*connection.execute("SELECT step, essay, criterion FROM place").fetchone() or ())
            has_work = bool(self.state.essays or self.state.sources)
            self._needs_backup = has_work and not backups.is_backed_up(backup_folder(self.id), path)
            self.back_up()
            stack.pop_all()

    @property
    def path(self) -> Path:
        return self._link.path

    def save(
        self, state: ProjectState, cause: str = "", keep: bool = False, exports: Sequence[HistoryRow] = ()
    ) -> None:
        """Make `state` the file's contents, wholly or not at all. With `keep`, what cannot be saved waits in memory."""
        try:
            self._require_own_file()
            self._write(state, cause, exports)
        except ProjectError as error:
            if not keep or isinstance(error, UnstorableText):
                raise
            self.state, self.unsaved = state, str(error)
        if time.monotonic() - self._backed_up_at > _SECONDS_BETWEEN_BACKUPS:
            self._back_up_meanwhile()

    def secure(self) -> None:
        """Look at the file, and save whatever it lacks. `unsaved` tells of a failure."""
        if self.unsaved or not self._link.is_untouched():
            self.save(self.state, keep=True)

    def take_recovery(self) -> str:
        """Says, once, that the work has moved to a copy, and why."""
        message, self._recovery = self._recovery, ""
        return message

    def continue_at(self, path: Path) -> None:
        """Write everything to a new file, which is the project from now on."""
        self.finish_backup()
        with ExitStack() as stack, explained(path, f"“{path.name}” could not be created"):
            stack.enter_context(locked(path))
            recall_pictures(self.state, backups.dated(backup_folder(self.id)).values())
            create_file(path, self.state, self.id, self.history)
            link = FileLink(path)
            self._release()
            self._link, self._lock = link, stack.pop_all()
        self._on_disk, self.unsaved, self._needs_backup = self.state, "", True
        note_file(self.state, path)
        project_ids.record(self.id, path)
        self._write_place()

    def save_place(self, place: Place) -> None:
        if place != self.place:
            self.place = place
            self._write_place()

    def recall_history(self, rows: list[HistoryRow]) -> None:
        """Take in the history of essays that a backup is about to bring back."""
        known = {row.essay for row in self.history} | self.state.essays.keys()
        self.history += [row for row in rows if row.essay not in known]

    def back_up(self) -> None:
        """Copy the project if it has changed. A failure is noted, and never stops the teacher's work."""
        self.finish_backup()
        if self._take_backup_due():
            self._copy()

    def finish_backup(self) -> None:
        """Wait for one that is being made on another thread."""
        if self._copying:
            self._copying.join()

    def compact(self) -> None:
        """secure_delete zeroes deleted rows, but not copies of them left where pages were once rearranged."""
        self.finish_backup()
        try:
            with explained(self.path, f"“{self.path.name}” could not be rewritten without what was deleted"):
                self._link.connection.execute("VACUUM")
                self._needs_compacting = False
        finally:
            self._link.note_write()

    def close(self) -> None:
        if self._link.is_closed:
            return
        try:
            self.secure()
            if self.unsaved:
                with suppress(ProjectError):
                    self._recover("could not take the last change")
            if self._link.is_untouched():
                self._compact_if_needed()
            self.back_up()
        finally:
            self._release()

    def _back_up_meanwhile(self) -> None:
        """A file of scans takes seconds to copy, and the next grade must not wait for that."""
        if not (self._copying and self._copying.is_alive()) and self._take_backup_due():
            self._copying = Thread(target=self._copy, name="aes-desk-backup")
            self._copying.start()

    def _take_backup_due(self) -> bool:
        self._backed_up_at = time.monotonic()
        if is_due := self._needs_backup and self._link.is_untouched():
            self._needs_backup = False
        return is_due

    def _copy(self) -> None:
        try:
            with explained(self.path, "No backup could be made"), closing(database.connect(self.path)) as connection:
                backups.back_up(connection, self.path, backup_folder(self.id))
        except ProjectError as error:
            self._needs_backup, self.backup_problem = True, str(error)
        else:
            self.backup_problem = ""
            note_file(self._on_disk, self.path, is_backed_up=True)

    def _write(self, state: ProjectState, cause: str, exports: Sequence[HistoryRow]) -> None:
        old = self._on_disk
        if moves_pictures := state.essays is not old.essays or state.drafts is not old.drafts:
            self.finish_backup()
        with self._link.transaction() as connection:
            tables.save(connection, old, state)
            fresh = write_history(connection, self.history, old, state, cause, exports)
        self.history += fresh
        self.state = self._on_disk = state
        self.unsaved = ""
        if state is not old or fresh:
            self._needs_backup = True
        if moves_pictures:
            note_file(state, self.path)
        if _lost_essays(old, state):
            self._needs_compacting = True
            # Rewriting a file of scans takes seconds, so that waits until it is closed.
            if not has_pictures(self._link.connection):
                self._compact_if_needed()

    def _compact_if_needed(self) -> None:
        if self._needs_compacting:
            # The deletion is already saved, so lacking room to rewrite the file must not report it as failed.
            with suppress(ProjectError, sqlite3.OperationalError):
                self.compact()

    def _write_place(self) -> None:
        """A failure is not worth a message: the next real action will give one."""
        if self._link.is_untouched():
            with suppress(ProjectError), self._link.transaction() as connection:
                row = (self.place.step, self.place.essay, self.place.criterion)
                connection.execute("REPLACE INTO place VALUES (1, ?, ?, ?)", row)

    def _require_own_file(self) -> None:
        """A file that someone else has changed is left as it is, and the work goes on in a copy."""
        if self._link.is_untouched():
            return
        try:
            found = database.read_project(self.path)
        except DamagedProject:
            self._recover("was damaged or cut short while it was open")
        except ProjectError:
            self._recover("was deleted, moved or put out of reach while it was open")
        else:
            if (found.id, found.state) != (self.id, self._on_disk):
                self._recover("was replaced or changed from somewhere else while it was open")
                return
            with explained(self.path, f"“{self.path.name}” could not be opened"):
                link = FileLink(self.path)
            self._link.close()
            self._link = link

    def _recover(self, mishap: str) -> None:
        happened, cause = f"“{self.path.name}” {mishap}", ""
        for path in recovery_paths(self.path):
            try:
                self.continue_at(path)
            except ProjectError as error:
                cause = str(error)
            else:
                self._recovery = (
                    f"{happened}. All your work is in a whole copy, which you are now using:\n\n{path}\n\n"
                    "Open that one from now on. Anything at the old name has been left as it is."
                )
                return
        raise ProjectError(f"{happened}, and no copy could be saved. {cause}")

    def _release(self) -> None:
        self.finish_backup()
        with self._lock:
            self._link.close()


def _lost_essays(old: ProjectState, new: ProjectState) -> bool:
    if old.essays is new.essays and old.sources is new.sources:
        return False
    before, after = (set(state.essays).union(*(s.essays for s in state.sources.values())) for state in (old, new))
    return not before <= after


_RECOVERED = " (recovered "


def create_file(path: Path, state: ProjectState, project_id: str = "", history: list[HistoryRow] | None = None) -> None:
    with explained(path, f"“{path.name}” could not be created"):
        if path.exists():
            raise ProjectError(f"“{path.name}” already exists and may hold grades. Open it, or choose another name.")
        with database.written_whole(path) as connection:
            schema.migrate(connection)
            with connection:
                connection.execute("BEGIN")
                tables.save(connection, None, state)
                write_history(connection, history or [], None, state, "")
                if project_id:
                    database.set_project_id(connection, project_id)


def restore_file(path: Path, backup: Backup) -> None:
    """Put a backup in the place of a project that will not open. That file is kept beside it."""
    with (
        locked(path),
        explained(path, f"“{path.name}” could not be restored"),
        closing(database.connect(backup.path)) as original,
        database.written_whole(path) as copy,
    ):
        database.check(original, backup.path)
        original.backup(copy)
        database.set_aside(path)
        if backup.project_id:
            schema.migrate(copy)
            database.set_project_id(copy, backup.project_id)


def recovery_paths(project: Path) -> Iterator[Path]:
    """Unused names for a copy: beside the project, then in the user's own folder, in case its drive is gone."""
    stem = f"{project.stem.split(_RECOVERED)[0]}{_RECOVERED}{datetime.now():%Y-%m-%d %H.%M}"
    for folder in (project.parent, recovery_folder()):
        with suppress(OSError):
            if folder != project.parent:
                folder.mkdir(parents=True, exist_ok=True)
            paths = (folder / f"{stem}{f' {n}' if n > 1 else ''}){SUFFIX}" for n in count(1))
            yield next(path for path in paths if path != project and not path.exists())
