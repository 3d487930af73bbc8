"""What the library holds: where the assignments are, and the roster. Every grade is in their own files."""

import json
import re
from collections.abc import Collection, Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import date, datetime
from pathlib import Path
from typing import Any

from aes_desk.storage.rows import decoder
from aes_desk.support.errors import ProjectError
from aes_desk.values.identity import Enrolment

NEWER = "The library was saved by a newer version of AES Desk. Update AES Desk to use it."


@dataclass(frozen=True)
class CatalogueEntry:
    path: Path
    id: str
    """The project's. A file of version 1 has none until it is opened."""
    set_at: datetime

    @property
    def title(self) -> str:
        return self.path.stem


@dataclass(frozen=True)
class Year:
    name: str = ""
    """Empty for the present one."""
    entries: tuple[CatalogueEntry, ...] = ()
    students: tuple[Enrolment, ...] = ()
    id: str = ""
    """Renewed for each present year, so that a window can tell that the one which it shows was archived."""
    revision: int = 0
    """Counts the changes to its students."""

    def with_students(self, students: Collection[Enrolment]) -> "Year":
        return replace(self, students=tuple(students), revision=self.revision + 1)


Catalogue = dict[str, Year]
"""By name. The present year is always there."""


def usual_name(dates: Collection[date]) -> str:
    """From the dates of a year's assignments, since school years start in different months round the world."""
    first, last = min(dates).year, max(dates).year
    return str(first) if first == last else f"{first}–{last % 100:02}"


def read_version_1(data: bytes) -> tuple[list[Year], bool]:
    """The years of a library.json, and whether it is whole. A damaged one gives those that can still be read."""
    with suppress(ValueError, LookupError, TypeError):
        stored = json.loads(data)
        if stored["format"] > 1:
            raise ProjectError(NEWER)
        return list(map(_year, stored["years"])), True
    text, years = data.decode(errors="replace"), []
    for start in re.finditer(r'\{\s*"name"', text):
        with suppress(ValueError, LookupError, TypeError):
            years.append(_year(json.JSONDecoder().raw_decode(text, start.start())[0]))
    return years, False


def take_in(catalogue: Catalogue, years: Collection[Year]) -> None:
    """Add what the catalogue lacks. What was put in the present year for want of an archived one goes back there."""
    lost = _keys(year for year in years if year.name not in catalogue)
    catalogue[""] = _without(catalogue[""], lost - _keys(year for year in years if not year.name))
    held = _keys(catalogue.values())
    for year in years:
        new, now = _without(year, held), catalogue.get(year.name, Year(year.name, id=year.name))
        now = replace(now, entries=now.entries + new.entries)
        catalogue[year.name] = now.with_students(now.students + new.students)


def _keys(years: Iterable[Year]) -> set[object]:
    keys: set[object] = set()
    for year in years:
        keys.update((student.id for student in year.students), *((entry.path, entry.id) for entry in year.entries))
    return keys - {""}


def _without(year: Year, keys: Collection[object]) -> Year:
    entries = tuple(entry for entry in year.entries if entry.id not in keys and entry.path not in keys)
    return replace(year, entries=entries, students=tuple(each for each in year.students if each.id not in keys))


def _year(stored: dict[str, Any]) -> Year:
    entries = tuple(
        CatalogueEntry(Path(path), id, datetime.fromisoformat(at)) for path, id, at in stored["assignments"]
    )
    return Year(stored["name"], entries, tuple(map(decoder(Enrolment), stored["students"])))
