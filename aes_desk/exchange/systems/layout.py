"""What a system knows of a table that it wrote, beyond what the headers' words say."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from enum import StrEnum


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
