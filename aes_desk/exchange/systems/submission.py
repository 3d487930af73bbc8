"""What the name of a file in a download says about it."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto

from aes_desk.exchange.documents.extracted import ExtractedText
from aes_desk.values.essays import Provenance

Parts = tuple[str, ...]
"""A file's folders and name."""

GROUP_WORD = r"(?:group|team|pair|table|gruppe|groupe|grupo|gruppo|groep|equipo|equipe|équipe)"
_GROUP_NAME = re.compile(rf"(?<![^\W\d_]){GROUP_WORD}(?![^\W\d_])", re.IGNORECASE)


class Kind(Enum):
    DOCUMENT = auto()
    PAGE = auto()
    """Text typed into the system, inside a page of its own making."""
    LINK = auto()
    RECEIPT = auto()
    """The system's record of an attempt, which may hold typed text."""
    EXTRA = auto()
    """Came with the download, and is nobody's submission."""


@dataclass(frozen=True)
class Page:
    """What a page or a receipt holds."""

    body: ExtractedText | None
    """None if nothing was typed."""
    name: str = ""
    assignment: str = ""


@dataclass(frozen=True)
class Submission:
    id: str
    name: str
    attempt: tuple[int, ...] = ()
    """Only a student's latest attempt is read."""
    upload: int = 0
    """The order of the files within an attempt."""
    title: str = ""
    """The student's own name for the file, without the mark of a resubmission."""
    kind: Kind = Kind.DOCUMENT
    is_resubmission: bool = False
    """It takes the place of earlier uploads with its title."""
    assignment: str = ""
    group: str = ""
    has_own_id: bool = True
    """False when `id` is only made from a name."""
    provenance: Provenance | None = None
    read_page: Callable[[str], Page] | None = None
    """For a page or a receipt, from its source."""
    left_out: str = ""
    """Why an extra file is not read. One that comes with every student's work is passed over without a word."""


def extra(reason: str) -> Submission:
    return Submission("", "", kind=Kind.EXTRA, has_own_id=False, left_out=reason)


def first_match(pattern: re.Pattern[str], parts: Parts) -> tuple[re.Match[str], str] | None:
    """The match of the outermost part that fits, and the path from that part on."""
    for at, part in enumerate(parts):
        if match := pattern.fullmatch(part):
            return match, "/".join(parts[at:])
    return None


def names_a_group(name: str) -> bool:
    return bool(_GROUP_NAME.search(name))
