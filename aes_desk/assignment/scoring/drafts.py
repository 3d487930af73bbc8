"""The grades of each draft of an essay, and which of them counts."""

from dataclasses import replace

from aes_desk.assignment.scoring.concerns import concern_flag
from aes_desk.storage.state import ProjectState, cached_by, in_use
from aes_desk.values.essays import Draft
from aes_desk.values.rubric import Criterion
from aes_desk.values.score_sheet import Counting, CriterionScore, DraftScore, ScoreRow


def earlier_drafts(state: ProjectState, key: int) -> list[Draft]:
    """The first first."""
    found: list[Draft] = []
    while draft := state.drafts.get((key, len(found) + 1)):
        found.append(draft)
    return found


def bare_rubric(state: ProjectState) -> tuple[Criterion, ...]:
    """As a draft keeps it."""
    return tuple(Criterion(each.name, each.scale, each.weight) for each in in_use(state.criteria).values())


def draft_marks(draft: Draft) -> dict[str, CriterionScore | None]:
    """By name. A draft from version 2 has no rubric, and so gets no marks: its scale may not have been today's."""
    marks: dict[str, CriterionScore | None] = dict.fromkeys(criterion.name for criterion in draft.rubric)
    scales = {criterion.name: criterion.scale for criterion in draft.rubric}
    for given in draft.grades if draft.rubric and not (draft.penalty and draft.penalty.shown) else ():
        marks[given.criterion] = CriterionScore(scales[given.criterion].read(given.grade), given.scored_by)
    return marks


def draft_row(state: ProjectState, key: int, writer: ScoreRow, draft: Draft) -> ScoreRow:
    flags = concern_flag(state, key, draft.text) + draft.flags
    marks = tuple(draft_marks(draft).values())
    return replace(
        writer, marks=marks, flags=flags, comment=draft.comment, reviewed=_is_reviewed(draft), penalty=draft.penalty
    )


@cached_by(lambda state: (state.drafts, state.criteria, state.counting))
def _known_scores(state: ProjectState) -> dict[tuple, tuple[DraftScore, ...]]:
    return {}


def draft_scores(state: ProjectState, key: int, present: ScoreRow) -> tuple[DraftScore, ...]:
    known, asked = _known_scores(state), (key, present.marks, present.reviewed, present.penalty)
    if asked not in known:
        known[asked] = _draft_scores(state, key, present)
    return known[asked]


def _draft_scores(state: ProjectState, key: int, present: ScoreRow) -> tuple[DraftScore, ...]:
    if not (drafts := earlier_drafts(state, key)):
        return ()
    found = []
    for number, draft in enumerate(drafts, 1):
        row = ScoreRow("", "", tuple(draft_marks(draft).values()), reviewed=_is_reviewed(draft), penalty=draft.penalty)
        found.append(DraftScore(number, draft.rubric, row, row.reviewed or draft.was_exported))
    marks = tuple(mark and CriterionScore(mark.score, mark.scored_by) for mark in present.marks)
    row = ScoreRow("", "", marks, reviewed=present.reviewed, penalty=present.penalty)
    found.append(DraftScore(len(drafts) + 1, bare_rubric(state), row, present.reviewed))
    counting = _counting(found, state.counting)
    return tuple(replace(each, counts=each is counting) for each in found)


def counted_draft(row: ScoreRow) -> int:
    """The number of the earlier draft whose grade counts, or 0 where the present text's does."""
    return next((each.number for each in row.drafts[:-1] if each.counts), 0)


def counted_row(state: ProjectState, key: int, row: ScoreRow) -> ScoreRow:
    return draft_row(state, key, row, state.drafts[key, number]) if (number := counted_draft(row)) else row


def _counting(drafts: list[DraftScore], rule: Counting) -> DraftScore:
    """A grade on another rubric cannot stand in a column of today's."""
    *earlier, latest = drafts
    earlier = [each for each in earlier if each.row.is_complete and each.criteria == latest.criteria]
    if rule is Counting.FIRST and earlier[:1] == drafts[:1]:
        return drafts[0]
    if rule is Counting.HIGHEST and latest.row.is_complete:
        # A machine score that nobody saw must not outrank the teacher's grade of the redraft.
        rivals = [each for each in earlier if each.total is not None and (each.is_final or not latest.is_final)]
        return max([latest, *reversed(rivals)], key=lambda each: float("-inf") if each.total is None else each.total)
    return latest


def _is_reviewed(draft: Draft) -> bool:
    by_teacher = sum(each.scored_by == "teacher" for each in draft.grades)
    return draft.is_accepted or 0 < by_teacher == len(draft.rubric)
