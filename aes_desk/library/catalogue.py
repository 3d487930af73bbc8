"""The library's own small file. It says where the assignments are and holds the roster; every grade is in theirs."""

import json
from dataclasses import astuple, dataclass
from datetime import datetime
from pathlib import Path
from typing import Any

from aes_desk.exchange.files.atomic import write_whole
from aes_desk.storage.faults import explained
from aes_desk.support.errors import ProjectError
from aes_desk.values.enrolment import Enrolment

_FORMAT = 1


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


Catalogue = dict[str, Year]
"""By name. The present year is always there."""


def read_catalogue(path: Path) -> Catalogue | None:
    """None if the file is absent or damaged."""
    with explained(path, f"The library “{path}” could not be read"):
        if not path.exists():
            return None
        data = path.read_bytes()
    try:
        stored = json.loads(data)
        if stored["format"] > _FORMAT:
            raise ProjectError("The library was saved by a newer version of AES Desk. Update AES Desk to use it.")
        return {"": Year()} | {year["name"]: _year(year) for year in stored["years"]}
    except (ValueError, LookupError, TypeError):
        return None


def write_catalogue(path: Path, catalogue: Catalogue) -> None:
    years = [
        {
            "name": year.name,
            "assignments": [(str(entry.path), entry.id, entry.set_at.isoformat()) for entry in year.entries],
            "students": list(map(astuple, year.students)),
        }
        for year in catalogue.values()
    ]
    write_whole(path, json.dumps({"format": _FORMAT, "years": years}).encode())


def _year(stored: dict[str, Any]) -> Year:
    entries = tuple(
        CatalogueEntry(Path(path), id, datetime.fromisoformat(at)) for path, id, at in stored["assignments"]
    )
    return Year(stored["name"], entries, tuple(Enrolment.from_fields(*fields) for fields in stored["students"]))
