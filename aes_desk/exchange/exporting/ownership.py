"""Which assignment wrote each exported file, so that no other replaces it.

A spreadsheet has no room for a stamp, so the record is kept in the user's own folder. It holds only fingerprints.
"""

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from aes_desk.support.errors import ExportError
from aes_desk.support.folders import settings_folder
from aes_desk.support.paths import resolved
from aes_desk.text.tokens import fingerprint


@dataclass(frozen=True)
class Owner:
    id: str
    essays: frozenset[str] = frozenset()
    """For a class without a project, which is known by its essays when it is downloaded again under another name."""

    @classmethod
    def of_project(cls, project_id: str) -> Self:
        return cls(fingerprint(project_id))

    @classmethod
    def of_download(cls, path: Path, essays: Iterable[tuple[str, str]]) -> Self:
        return cls(_path_fingerprint(path), frozenset(essay_fingerprint(name, text) for name, text in essays if text))

    def may_replace(self, earlier: "Owner") -> bool:
        shared = len(self.essays & earlier.essays)
        return self.id == earlier.id or 2 * shared > min(len(self.essays), len(earlier.essays))

    def check(self, target: Path) -> None:
        with suppress(OSError, ValueError):  # No record: it is the teacher's own file, which they chose to replace.
            id, *essays = _record_of(target).read_text("ascii").split()
            if target.is_file() and not self.may_replace(Owner(id, frozenset(essays))):
                raise ExportError(
                    f"{target} was written for another assignment, and would be lost. "
                    "Choose another name, or delete that file first."
                )

    def record(self, target: Path) -> None:
        with suppress(OSError):  # The export itself is whole.
            _record_of(target).parent.mkdir(parents=True, exist_ok=True)
            _record_of(target).write_text(" ".join([self.id, *sorted(self.essays)]), "ascii")

    @contextmanager
    def writing(self, target: Path) -> Iterator[None]:
        self.check(target)
        yield
        self.record(target)


LIBRARY = Owner("library")
"""For what is made of a whole year."""


def essay_fingerprint(name: str, text: str) -> str:
    return fingerprint(repr((name, text)))


def _record_of(target: Path) -> Path:
    return settings_folder() / "exported-files" / _path_fingerprint(target)


def _path_fingerprint(path: Path) -> str:
    return fingerprint(os.path.normcase(resolved(path)))
