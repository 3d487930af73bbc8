"""What one student's sheet says. It is built from that student's rows alone, as their `Family` may see them."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import pairwise

from aes_desk.assignment.cascade import not_essays_of
from aes_desk.assignment.commenting.feedback import Remarks
from aes_desk.assignment.essays import namesakes
from aes_desk.assignment.intake.writers import writers_of
from aes_desk.assignment.scoring.scores import Scores
from aes_desk.assignment.session import Session
from aes_desk.exchange.exporting.readers import Family
from aes_desk.exchange.grades.points import top_score
from aes_desk.feedback.levels import is_denied
from aes_desk.feedback.wording import criterion_for
from aes_desk.reports.typesetting import printed_pages, runs_right_to_left
from aes_desk.storage.state import ProjectState, in_use
from aes_desk.support.messages import quoted
from aes_desk.text.annotation import TITLES, stretches
from aes_desk.text.quiz import answer_places, is_blank, without_headings
from aes_desk.values.marks import Mark, MarkKind
from aes_desk.values.rubric import Criterion, weighted_total
from aes_desk.values.score_sheet import CriterionScore, Penalty, ScoreRow, ScoreSheet

_SAID_BY_ITS_SUGGESTION = ("spelling", "capital")
_OPENING_WORDS = 5


@dataclass(frozen=True)
class StyledWords:
    text: str
    is_highlighted: bool
    is_slip: bool


@dataclass(frozen=True)
class MarginNote:
    about: str
    suggestion: str
    text: str
    start: int
    end: int


@dataclass(frozen=True)
class Paragraph:
    pieces: list[StyledWords]
    notes: list[MarginNote]
    is_rtl: bool
    start: int
    heading: str = ""
    """Of the quiz's answer that it starts: the question's name and its score."""
    question: str = ""


def marked_paragraphs(text: str, marks: Sequence[Mark]) -> list[Paragraph]:
    """Marks may overlap and cross paragraphs, so the text is cut wherever one starts or ends."""
    drawn = [mark for mark in marks if mark.kind is not MarkKind.ARGUMENT]
    waiting = sorted([*drawn, *stretches(text, marks)], key=lambda mark: mark.start)
    explained: set[str] = set()
    paragraphs = []
    for line in re.finditer(r"[^\n]*\S[^\n]*", text):
        here = [mark for mark in drawn if mark.overlaps(*line.span())]
        edges = (edge for mark in here for edge in (mark.start, mark.end) if line.start() < edge < line.end())
        pieces = []
        for start, end in pairwise(sorted({*line.span(), *edges})):
            kinds = {mark.kind for mark in here if mark.overlaps(start, end)}
            pieces.append(StyledWords(text[start:end], MarkKind.HIGHLIGHT in kinds, MarkKind.LANGUAGE in kinds))
        notes = [_note(text, mark, explained) for mark in waiting if mark.start < line.end()]
        waiting = waiting[len(notes) :]
        paragraphs.append(Paragraph(pieces, _once_each(filter(None, notes)), runs_right_to_left(line[0]), line.start()))
    return paragraphs


def _once_each(notes: Iterable[MarginNote]) -> list[MarginNote]:
    """A correction that recurs in a paragraph is written beside it once."""
    kept: dict[tuple[str, str], MarginNote] = {}
    for note in notes:
        kept.setdefault((note.about, note.suggestion or note.text), note)
    return list(kept.values())


def _note(text: str, mark: Mark, explained: set[str]) -> MarginNote | None:
    """A rule is explained once on a sheet; `explained` gathers those that have been."""
    words = text[mark.start : mark.end].split()
    opening = quoted(" ".join(words[:_OPENING_WORDS]) + ("…" if len(words) > _OPENING_WORDS else ""))
    note = partial(MarginNote, start=mark.start, end=mark.end)
    if mark.kind is MarkKind.ARGUMENT:
        return note(opening, "", f"Your {mark.label}")
    if mark.kind is MarkKind.HIGHLIGHT:
        return note(opening, "", mark.note) if mark.note else None
    if mark.suggestion and len(words) <= _OPENING_WORDS:
        is_plain = mark.label in _SAID_BY_ITS_SUGGESTION or mark.note in explained
        explained.add(mark.note)
        return note(" ".join(words), mark.suggestion, "" if is_plain else mark.note)
    return note(opening, "", mark.note or f"Check {TITLES.get(mark.label, mark.label)}.")


@dataclass(frozen=True)
class ScoreLine:
    criterion: str
    score: str
    out_of: str = ""
    given_by: str = ""
    weight: str = ""
    meaning: str = ""
    next_level: str = ""
    """What the rubric asks for the level above, or for the highest."""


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
    is_quiz: bool = False
    has_essay: bool = True
    """Without it, the paragraphs hold only their notes."""
    pages: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class SheetParts:
    """What a teacher may leave out."""

    essay: bool = True
    score: bool = True


ALL_PARTS = SheetParts()


def sheet_for(
    state: ProjectState, key: int, title: str, reader: Family, is_draft: bool = False, parts: SheetParts = ALL_PARTS
) -> Sheet:
    row, criteria = Scores(Session(state)).row(key), tuple(in_use(state.criteria).values())
    is_held, row = row.is_held, reader.row(row)
    text, feedback = state.essays[key].text, Remarks(Session(state))
    approved, standing = reader.remarks(feedback.approved(key) or ()), feedback.standing(key)
    marks = [mark for mark in reader.marks(state.marks.get(key, ())) if not is_denied(mark, criteria, standing)]
    row = row if parts.score and not is_held else replace(row, marks=(None,) * len(criteria))
    paragraphs = _under_questions(state, text, row, marked_paragraphs(without_headings(text), marks))

    scores = _score_lines(criteria, row, not (row.is_penalty or key in not_essays_of(state)))

    def remarks(strengths: bool) -> list[RemarkLine]:
        chosen = (remark for remark in approved if remark.is_strength is strengths)
        return [RemarkLine(criterion_for(remark.topic, criteria), remark.text) for remark in chosen]

    return Sheet(
        name=" · ".join(writers(state, key)) + f" ({state.essays[key].id})" * (key in namesakes(state)),
        title=title,
        is_draft=is_draft,
        scores=scores + _draft_lines(row) if parts.score else [],
        strengths=remarks(True),
        next_steps=remarks(False),
        comment=[CommentLine(line, runs_right_to_left(line)) for line in row.comment.splitlines() if line.strip()],
        paragraphs=paragraphs if parts.essay else [replace(each, pieces=[]) for each in paragraphs if each.notes],
        is_quiz=bool(state.setup.questions),
        has_essay=parts.essay and not (row.off_scale and is_blank(state.essays[key].content)),
        pages=printed_pages(state.essays[key].pages if parts.essay else ()),
    )


def draft_sheet(state: ProjectState, key: int, number: int, latest: Sheet) -> Sheet:
    """An earlier draft's work alone, to go with the `latest` draft's sheet."""
    draft = state.drafts[key, number]
    row = ScoreRow("", "", (None,) * len(in_use(state.criteria)))
    paragraphs = _under_questions(state, draft.text, row, marked_paragraphs(without_headings(draft.text), ()))
    title, pages = f"{latest.title} · draft {number}", printed_pages(draft.pages)
    return Sheet(latest.name, title, False, [], [], [], [], paragraphs, latest.is_quiz, pages=pages)


def _under_questions(state: ProjectState, text: str, row: ScoreRow, paragraphs: list[Paragraph]) -> list[Paragraph]:
    found, marks = [], dict(zip(in_use(state.criteria), row.marks, strict=True))
    for (key, question), (start, end) in zip(state.setup.questions.items(), answer_places(text), strict=False):
        line = _score_line(state.criteria[key].criterion, marks.get(key), row, False)
        heading = f"{line.criterion}: {line.score}{line.out_of}" if marks.get(key) else line.criterion
        first, *rest = [each for each in paragraphs if start <= each.start < end] or [Paragraph([], [], False, start)]
        found += [replace(first, heading=heading, question=question.task.text), *rest]
    return found or paragraphs


def writers(state: ProjectState, key: int) -> list[str]:
    """Several, for a group's essay."""
    return [each.name or each.label for each in writers_of(state.essays[key], state.authorship.get(key))]


def _score_lines(criteria: Sequence[Criterion], row: ScoreRow, is_for_writing: bool) -> list[ScoreLine]:
    """A grade for lateness or for a missing file does not say that the writing fits its level."""
    if row.off_scale:
        given_by = "Marked by your teacher" if row.penalty is Penalty.MISSING else "Given by your teacher"
        return [ScoreLine("Total" if len(criteria) > 1 else criteria[0].name, row.off_scale, given_by=given_by)]
    scored = zip(criteria, row.marks, strict=True)
    lines = [_score_line(criterion, mark, row, is_for_writing) for criterion, mark in scored]
    total = ScoreSheet(tuple(criteria), (row,)).total(row)
    if len(criteria) > 1 and total is not None:
        most = weighted_total(criteria, [criterion.scale.high for criterion in criteria])
        weighted = "Weighted sum of the criteria" if any(criterion.weight != 1 for criterion in criteria) else ""
        lines.append(ScoreLine("Total", f"{total:g}", f" out of {most:g}", meaning=weighted))
    return lines


def _draft_lines(row: ScoreRow) -> list[ScoreLine]:
    """The earlier drafts' grades that the student may know of, and whether one counts in place of this draft's."""
    lines = []
    for each in row.drafts[:-1]:
        if each.written and (each.is_final or each.counts):
            is_number = any(each.row.marks) and (len(each.criteria) > 1 or not each.criteria[0].scale.labels)
            out_of = f" out of {top_score(each.criteria):g}" * is_number
            given_by = "Scored by software" if each.row.scored_by == "model" else "Graded by your teacher"
            is_replaced = row.drafts[-1].counts and row.is_complete
            counts = "This is the grade that counts." if each.counts else "Your new grade replaces it." * is_replaced
            lines.append(ScoreLine(f"Your draft {each.number}", each.written, out_of, given_by, meaning=counts))
    return lines


def _score_line(criterion: Criterion, mark: CriterionScore | None, row: ScoreRow, is_for_writing: bool) -> ScoreLine:
    scale, weight = criterion.scale, "" if criterion.weight == 1 else f"× {criterion.weight:g}"
    if mark is None:
        return ScoreLine(criterion.name, "–", given_by="Not scored yet", weight=weight, meaning=criterion.summary)
    given_by = "Graded by your teacher"
    if mark.scored_by == "model":
        given_by = f"Scored by software, {'checked' if row.is_vouched_for(mark) else 'not checked'} by your teacher"
    out_of = "" if scale.labels else f" out of {scale.high:g}"
    level, is_checked = scale.snap(mark.score), row.is_vouched_for(mark)
    described = _described(criterion, level, is_checked) if is_for_writing else (criterion.summary, "")
    return ScoreLine(criterion.name, scale.format(mark.score), out_of, given_by, weight, *described)


def _described(criterion: Criterion, level: float, is_checked: bool) -> tuple[str, str]:
    """A descriptor says what the essay does, which the machine cannot know. So an unchecked level gets only the aim."""
    bands = criterion.bands()
    if not is_checked:
        top = next((band for band in bands if band.high == criterion.scale.high and band.low > level), None)
        return criterion.summary, f"The highest level ({top.grades}) asks for this: {top.description}" if top else ""
    meaning = next((band.description for band in bands if band.low <= level <= band.high), criterion.summary)
    above = next((band for band in reversed(bands) if band.low > level), None)
    return meaning, f"Next level ({above.grades}): {above.description}" if above else ""
