"""The library, and the changes to its list of assignments and years."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path

from filelock import FileLock

from aes_desk.library import files
from aes_desk.library.catalogue import Catalogue, CatalogueEntry, Year, read_catalogue, write_catalogue
from aes_desk.storage.faults import explained
from aes_desk.support.errors import DeskError, InputError
from aes_desk.support.folders import library_folder, sample_folder
from aes_desk.support.paths import resolved
from aes_desk.support.phrases import quoted
from aes_desk.support.progress import Progress, reported, silent
from aes_desk.values.enrolment import Enrolment

_SECONDS_TO_WAIT_FOR_THE_LOCK = 10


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
        self._file = self.folder / "library.json"

    @property
    def is_sample(self) -> bool:
        return self.folder == sample_folder()

    @property
    def is_saved(self) -> bool:
        return self._file.exists()

    def catalogue(self) -> Catalogue:
        """If the file is lost or damaged, the user's own library starts again from the projects opened here."""
        if (found := read_catalogue(self._file)) is not None:
            return found
        catalogue = {"": Year()}
        if not self.is_sample:
            _join(catalogue, files.last_opened(), "", silent, samples=False)
        return catalogue

    def year(self, name: str = "") -> Year:
        catalogue = self.catalogue()
        if name not in catalogue:
            archived = ", ".join(map(quoted, filter(None, catalogue))) or "none"
            raise InputError(f"No year is archived as {quoted(name)}. The archived years are: {archived}.")
        return catalogue[name]

    @contextmanager
    def editing(self) -> Iterator[Catalogue]:
        with explained(self._file, f"The library in “{self.folder}” could not be saved"):
            self.folder.mkdir(parents=True, exist_ok=True)
            with FileLock(self.folder / "library.lock", timeout=_SECONDS_TO_WAIT_FOR_THE_LOCK):
                catalogue = self.catalogue()
                yield catalogue
                if catalogue != read_catalogue(self._file):
                    write_catalogue(self._file, catalogue)

    def add(self, paths: Iterable[Path], year: str = "", progress: Progress = silent) -> Joined:
        """List projects, and those in folders. No file is changed."""
        found = files.projects_in(paths)
        with self.editing() as catalogue:
            return _join(catalogue, found, year, progress, self.is_sample)

    def note_opened(self, entry: CatalogueEntry) -> Year:
        """List a project that has just been opened, or follow it to where it now is. Returns its year."""
        with self.editing() as catalogue:
            return catalogue[_place(catalogue, entry, "")]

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

    def set_students(self, year: str, students: Sequence[Enrolment]) -> None:
        with self.editing() as catalogue:
            catalogue[year] = replace(catalogue[year], students=tuple(students))

    def archive(self, name: str) -> None:
        """Put the present year away under a name, and start an empty one. No file moves."""
        name = " ".join(name.split())
        with self.editing() as catalogue:
            if not name:
                raise InputError("Give the year a name, such as 2026–27.")
            if name.casefold() in map(str.casefold, catalogue):
                raise InputError(f"A year is already archived as {quoted(name)}. Choose another name.")
            catalogue[name], catalogue[""] = replace(catalogue[""], name=name), Year()

    def bring_back(self, name: str) -> None:
        """Join an archived year to the present one."""
        with self.editing() as catalogue:
            old, now = catalogue.pop(name), catalogue[""]
            if old.students and now.students:
                raise InputError("This year has a roster of its own. Archive this year first.")
            catalogue[""] = Year("", old.entries + now.entries, old.students + now.students)


def _join(catalogue: Catalogue, paths: Sequence[Path], year: str, progress: Progress, samples: bool) -> Joined:
    joined, entries = Joined(), []
    for path in reported(paths, "Reading assignments", progress):
        try:
            if samples or not files.read_assignment(path).state.is_sample:
                entries.append(files.entry_for(path))
        except DeskError as error:
            joined.notes.append(str(error))
            joined.unreadable += 1
    # Of two copies, the one that was worked on last is the assignment.
    for entry in sorted(entries, key=lambda each: -each.path.stat().st_mtime_ns):
        listed = [each for held in catalogue.values() for each in held.entries]
        twin = next((each for each in listed if entry.id and each.id == entry.id and each.path.is_file()), None)
        if twin and twin.path != entry.path:
            joined.notes.append(f"“{entry.path}” is a copy of “{twin.title}”, and was left out.")
        else:
            joined.added += [] if entry.path in (each.path for each in listed) else [entry]
            _place(catalogue, entry, year)
    return joined


def _place(catalogue: Catalogue, entry: CatalogueEntry, otherwise: str) -> str:
    """A project stays in its year wherever its file goes. Whatever was listed at its path before gives way."""
    entry = replace(entry, path=resolved(entry.path))

    def is_same(other: CatalogueEntry) -> bool:
        return other.id == entry.id if other.id and entry.id else other.path == entry.path

    name = next((name for name, year in catalogue.items() if any(map(is_same, year.entries))), otherwise)
    if entry not in catalogue[name].entries:
        _change_entries(catalogue, lambda other: None if is_same(other) or other.path == entry.path else other)
        catalogue[name] = replace(catalogue[name], entries=(*catalogue[name].entries, entry))
    return name


def _change_entries(catalogue: Catalogue, change: Callable[[CatalogueEntry], CatalogueEntry | None]) -> None:
    for name, year in catalogue.items():
        catalogue[name] = replace(year, entries=tuple(filter(None, map(change, year.entries))))
