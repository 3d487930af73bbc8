"""The sheets' files: their names, and a folder of them.

Each carries a stamp, so that a later export knows its own files from another assignment's and from the teacher's.
"""

import unicodedata
from collections import Counter, defaultdict
from collections.abc import Collection, Mapping
from contextlib import suppress
from itertools import count
from pathlib import Path

import pypdfium2

from aes_desk.assignment.intake.writers import writers_of
from aes_desk.exchange.exporting.ownership import Owner, essay_fingerprint
from aes_desk.exchange.files.atomic import write_whole
from aes_desk.storage.state import ProjectState, StoredEssay
from aes_desk.support.errors import ExportError
from aes_desk.text.tokens import fingerprint

_STAMP = "aes-desk-sheet"
_UNSAFE = set('<>:"/\\|?*')
_LONGEST_PART_BYTES = 70


def stamp(owner: Owner, state: ProjectState, key: int) -> str:
    """The assignment, the essay's writers and, for a class that is known by its essays, the essay."""
    essay = state.essays[key]
    writers = [(each.keys[0], each.name) for each in writers_of(essay, state.authorship.get(key))]
    known_by = essay_fingerprint(essay.name, essay.text) if owner.essays else ""
    return f"{_STAMP} {owner.id} {fingerprint(repr(writers))} {known_by}"


def plain_names(
    essays: Mapping[int, StoredEssay], title: str, taken: Collection[str] = (), is_draft: bool = False
) -> dict[int, str]:
    """By essay. Namesakes are told apart by their ids, and the names in `taken` are left alone."""
    names = {key: _safe(essay.name) or _safe(essay.id) or "Essay" for key, essay in essays.items()}
    bearers = Counter(map(_folded, names.values()))
    used, files = set(map(_folded, taken)), {}
    for key, name in names.items():
        told_apart = f"{name} ({_safe(essays[key].id)})" if bearers[_folded(name)] > 1 else name
        # The title also keeps a student called Con from a name that Windows reserves.
        stem = f"{told_apart} - {_safe(title)} {'draft ' if is_draft else ''}feedback"
        candidates = (f"{stem}{f' {number}' if number > 1 else ''}.pdf" for number in count(1))
        files[key] = next(each for each in candidates if _folded(each) not in used)
        used.add(_folded(files[key]))
    return files


def check_folder(path: Path) -> None:
    if path.exists() and not path.is_dir():
        raise ExportError(f"{path} is a file. Give a folder, or a name that ends in .pdf or .zip.")
    if not path.absolute().parent.is_dir():
        raise ExportError(f"{path}: the folder {path.parent} does not exist. Choose one that does.")


class SheetFolder:
    def __init__(self, path: Path, owner: Owner) -> None:
        check_folder(path)
        self._path, self._owner = path, owner
        stamps = {file.name: _stamp_of(file).split() for file in path.glob("*.[pP][dD][fF]")}
        sheets = {name: each for name, each in stamps.items() if each[:1] == [_STAMP] and len(each) > 2}
        essays: dict[str, set[str]] = defaultdict(set)
        for each in sheets.values():
            essays[each[1]].update(each[3:])
        own = {id for id in essays if owner.may_replace(Owner(id, frozenset(essays[id])))}
        self._own = {name: each[2] for name, each in sheets.items() if each[1] in own}
        self.others = stamps.keys() - self._own.keys()
        """The names of the PDFs that this assignment did not write."""
        self.other_sheets = len(sheets) - len(self._own)

    def write(self, files: Mapping[str, bytes], current: Mapping[str, str]) -> None:
        """`current` has the stamp for each name that may stay. Any other sheet of the assignment is stale."""
        stamps = {_folded(name): each.split()[2] for name, each in current.items()}
        try:
            self._path.mkdir(exist_ok=True)
            for name, each in self._own.items():
                if stamps.get(_folded(name)) != each:
                    (self._path / name).unlink()
        except OSError as error:
            raise ExportError(
                f"{error.filename} cannot be changed: {error.strerror}. Close it, or choose another folder."
            ) from error
        for name, pdf in files.items():
            write_whole(self._path / name, pdf)
            self._owner.record(self._path / name)


def _stamp_of(file: Path) -> str:
    with suppress(OSError, pypdfium2.PdfiumError), pypdfium2.PdfDocument(file) as document:
        return str(document.get_metadata_value("Keywords"))
    return ""


def _folded(name: str) -> str:
    """As file systems that ignore letter case and the composition of accents compare names."""
    return unicodedata.normalize("NFC", name).casefold()


def _safe(text: str) -> str:
    kept = "".join(" " if each in _UNSAFE or unicodedata.category(each)[0] == "C" else each for each in text)
    part = " ".join(unicodedata.normalize("NFC", kept).replace(".", " ").split())
    return part.encode()[:_LONGEST_PART_BYTES].decode(errors="ignore").strip()
