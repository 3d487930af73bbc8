"""The library, and the changes to its list of assignments and years."""

import secrets
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path

from aes_desk.library import files
from aes_desk.library.catalogue import Catalogue, CatalogueEntry, Year
from aes_desk.library.database import LibraryFile
from aes_desk.library.files import find_copies
from aes_desk.storage.project_ids import stored_id
from aes_desk.support.errors import DeskError, InputError
from aes_desk.support.folders import library_folder, sample_folder
from aes_desk.support.messages import Progress, quoted, reported, silent
from aes_desk.support.paths import resolved


@dataclass
class Joined:
    added: list[CatalogueEntry] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    """A sentence for each file that was left out."""
    unreadable: int = 0


class Library:
    """It keeps nothing in memory, so any number of windows, threads and commands can share one."""

    def __init__(self, folder: Path | None = None) -> None:
        self.folder = folder or library_folder()
        self._file = LibraryFile(self.folder, self._rebuild)

    @property
    def is_sample(self) -> bool:
        return self.folder == sample_folder()

    @property
    def is_saved(self) -> bool:
        return self._file.exists

    def catalogue(self) -> Catalogue:
        return self._file.read().catalogue

    def year(self, name: str = "") -> Year:
        return _year(self.catalogue(), name)

    def notices(self) -> list[str]:
        """What befell the library's file, until the teacher dismisses it."""
        return self._file.read().notices if self.is_saved else []

    def dismiss_notices(self) -> None:
        with self._file.editing() as contents:
            contents.notices.clear()

    @contextmanager
    def editing(self, erasing: bool = False) -> Iterator[Catalogue]:
        """With `erasing`, the library's backups and other earlier copies go."""
        with self._file.editing(erasing) as contents:
            yield contents.catalogue

    def add(self, paths: Iterable[Path], year: str = "", progress: Progress = silent) -> Joined:
        """List projects, and those in folders. No file is changed."""
        joined = self._joining(self.catalogue(), files.projects_in(paths), progress)
        with self.editing() as catalogue:
            for entry in joined.added:
                _place(catalogue, entry, _year(catalogue, year).name)
        return joined

    def note_opened(self, entry: CatalogueEntry, otherwise: str = "") -> Year:
        """List a project that has just been opened, or follow it to where it now is. Returns its year."""
        with self.editing() as catalogue:
            return catalogue[_place(catalogue, entry, otherwise if otherwise in catalogue else "")]

    def forget(self, entry: CatalogueEntry) -> None:
        """Take an assignment off the list. Its file stays."""
        with self.editing() as catalogue:
            _change_entries(catalogue, lambda each: None if each.path == entry.path else each)

    def relocate(self, entry: CatalogueEntry, path: Path) -> None:
        found = files.entry_for(path)
        if entry.id and found.id != entry.id:
            raise InputError(f"“{path.name}” is another assignment than “{entry.title}”. To list it too, open it.")
        moved = replace(found, set_at=entry.set_at)
        with self.editing() as catalogue:
            _change_entries(catalogue, lambda e: moved if e.path == entry.path else None if e.path == moved.path else e)

    def archive(self, name: str) -> None:
        """Put the present year away under a name, and start an empty one. No file moves."""
        name = " ".join(name.split())
        with self.editing() as catalogue:
            if not name:
                raise InputError("Give the year a name, such as 2026–27.")
            if name.casefold() in map(str.casefold, catalogue):
                raise InputError(f"A year is already archived as {quoted(name)}. Choose another name.")
            catalogue[name], catalogue[""] = replace(catalogue[""], name=name), Year(id=secrets.token_hex(8))

    def bring_back(self, name: str) -> None:
        """Join an archived year to the present one."""
        with self.editing() as catalogue:
            old, now = _year(catalogue, name), catalogue[""]
            if old.students and now.students:
                raise InputError("This year has a roster of its own. Archive this year first.")
            del catalogue[name]
            catalogue[""] = Year("", old.entries + now.entries, old.students + now.students, secrets.token_hex(8))

    def _rebuild(self, catalogue: Catalogue) -> None:
        """Without its file, the user's own library starts again from the projects opened here."""
        for entry in self._joining(catalogue, [] if self.is_sample else files.last_opened(), silent).added:
            _place(catalogue, entry, "")

    def _joining(self, catalogue: Catalogue, paths: Sequence[Path], progress: Progress) -> Joined:
        """Which of these projects are new to the catalogue, and no mere copies."""
        joined, listed = Joined(), [entry for year in catalogue.values() for entry in year.entries]
        known, new = {(entry.path, entry.id) for entry in listed}, {}
        for path in reported(paths, "Reading assignments", progress):
            try:
                entry, project = files.entry_for(path), files.read_assignment(path)
            except DeskError as error:
                joined.notes.append(str(error))
                joined.unreadable += 1
            else:
                if project.state.is_blind:
                    joined.notes.append(f"“{path}” was left out, as it is a second marker’s blind sample.")
                elif (self.is_sample or not project.state.is_sample) and (entry.path, entry.id) not in known:
                    new[entry] = project
        others = files.readable(each for each in listed if new and each.path not in {entry.path for entry in new})
        copies = find_copies(others | new)
        joined.added = [entry for entry in new if entry not in copies]
        joined.notes += [f"“{entry.path}” was left out. {copies[entry].note}" for entry in new if entry in copies]
        return joined


def _year(catalogue: Catalogue, name: str) -> Year:
    if name not in catalogue:
        archived = ", ".join(map(quoted, filter(None, catalogue))) or "none"
        raise InputError(f"No year is archived as {quoted(name)}. The archived years are: {archived}.")
    return catalogue[name]


def _place(catalogue: Catalogue, entry: CatalogueEntry, otherwise: str) -> str:
    """A project stays in its year wherever its file goes. Whatever was listed at its path before gives way."""
    entry = replace(entry, path=resolved(entry.path))

    def is_same(other: CatalogueEntry) -> bool:
        if other.path == entry.path:
            return other.id == entry.id or not (other.id and entry.id)
        # While the other file is still there, this is a copy of it, and has not moved.
        return bool(entry.id) and other.id == entry.id and stored_id(other.path) != entry.id

    name = next((name for name, year in catalogue.items() if any(map(is_same, year.entries))), otherwise)
    if entry not in catalogue[name].entries:
        _change_entries(catalogue, lambda other: None if is_same(other) or other.path == entry.path else other)
        catalogue[name] = replace(catalogue[name], entries=(*catalogue[name].entries, entry))
    return name


def _change_entries(catalogue: Catalogue, change: Callable[[CatalogueEntry], CatalogueEntry | None]) -> None:
    for name, year in catalogue.items():
        catalogue[name] = replace(year, entries=tuple(filter(None, map(change, year.entries))))
