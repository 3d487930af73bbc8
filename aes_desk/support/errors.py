"""Errors that a user can fix, and the sizes past which input is refused. Any other exception is a fault of ours."""

from collections.abc import Iterator
from contextlib import contextmanager

MAX_ESSAYS = 20_000
MAX_ESSAY_CHARACTERS = 100_000
MAX_SCALE_LEVELS = 1_001
MAX_CRITERIA = 20
MAX_RUBRIC_CELLS = 20_000
MAX_RUBRIC_CHARACTERS = 1_000_000
MAX_SOURCES = 20
MAX_ZIP_BYTES = 1024**3
MAX_UNPACKED_BYTES = 2 * 1024**3
MAX_ZIP_DEPTH = 3
MAX_DOCUMENT_BYTES = 100 * 1024**2
"""Any one file in a folder or a zip."""
MAX_MARKUP_BYTES = 10 * 1024**2
"""The text and formatting in one document, without its pictures."""
MAX_TABLE_BYTES = 256 * 1024**2
MAX_TABLE_CELLS = 3_000_000
MAX_TABLE_ROWS = 100_000
MAX_TABLE_COLUMNS = 2_000
MAX_PDF_PAGES = 200
MAX_PILE_PAGES = 600
MAX_PILE_BYTES = 500 * 1024**2
MAX_PICTURE_PIXELS = 80_000_000
MAX_FILES = 100_000


class DeskError(Exception):
    """A problem whose message names the cause and the remedy, and is shown as it is."""


class InputError(DeskError):
    """A file or a typed value cannot be used."""


class LimitError(InputError):
    """Input is past one of the limits above."""


class ProjectError(DeskError):
    """A project file cannot be opened or written."""


class ExportError(DeskError):
    """An output file cannot be written."""


class ScoringError(DeskError):
    """A method lacks what it needs, such as more grades or an earlier prompt."""


class ModelError(DeskError):
    """The pretrained encoder cannot be installed or loaded."""


@contextmanager
def blaming(culprit: str) -> Iterator[None]:
    """Puts the file or the option that was at fault before an `InputError`'s message."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{culprit}: {error}") from error
