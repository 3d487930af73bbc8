"""A class's final scores, as every export and report receives them."""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Literal

from aes_desk.values.identity import Identity
from aes_desk.values.results import Flag, FlagKind
from aes_desk.values.rubric import Criterion, weighted_total

ScoredBy = Literal["teacher", "model"]


class Penalty(StrEnum):
    """A grade that says nothing of the writing, as the table of scores marks it among the flags."""

    LOWERED = "penalty"
    """A grade on the scale."""
    ZERO = "zero"
    MISSING = "missing"

    @property
    def shown(self) -> str:
        """What stands in place of the essay's scores, if anything does."""
        return {Penalty.ZERO: "0", Penalty.MISSING: "Missing"}.get(self, "")


class Counting(StrEnum):
    """Whose grade goes out for a student who has revised."""

    LATEST = "latest"
    FIRST = "first"
    HIGHEST = "highest"


@dataclass(frozen=True)
class CriterionScore:
    """One essay's score on one criterion. A machine score has an 80% range; a teacher's grade has none."""

    score: float
    scored_by: ScoredBy
    low: float | None = None
    high: float | None = None


@dataclass(frozen=True)
class ScoreRow:
    id: str
    name: str
    marks: tuple[CriterionScore | None, ...]
    """In the order of the sheet's criteria; None where the essay is empty or not scored yet."""
    flags: tuple[Flag, ...] = ()
    comment: str = ""
    reviewed: bool = False
    """The teacher graded this essay or accepted its machine scores."""
    other_ids: tuple[str, ...] = ()
    """Further ids and addresses of the writer."""
    group: str = ""
    """The name of the group that handed it in, if one did."""
    members: tuple[Identity, ...] = ()
    """The others who are known to have written it, each with their id as the first key."""
    penalty: Penalty | None = None
    drafts: tuple["DraftScore", ...] = ()
    """Every draft's, the present one last; empty unless the essay was revised."""
    is_unseen: bool = False
    """Its machine scores were accepted along with others, without opening it."""

    def is_vouched_for(self, mark: CriterionScore) -> bool:
        """Whether the teacher gave this score, or looked at the essay and agreed with it."""
        return mark.scored_by == "teacher" or (self.reviewed and not self.is_unseen)

    @property
    def is_held(self) -> bool:
        """The machine put this redraft below an earlier draft, which its writer is not told until it is reviewed."""
        return not self.reviewed and any(flag.kind is FlagKind.FELL for flag in self.flags)

    @property
    def is_penalty(self) -> bool:
        return self.penalty is not None

    @property
    def off_scale(self) -> str:
        """A zero or "Missing". Such a row has no marks."""
        return self.penalty.shown if self.penalty else ""

    @property
    def is_complete(self) -> bool:
        return bool(self.off_scale or (self.marks and None not in self.marks))

    @property
    def scored_by(self) -> ScoredBy:
        """A total is the model's if any part of it is."""
        return "model" if any(mark and mark.scored_by == "model" for mark in self.marks) else "teacher"


@dataclass(frozen=True)
class DraftScore:
    number: int
    criteria: tuple[Criterion, ...]
    """The rubric on which it was graded."""
    row: ScoreRow
    """Only its marks, without ranges, and its penalty, so that any reader may see it."""
    is_final: bool
    """The teacher gave, accepted or exported its scores."""
    counts: bool = False

    @property
    def total(self) -> float | None:
        return ScoreSheet(self.criteria, ()).total(self.row)

    @property
    def written(self) -> str:
        return ScoreSheet(self.criteria, ()).written(self.row)


@dataclass(frozen=True)
class ScoreSheet:
    criteria: tuple[Criterion, ...]
    rows: tuple[ScoreRow, ...]

    def total(self, row: ScoreRow) -> float | None:
        """The row's one score, or its weighted total under a rubric; None while a criterion has no score."""
        scores = [mark.score for mark in row.marks if mark is not None]
        if not scores or len(scores) < len(self.criteria):
            return 0.0 if row.penalty is Penalty.ZERO else None
        return scores[0] if len(scores) == 1 else weighted_total(self.criteria, scores)

    def written(self, row: ScoreRow) -> str:
        """The total as the teacher writes it, or nothing. On a scale of labels, a zero is not the lowest of them."""
        if row.off_scale or (total := self.total(row)) is None:
            return row.off_scale
        return self.criteria[0].scale.format(total) if len(self.criteria) == 1 else f"{total:.10g}"

    def awaiting(self) -> dict[str, int]:
        """By name, how many essays still need the teacher's grade on each criterion that they have kept."""
        rows = [row for row in self.rows if any(row.marks)]
        kept = ((at, criterion.name) for at, criterion in enumerate(self.criteria) if criterion.is_kept)
        return {name: count for at, name in kept if (count := sum(row.marks[at] is None for row in rows))}

    def by_student(self) -> "ScoreSheet":
        """With a row for each member of a group, as a list of grades needs it."""
        rows = []
        for row in self.rows:
            rows.append(replace(row, members=()))
            rows += [replace(row, id=m.keys[0], name=m.name, other_ids=m.keys[1:], members=()) for m in row.members]
        return replace(self, rows=tuple(rows))

    @property
    def unreviewed_flagged(self) -> int:
        return sum(1 for row in self.rows if row.flags and not row.reviewed)
