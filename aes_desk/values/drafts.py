"""An earlier draft of an essay, as it stood when a revision took its place."""

from dataclasses import dataclass
from datetime import datetime

from aes_desk.values.marks import Mark
from aes_desk.values.remarks import Remark
from aes_desk.values.results import Flag
from aes_desk.values.rubric import Criterion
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
    marks: tuple[Mark, ...] = ()
    """Those that the teacher made or decided on."""
    remarks: tuple[Remark, ...] = ()
    """The strengths and next steps that the teacher approved."""
    rubric: tuple[Criterion, ...] = ()
    """The names, scales and weights on which it was graded. Before version 3, this and the rest were not kept."""
    flags: tuple[Flag, ...] = ()
    is_accepted: bool = False
    """The teacher had accepted its machine scores."""
    is_penalty: bool = False
