"""Listing the files in folders and zips. Nothing is unpacked to disk, and sizes are checked before anything is read."""

import io
import os
import re
import zipfile
from collections.abc import Callable, Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import IO

from aes_desk.exchange.files.content import (
    Oversized,
    Unreadable,
    damage_reported,
    encoding_doubt,
    megabytes,
    read_bytes,
)
from aes_desk.support.errors import (
    MAX_DOCUMENT_BYTES,
    MAX_FILES,
    MAX_UNPACKED_BYTES,
    MAX_ZIP_BYTES,
    MAX_ZIP_DEPTH,
    LimitError,
)
from aes_desk.support.messages import Progress, natural_order

_LITTER = re.compile(r"__MACOSX|\..*|~\$.*|Thumbs\.db|desktop\.ini|Icon\r|.*\.aesdesk[-.].*", re.IGNORECASE)
_BUNDLE = re.compile(r"\.(pages|key|numbers)(-\d+)?(\.zip)?$", re.IGNORECASE)
_SAVED_PAGE = re.compile(r"(.+)\.html?", re.IGNORECASE)
_UTF8_NAME, _ENCRYPTED = 0x800, 0x1


@dataclass(frozen=True)
class File:
    parts: tuple[str, ...]
    """Its folders and name, below what the user chose."""
    where: str
    read: Callable[[], bytes]
    """Raises `Unreadable`."""
    doubt: str = ""
    """Of the encoding of the names in its zip."""

    @property
    def name(self) -> str:
        return self.parts[-1]


class FileWalk(ExitStack):
    """The files that it lists can be read until it is closed."""

    def __init__(self, progress: Progress) -> None:
        super().__init__()
        self._progress = progress
        self._files: list[File] = []
        self._unpacked = 0

    def files(self, paths: Sequence[Path]) -> list[File]:
        for path in paths:
            if path.is_dir():
                self._folder(path, (path.name,) if len(paths) > 1 or _BUNDLE.search(path.name) else ())
            else:
                self._file(path, (path.name,), path.name)
        return sorted(_as_shown(self._files), key=lambda file: list(map(natural_order, file.parts)))

    def _add(self, file: File) -> None:
        self._progress("Looking for essays", 0, 0)
        self._files.append(file)
        if len(self._files) > MAX_FILES:
            raise LimitError(f"{file.where}: there are more than the limit of {MAX_FILES:,} files. Choose fewer.")

    def _add_unreadable(self, parts: tuple[str, ...], error: Unreadable) -> None:
        def read() -> bytes:
            raise error

        self._add(File(parts, error.skipped.where, read))

    def _folder(self, root: Path, above: tuple[str, ...]) -> None:
        def closed(error: OSError) -> None:
            name = Path(error.filename).name
            self._add_unreadable((name,), Unreadable(name, "The folder cannot be opened.", "Check its permissions."))

        for folder, folders, names in os.walk(root, onerror=closed):
            folders[:] = [name for name in folders if not _LITTER.fullmatch(name)]
            for path in (Path(folder, name) for name in names if not _LITTER.fullmatch(name)):
                # A name that is not valid Unicode could be neither shown nor stored.
                parts = tuple(part.encode(errors="replace").decode() for part in above + path.relative_to(root).parts)
                self._file(path, parts, "/".join(parts))

    def _file(self, path: Path, parts: tuple[str, ...], where: str) -> None:
        if path.suffix.lower() == ".zip" and path.is_file() and zipfile.is_zipfile(path):
            if path.stat().st_size > MAX_ZIP_BYTES:
                raise Oversized(where, megabytes(MAX_ZIP_BYTES), "Unpack it, and import the folder.")
            self.archive(path, parts, where)
        else:
            self._add(File(parts, where, partial(read_bytes, path, MAX_DOCUMENT_BYTES, where)))

    def archive(self, source: Path | IO[bytes] | File, parts: tuple[str, ...], where: str, depth: int = 1) -> None:
        try:
            if depth > MAX_ZIP_DEPTH:
                raise Oversized(where, f"{MAX_ZIP_DEPTH} zips one inside another", "Unpack it, and import the folder.")
            opened = io.BytesIO(source.read()) if isinstance(source, File) else source
            with damage_reported(where):
                archive = self.enter_context(zipfile.ZipFile(opened))
        except Unreadable as error:
            self._add_unreadable(parts, error)
            return
        self._unpacked += sum(entry.file_size for entry in archive.infolist())
        if self._unpacked > MAX_UNPACKED_BYTES:
            raise LimitError(
                f"{where} unpacks to more than the limit of {megabytes(MAX_UNPACKED_BYTES)}. "
                "Unpack it yourself, and import only the essays."
            )
        names = {entry: _entry_name(entry) for entry in archive.infolist()}
        unstated = (
            name for entry, name in names.items() if name == entry.filename and not entry.flag_bits & _UTF8_NAME
        )
        doubt = encoding_doubt(" ".join(unstated), "unpack the zip where it was made, or correct the names")
        for entry, name in names.items():
            inner = tuple(part for part in re.split(r"[/\\]", name) if part.strip("."))
            if not inner or entry.filename.endswith(("/", "\\")) or any(map(_LITTER.fullmatch, inner)):
                continue
            inner_where = "/".join((where, *inner))
            read = partial(_read_entry, archive, entry, inner_where)
            file = File(parts + inner, inner_where, read, doubt and f"{where}: {doubt}")
            if file.name.lower().endswith(".zip"):
                self.archive(file, file.parts, file.where, depth + 1)
            else:
                self._add(file)


def _as_shown(files: list[File]) -> list[File]:
    """A Mac shows a Pages document's folder as one file, and a saved web page owns the folder of its pictures."""
    pages = [(*file.parts[:-1], page[1]) for file in files if (page := _SAVED_PAGE.fullmatch(file.name))]
    owned = {(*page[:-1], page[-1] + end) for page in pages for end in ("_files", ".fld")}
    shown: dict[object, File] = {}
    for file in files:
        folders = [file.parts[:depth] for depth in range(1, len(file.parts))]
        if bundle := next((folder for folder in folders if _BUNDLE.search(folder[-1])), None):
            where = file.where.rsplit("/", len(file.parts) - len(bundle))[0]
            shown[bundle] = File((*bundle[:-1], _BUNDLE.sub(r".\1", bundle[-1])), where, bytes)
        elif owned.isdisjoint(folders):
            shown[file] = file
    return list(shown.values())


def _entry_name(entry: zipfile.ZipInfo) -> str:
    """macOS writes UTF-8 names without the flag that says so, and Python then reads them as code page 437."""
    if not entry.flag_bits & _UTF8_NAME:
        with suppress(UnicodeError):
            return entry.filename.encode("cp437").decode()
    return entry.filename


def _read_entry(archive: zipfile.ZipFile, entry: zipfile.ZipInfo, where: str) -> bytes:
    if entry.flag_bits & _ENCRYPTED:
        raise Unreadable(where, "The zip is locked with a password.", "Unpack it, and import the folder.")
    if entry.file_size > MAX_DOCUMENT_BYTES:
        raise Oversized(where, megabytes(MAX_DOCUMENT_BYTES), "Unpack it, and import only the essays.")
    with damage_reported(where), archive.open(entry) as member:
        # Given a size, zipfile inflates no further, whatever the data holds.
        return member.read(entry.file_size + 1)
