"""What one student's sheet says. It is built from that student's rows alone, as their `Family` may see them."""

from collections.abc import Sequence
from dataclasses import dataclass

from aes_desk.assignment.cascade import not_essays_of
from aes_desk.assignment.intake.writers import writers_of
from aes_desk.assignment.scoring.scores import Scores
from aes_desk.assignment.session import Session
from aes_desk.exchange.exporting.readers import Family
from aes_desk.feedback.wording import criterion_for
from aes_desk.reports.sheets.marked_text import Paragraph, marked_paragraphs
from aes_desk.reports.typesetting import runs_right_to_left
from aes_desk.storage.state import ProjectState, in_use
from aes_desk.values.rubric import Criterion, weighted_total
from aes_desk.values.score_sheet import CriterionScore, ScoreRow, ScoreSheet


@dataclass(frozen=True)
class ScoreLine:
    criterion: str
    score: str
    out_of: str = ""
    given_by: str = ""
    weight: str = ""
    meaning: str = ""
    next_level: str = ""
    """What the rubric asks for the level above."""


@dataclass(frozen=True)
class RemarkLine:
    criterion: str
    text: str


@dataclass(frozen=True)
class CommentLine:
    text: str
    is_rtl: bool


@dataclass(frozen=True)
class Sheet:
    name: str
    title: str
    is_draft: bool
    scores: list[ScoreLine]
    strengths: list[RemarkLine]
    next_steps: list[RemarkLine]
    comment: list[CommentLine]
    paragraphs: list[Paragraph]


def sheet_for(state: ProjectState, key: int, title: str, reader: Family, is_draft: bool = False) -> Sheet:
    row, criteria = reader.row(Scores(Session(state)).row(key)), tuple(in_use(state.criteria).values())
    approved = reader.remarks(state.remarks.get(key, ()))

    def remarks(strengths: bool) -> list[RemarkLine]:
        chosen = (remark for remark in approved if remark.is_strength is strengths)
        return [RemarkLine(criterion_for(remark.topic, criteria), remark.text) for remark in chosen]

    return Sheet(
        name=" · ".join(writers(state, key)),
        title=title,
        is_draft=is_draft,
        scores=_score_lines(criteria, row, not (row.is_penalty or key in not_essays_of(state))),
        strengths=remarks(True),
        next_steps=remarks(False),
        comment=[CommentLine(line, runs_right_to_left(line)) for line in row.comment.splitlines() if line.strip()],
        paragraphs=marked_paragraphs(state.essays[key].text, reader.marks(state.marks.get(key, ()))),
    )


def writers(state: ProjectState, key: int) -> list[str]:
    """Several, for a group's essay."""
    return [each.name or each.label for each in writers_of(state.essays[key], state.authorship.get(key))]


def _score_lines(criteria: Sequence[Criterion], row: ScoreRow, is_for_writing: bool) -> list[ScoreLine]:
    """A zero for lateness or for a missing file does not say that the writing fits the lowest level."""
    scored = zip(criteria, row.marks, strict=True)
    lines = [_score_line(criterion, mark, row.reviewed, is_for_writing) for criterion, mark in scored]
    total = ScoreSheet(tuple(criteria), (row,)).total(row)
    if len(criteria) > 1 and total is not None:
        most = weighted_total(criteria, [criterion.scale.high for criterion in criteria])
        weighted = "Weighted sum of the criteria" if any(criterion.weight != 1 for criterion in criteria) else ""
        lines.append(ScoreLine("Total", f"{total:g}", f" out of {most:g}", meaning=weighted))
    return lines


def _score_line(criterion: Criterion, mark: CriterionScore | None, reviewed: bool, is_for_writing: bool) -> ScoreLine:
    scale, weight = criterion.scale, "" if criterion.weight == 1 else f"× {criterion.weight:g}"
    if mark is None:
        return ScoreLine(criterion.name, "–", given_by="Not scored yet", weight=weight, meaning=criterion.summary)
    given_by = "Graded by your teacher"
    if mark.scored_by == "model":
        given_by = f"Scored by software, {'checked' if reviewed else 'not checked'} by your teacher"
    out_of = "" if scale.labels else f" out of {scale.high:g}"
    described = _described(criterion, scale.snap(mark.score)) if is_for_writing else (criterion.summary, "")
    return ScoreLine(criterion.name, scale.format(mark.score), out_of, given_by, weight, *described)


def _described(criterion: Criterion, level: float) -> tuple[str, str]:
    bands = criterion.bands()
    meaning = next((band.description for band in bands if band.low <= level <= band.high), criterion.summary)
    above = next((band for band in reversed(bands) if band.low > level), None)
    return meaning, f"Next level ({above.grades}): {above.description}" if above else ""
