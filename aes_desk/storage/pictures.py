"""The pictures of a project's pages. They stay in its file, and are read one at a time."""

import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, suppress
from pathlib import Path

from aes_desk.storage.state import ProjectState, StoredEssay
from aes_desk.support.errors import ProjectError
from aes_desk.values.essays import Draft
from aes_desk.values.pages import Picture


def pictures_in(state: ProjectState | None) -> Iterator[Picture]:
    holders: list[StoredEssay | Draft] = [*state.essays.values(), *state.drafts.values()] if state else []
    return (page.picture for holder in holders for page in holder.pages)


def has_pictures(connection: sqlite3.Connection) -> bool:
    is_new_enough = connection.execute("SELECT 1 FROM sqlite_master WHERE name = 'pictures'").fetchone()
    return bool(is_new_enough and connection.execute("SELECT 1 FROM pictures").fetchone())


def read_picture(picture: Picture) -> bytes:
    """Safe on any thread, and in any process."""
    if data := picture.data or _read(picture, picture.file):
        return data
    raise ProjectError("A page could not be read from the project’s file. Restore a backup, or import it again.")


def _read(picture: Picture, file: Path | None) -> bytes:
    # Connecting would make a file where there is none.
    if file and file.is_file():
        with suppress(sqlite3.Error), closing(sqlite3.connect(file)) as connection:
            return _select(connection, picture)
    return b""


def _select(connection: sqlite3.Connection, picture: Picture) -> bytes:
    row = connection.execute("SELECT data FROM pictures WHERE digest = ?", (picture.digest,)).fetchone()
    return row[0] if row and Picture.of(row[0]) == picture else b""


def save_pictures(connection: sqlite3.Connection, old: ProjectState | None, new: ProjectState) -> None:
    """Those that leave the file move into memory, for as long as an undo step holds them."""
    if old and old.essays is new.essays and old.drafts is new.drafts:
        return
    wanted = dict.fromkeys(pictures_in(new))
    for picture in pictures_in(old):
        if picture not in wanted:
            picture.data, picture.file = picture.data or _select(connection, picture), None
    held = {Picture(digest) for (digest,) in connection.execute("SELECT digest FROM pictures")}
    connection.executemany("DELETE FROM pictures WHERE digest = ?", ((each.digest,) for each in held - wanted.keys()))
    # One that is lost stays lost, and must not keep the grades from being saved.
    added = ((each.digest, each.data or _read(each, each.file)) for each in wanted if each not in held)
    connection.executemany("INSERT INTO pictures VALUES (?, ?)", (row for row in added if row[1]))


def note_file(state: ProjectState, file: Path, is_backed_up: bool = False) -> None:
    """Say where the state's pictures now lie."""
    for picture in pictures_in(state):
        picture.file, picture.data = file, b"" if is_backed_up else picture.data


def recall_pictures(state: ProjectState, backups: Iterable[Path]) -> None:
    """Into memory, from their file or, since that may have been lost, from a backup."""
    files = list(backups)
    for picture in pictures_in(state):
        found = (_read(picture, file) for file in (picture.file, *files))
        picture.data = picture.data or next(filter(None, found), b"")
