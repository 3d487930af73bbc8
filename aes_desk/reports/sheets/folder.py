"""A folder of sheets. Each file carries a stamp, so that a later export knows its own files from the teacher's."""

from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

import pypdfium2

from aes_desk.exchange.files.atomic import write_whole
from aes_desk.reports.sheets.naming import folded
from aes_desk.storage.state import StoredEssay
from aes_desk.support.errors import ExportError
from aes_desk.text.tokens import fingerprint

_STAMP = "aes-desk-sheet"


def stamp(title: str, essay: StoredEssay | None = None) -> str:
    """Without `essay`, the start that all the stamps of one assignment share."""
    return f"{_STAMP} {fingerprint(title)} {fingerprint(repr((essay.id, essay.name))) if essay else ''}"


def check_folder(path: Path) -> None:
    if path.exists() and not path.is_dir():
        raise ExportError(f"{path} is a file. Give a folder, or a name that ends in .pdf or .zip.")
    if not path.absolute().parent.is_dir():
        raise ExportError(f"{path}: the folder {path.parent} does not exist. Choose one that does.")


class SheetFolder:
    def __init__(self, path: Path, title: str) -> None:
        check_folder(path)
        self._path = path
        stamps = {file.name: _stamp_of(file) for file in path.glob("*.[pP][dD][fF]")}
        self._own = {name: each for name, each in stamps.items() if each.startswith(stamp(title))}
        self.others = stamps.keys() - self._own.keys()
        """The names of the PDFs that this assignment did not write."""
        self.other_sheets = sum(stamps[name].startswith(_STAMP) for name in self.others)

    def write(self, files: Mapping[str, bytes], current: Mapping[str, str]) -> None:
        """`current` has the stamp for each name of the whole class. Any other sheet of the assignment is stale."""
        stamps = {folded(name): each for name, each in current.items()}
        try:
            self._path.mkdir(exist_ok=True)
            for name, each in self._own.items():
                if stamps.get(folded(name)) != each:
                    (self._path / name).unlink()
        except OSError as error:
            raise ExportError(
                f"{error.filename} cannot be changed: {error.strerror}. Close it, or choose another folder."
            ) from error
        for name, pdf in files.items():
            write_whole(self._path / name, pdf)


def _stamp_of(file: Path) -> str:
    with suppress(OSError, pypdfium2.PdfiumError), pypdfium2.PdfDocument(file) as document:
        return str(document.get_metadata_value("Keywords"))
    return ""
