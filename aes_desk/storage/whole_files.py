"""Project files that are written all at once: new, restored or recovered."""

from collections.abc import Iterator
from contextlib import closing, suppress
from datetime import datetime
from itertools import count
from pathlib import Path

from aes_desk.storage import database, schema, tables
from aes_desk.storage.backups import Backup
from aes_desk.storage.faults import explained
from aes_desk.storage.history import HistoryRow, write_history
from aes_desk.storage.locks import locked
from aes_desk.storage.state import SUFFIX, ProjectState
from aes_desk.support.errors import ProjectError
from aes_desk.support.folders import recovery_folder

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
