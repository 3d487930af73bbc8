"""An earlier draft of an essay, as it stood when a revision took its place."""

from dataclasses import dataclass
from datetime import datetime

from aes_desk.values.score_sheet import ScoredBy


@dataclass(frozen=True)
class DraftGrade:
    criterion: str
    grade: str
    """As it was written at the time, since the scale may change."""
    scored_by: ScoredBy


@dataclass(frozen=True)
class Draft:
    text: str
    revised_at: datetime
    grades: tuple[DraftGrade, ...] = ()
    comment: str = ""
    notes: tuple[tuple[int, int, str], ...] = ()
    """The start, end and note of each passage that the teacher marked."""
