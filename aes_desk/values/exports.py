"""What has left the project."""

from dataclasses import dataclass
from datetime import datetime


@dataclass(frozen=True)
class ExportedCell:
    """What we last put in one cell of a gradebook."""

    column: str
    student: str
    """The id, or else the name, that the gradebook has for them."""
    text: str


@dataclass(frozen=True)
class ExportedScore:
    score: float
    at: datetime
    cells: tuple[ExportedCell, ...] = ()
    of_earlier_text: bool = False
    """The essay has since been revised or replaced."""
