"""The record of the scores that left this computer's projects and commands, and of who gave each.

A gradebook does not say who gave a grade, so this is how a machine score is known when it comes back. The record is
kept outside any project, since a score may come back into another. It holds hashes in place of names and essays.
"""

import hashlib
import sqlite3
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import NamedTuple

from aes_desk.support.errors import InputError
from aes_desk.support.folders import library_folder

_WAIT_SECONDS = 30


class RecordError(InputError):
    """The record of exports cannot be read or written."""


class Entry(NamedTuple):
    """One essay's score on one criterion, or its total, in one export."""

    text: str
    """A hash, as are `writer`, `criterion`, `column` and `student`."""
    writer: str
    criterion: str
    by_machine: bool
    score: str
    likely_range: str = ""
    column: str = ""
    """The gradebook's column, if the score was written to one."""
    student: str = ""
    """Whose row of that column."""
    cell: str = ""
    """The score as the gradebook got it."""
    out_of: float | None = None


_SCHEMA = f"""
CREATE TABLE IF NOT EXISTS scores (export, {", ".join(f"[{name}]" for name in Entry._fields)});
CREATE INDEX IF NOT EXISTS by_text ON scores (text);
CREATE INDEX IF NOT EXISTS by_export ON scores (export);
CREATE INDEX IF NOT EXISTS in_gradebooks ON scores (writer) WHERE cell != '';
"""
_EXPORTS_OF_WANTED = """
SELECT * FROM scores WHERE export IN (
    SELECT export FROM scores WHERE text IN (SELECT text FROM wanted)
    UNION SELECT export FROM scores WHERE cell != '' AND writer IN (SELECT writer FROM wanted)
) ORDER BY rowid
"""


def record_file() -> Path:
    return library_folder().with_name("exported-scores.sqlite")


def hashed(text: str) -> str:
    """Of its letters and digits, which are the same whichever kind of file an essay comes in."""
    letters = "".join(filter(str.isalnum, unicodedata.normalize("NFKC", text).casefold()))
    return hashlib.sha256(letters.encode()).hexdigest()[:24]


@contextmanager
def adding(entries: Sequence[Entry]) -> Iterator[None]:
    """Record the export that the block writes, unless the block fails. Repeating an export adds nothing."""
    export = hashlib.sha256(repr(entries).encode()).hexdigest()[:24]
    with _opened() as database, database:
        database.execute("BEGIN IMMEDIATE")
        database.execute("DELETE FROM scores WHERE export = ?", (export,))
        rows = ((export, *entry) for entry in entries)
        database.executemany(f"INSERT INTO scores VALUES (?{', ?' * len(Entry._fields)})", rows)
        yield


def forget(texts: Iterable[str]) -> None:
    """For essays that are being erased."""
    if record_file().exists():
        with _opened() as database:
            database.executemany("DELETE FROM scores WHERE text = ?", ((hashed(text),) for text in texts))
            database.execute("VACUUM")  # Old copies of a row stay wherever its page was split.


def exports_of(essays: dict[str, tuple[str, str]]) -> list[dict[str, list[Entry]]]:
    """Each export of these essays, the oldest first. An essay is given as its text and writer, by its id.

    An entry without `text` is the same writer's, but may be for another assignment.
    """
    if not record_file().exists():
        return []
    hashes = {essay: (hashed(text), hashed(writer)) for essay, (text, writer) in essays.items() if text}
    exports = defaultdict(list)
    with _opened() as database:
        database.execute("CREATE TEMP TABLE wanted (text, writer)")
        database.executemany("INSERT INTO wanted VALUES (?, ?)", hashes.values())
        for export, *fields in database.execute(_EXPORTS_OF_WANTED):
            exports[export].append(Entry(*fields))
    return [_by_essay(entries, hashes) for entries in exports.values()]


def _by_essay(entries: list[Entry], hashes: dict[str, tuple[str, str]]) -> dict[str, list[Entry]]:
    """The writer tells two students with one text apart, and finds the score of a text that was since revised."""
    by_text, by_writer = defaultdict(list), defaultdict(list)
    for entry in entries:
        by_text[entry.text].append(entry)
        by_writer[entry.writer].append(entry)
    texts, writers = ({pair[at] for pair in hashes.values()} for at in (0, 1))
    writers.discard(hashed(""))
    known = [text in by_text for text, writer in hashes.values() if writer in by_writer]
    # Another assignment has the same writers, and may share a text such as "See attached".
    is_same_assignment = 2 * sum(known) >= len(known) and sum(known) > 1
    found = {}
    for essay, (text, writer) in hashes.items():
        own = by_writer[writer] if writer != hashed("") else []
        # A classmate's grade for the same text, or a grade for an earlier text, is no grade for this essay.
        copies = [entry for entry in by_text[text] if entry.by_machine or entry.writer not in writers]
        earlier = [entry for entry in own if entry.by_machine and entry.text not in texts]
        earlier = earlier if is_same_assignment else [entry._replace(text="", cell="") for entry in earlier]
        found[essay] = [entry for entry in own if entry.text == text] or copies or earlier
    return found


@contextmanager
def _opened() -> Iterator[sqlite3.Connection]:
    path = record_file()
    problem = f"The record of exported scores, {path}, cannot be used"
    purpose = "It keeps the machine's scores from being read as your grades."
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise RecordError(f"{problem}: {error.strerror}. {purpose} Make its folder writable.") from error
    try:
        with closing(sqlite3.connect(path, _WAIT_SECONDS, isolation_level=None)) as database:
            database.executescript(_SCHEMA)
            yield database
    except sqlite3.DatabaseError as error:
        remedy = "If it is damaged, delete it, and do not import grades that AES Desk exported before."
        raise RecordError(f"{problem}: {error}. {purpose} {remedy}") from error
