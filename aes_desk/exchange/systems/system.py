"""What every learning system can be asked: what a file's name in a download says, and how its tables are laid out."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, StrEnum, auto

from aes_desk.exchange.documents.extracted import ExtractedText
from aes_desk.exchange.tables.table import Table
from aes_desk.values.essays import Provenance


class Display(StrEnum):
    """How a gradebook shows a column's grades."""

    POINTS = "points"
    PERCENTAGES = "percentages"
    LETTERS = "letters"


@dataclass(frozen=True)
class GradeItem:
    """A column of grades. What is None or empty, the file does not state."""

    title: str = ""
    maximum: float | None = None
    display: Display | None = None
    labels: tuple[str, ...] = ()
    """The only grades that it takes, from low to high."""


@dataclass(frozen=True)
class Layout:
    """Columns are given by index."""

    system: str = ""
    items: Mapping[int, GradeItem] = field(default_factory=dict)
    own_grade: int | None = None
    """In a file about one assignment, its column."""
    totals: frozenset[int] = frozenset()
    """Sums over several assignments."""
    keys: tuple[int, ...] = ()
    """Columns of ids, best first. They come before any that are guessed."""
    not_keys: frozenset[int] = frozenset()
    key_prefix: str = ""
    """A pattern for what stands before the id in `keys`."""
    name_column: int | None = None
    stand_ins: frozenset[str] = frozenset()
    """The names of rows that are no real student's."""
    between_sections: str = ""
    """A pattern for what parts the sections of a student who is in several."""
    group_bears_members_id: bool = False
    """A group's file has the id of one of its members, not the group's own."""
    questions: Mapping[int, int | None] = field(default_factory=dict)
    """A form's columns of answers, each with the column of its own points."""
    zero_may_be_ungraded: bool = False
    letters_take_points: bool = False
    """A column of letters reads a bare number as points."""
    grades_whole_quiz: bool = False
    """Its grade column is for several questions together."""
    locked_rows: frozenset[int] = frozenset()
    """By row number."""
    upload_columns: tuple[int, ...] = ()
    """With one assignment's column, all that an upload needs; empty if the system wants the whole file."""
    upload_note: str = ""
    """What the teacher must know to upload it."""
    not_uploaded: Mapping[int, str] = field(default_factory=dict)
    """Columns of grades that the system exports but cannot import, each with what to download in its place."""
    essay_text: Callable[[str], str] = str
    """Undoes what the export did to an essay in a cell."""

    @property
    def assignments(self) -> dict[int, str]:
        """A gradebook's assignment columns, with their titles."""
        return {at: item.title for at, item in self.items.items() if item.title}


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


class System:
    """Each overrides only what it does."""

    name: str

    def submissions(self, paths: Sequence[Parts]) -> list[Submission | None]:
        """For each path of one import, None where it is not named as this system names its downloads."""
        return [None] * len(paths)

    def layout(self, table: Table) -> Layout | None:
        """None unless this system wrote the table."""
        return None

    def returned_name(self, file: str, name: str) -> str | None:
        """The path in an upload that takes `name` to whoever handed in `file`; None if there is no such upload."""
        return None
