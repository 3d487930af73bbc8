"""The library's SQLite file. Whoever reads it holds its lock, and first has it migrated or restored if need be."""

import json
import os
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path

from filelock import FileLock, Timeout

from aes_desk.library.catalogue import NEWER, Catalogue, CatalogueEntry, Year, read_version_1, take_in
from aes_desk.storage import backups, database
from aes_desk.storage.database import DamagedProject, damaged, explained
from aes_desk.storage.rows import from_json
from aes_desk.support.errors import ProjectError
from aes_desk.support.paths import rename
from aes_desk.values.identity import Enrolment

_APPLICATION_ID = int.from_bytes(b"AESL")
_VERSION = 2
"""Version 1 was library.json."""
_SCHEMA = f"""
CREATE TABLE years (position INTEGER PRIMARY KEY, name TEXT NOT NULL, id TEXT NOT NULL, revision INTEGER NOT NULL);
CREATE TABLE assignments (
    position INTEGER PRIMARY KEY, year TEXT NOT NULL, path BLOB NOT NULL, id TEXT NOT NULL, set_at TEXT NOT NULL);
CREATE TABLE students (position INTEGER PRIMARY KEY, year TEXT NOT NULL, enrolment TEXT NOT NULL);
CREATE TABLE notices (position INTEGER PRIMARY KEY, text TEXT NOT NULL);
PRAGMA application_id = {_APPLICATION_ID};
PRAGMA user_version = {_VERSION};
"""
_SUFFIX = ".sqlite"
_COPIES = ("library (*", "library.json*", "*.part*", "backups/*")
_SECONDS_TO_WAIT_FOR_THE_LOCK = 10

_Rows = dict[str, set[tuple]]


@dataclass
class Contents:
    catalogue: Catalogue = field(default_factory=lambda: {"": Year()})
    notices: list[str] = field(default_factory=list)
    """What befell the file, kept until the teacher has seen it."""


class LibraryFile:
    def __init__(self, folder: Path, rebuild: Callable[[Catalogue], object]) -> None:
        """`rebuild` adds whatever can be known without the file."""
        self._folder, self._rebuild = folder, rebuild
        self._path, self._json = folder / f"library{_SUFFIX}", folder / "library.json"
        self._backups = folder / "backups"

    @property
    def exists(self) -> bool:
        with explained(self._path, f"The library in “{self._folder}” could not be read"):
            return self._json.exists() or self._path.exists() or bool(backups.dated(self._backups, _SUFFIX))

    def read(self) -> Contents:
        if self.exists:
            with self._locked():
                return self._current()
        self._rebuild((contents := Contents()).catalogue)
        return contents

    @contextmanager
    def editing(self, erasing: bool = False) -> Iterator[Contents]:
        """One transaction, then a backup. With `erasing`, no earlier copy of the library is left."""
        with self._locked():
            before = _rows(contents := self._current())
            yield contents
            if erasing:
                for copy in (path for each in _COPIES for path in list(self._folder.glob(each))):
                    copy.unlink()
            self._save(before, contents, compact=erasing)

    @contextmanager
    def _locked(self) -> Iterator[None]:
        with explained(self._path, f"The library in “{self._folder}” could not be read or saved"):
            self._folder.mkdir(parents=True, exist_ok=True)
            try:
                with FileLock(self._folder / "library.lock", timeout=_SECONDS_TO_WAIT_FOR_THE_LOCK):
                    yield
            except Timeout:
                raise ProjectError("Another window or command is busy with the library. Try again.") from None

    def _current(self) -> Contents:
        contents = _read(self._path) or self._restore()
        if self._json.exists():
            self._migrate(contents)
        # A process may have died between a change and its backup.
        if not backups.is_backed_up(self._backups, self._path, _SUFFIX):
            with suppress(ProjectError):
                self._back_up()
        return contents

    def _restore(self) -> Contents:
        """From the latest whole backup or, failing that, from nothing."""
        restored = next(filter(None, map(_read, backups.dated(self._backups, _SUFFIX).values())), None)
        contents = restored or Contents()
        if not (restored or self._json.exists()):
            self._rebuild(contents.catalogue)
        with database.written_whole(self._path) as connection:
            was_there, kept = self._path.exists(), database.set_aside(self._path)
            mishap = f"was damaged, and is kept as “{kept}”" if was_there else "was missing"
            if restored:
                contents.notices.append(f"The library’s file {mishap}. Its latest whole backup has been put back.")
            elif was_there:
                contents.notices.append(
                    f"The library’s file {mishap}. There was no backup, so the library has started again from the "
                    "assignments opened on this computer. Check its students and years."
                )
            connection.executescript(f"BEGIN; {_SCHEMA} COMMIT;")
            _write(connection, {}, _rows(contents))
        return contents

    def _migrate(self, contents: Contents) -> None:
        """The old file is renamed last, and taking it in twice does no harm."""
        before, (years, is_whole) = _rows(contents), read_version_1(self._json.read_bytes())
        take_in(contents.catalogue, years)
        kept = database.unused_name(self._json, "migrated" if is_whole else "damaged")
        if not is_whole:
            self._rebuild(contents.catalogue)
            contents.notices.append(
                f"The library’s file from an earlier version was damaged, and is kept as “{kept}”. The years that "
                "could be read are here, with every assignment opened on this computer. If students or years are "
                "missing and you have a whole copy, put it in that folder as “library.json”."
            )
        self._save(before, contents)
        rename(self._json, kept)

    def _save(self, before: _Rows, contents: Contents, compact: bool = False) -> None:
        if (after := _rows(contents)) == before and not compact:
            return
        with closing(database.connect(self._path)) as connection:
            _write(connection, before, after)
            if compact:
                connection.execute("VACUUM")
            try:
                self._back_up()
            except ProjectError as error:
                # The change is saved, so this must not report it as failed.
                contents.notices = list(dict.fromkeys([*contents.notices, str(error)]))
                with suppress(sqlite3.OperationalError):
                    _write(connection, after, _rows(contents))

    def _back_up(self) -> None:
        with closing(database.connect(self._path)) as connection:
            backups.back_up(connection, self._path, self._backups, _SUFFIX)


def _read(path: Path) -> Contents | None:
    """None if the file is absent or damaged. One that is only busy or out of reach raises."""
    if not path.exists():
        return None
    with (
        suppress(DamagedProject),
        explained(path, f"The library “{path}” could not be read"),
        closing(database.connect(path)) as connection,
    ):
        if database.pragma(connection, "application_id") != _APPLICATION_ID:
            raise damaged(path)
        if database.pragma(connection, "user_version") > _VERSION:
            raise ProjectError(NEWER)
        database.check_whole(connection, path)
        return database.decoded(_load, connection, path)
    return None


def _load(connection: sqlite3.Connection) -> Contents:
    years, assignments, students, notices = (
        [row[1:] for row in connection.execute(f"SELECT * FROM {table} ORDER BY position")]
        for table in ("years", "assignments", "students", "notices")
    )
    entries: dict[str, list] = {name: [] for name, *_ in years}
    enrolled: dict[str, list] = {name: [] for name in entries}
    for year, path, id, set_at in assignments:
        entries[year].append(CatalogueEntry(Path(os.fsdecode(path)), id, datetime.fromisoformat(set_at)))
    for year, fields in students:
        enrolled[year].append(from_json(Enrolment, fields))
    catalogue = {name: Year(name, tuple(entries[name]), tuple(enrolled[name]), *rest) for name, *rest in years}
    return Contents({"": catalogue[""]} | catalogue, [text for (text,) in notices])


def _rows(contents: Contents) -> _Rows:
    years = contents.catalogue.values()
    tables: dict[str, list[tuple]] = {
        "years": [(year.name, year.id, year.revision) for year in years],
        "assignments": [(y.name, os.fsencode(e.path), e.id, e.set_at.isoformat()) for y in years for e in y.entries],
        "students": [(year.name, _encoded(student)) for year in years for student in year.students],
        "notices": [(text,) for text in contents.notices],
    }
    return {table: {(position, *row) for position, row in enumerate(rows)} for table, rows in tables.items()}


def _encoded(student: Enrolment) -> str:
    """As `from_json` reads it, but in ASCII, so that no name can fail to be stored."""
    return json.dumps(student, default=lambda value: list(vars(value).values()))


def _write(connection: sqlite3.Connection, before: _Rows, after: _Rows) -> None:
    with connection:
        connection.execute("BEGIN IMMEDIATE")
        for table, rows in after.items():
            old = before.get(table, set())
            connection.executemany(f"DELETE FROM {table} WHERE position = ?", (row[:1] for row in old - rows))
            for row in rows - old:
                connection.execute(f"INSERT INTO {table} VALUES ({', '.join('?' * len(row))})", row)
