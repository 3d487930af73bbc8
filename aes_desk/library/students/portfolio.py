"""One student's year: their essays, their scores and what comes up again and again."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from aes_desk.assignment.exporting import sheet_of
from aes_desk.assignment.scoring.drafts import counted_draft
from aes_desk.languages.known import TEMPLATES
from aes_desk.library.year_index import IndexedAssignment, YearIndex
from aes_desk.storage.state import ProjectState, in_use, penalty_of
from aes_desk.text.annotation import TITLES, repeats
from aes_desk.text.quiz import is_blank
from aes_desk.values.identity import Enrolment
from aes_desk.values.marks import is_for_student
from aes_desk.values.rubric import Criterion
from aes_desk.values.score_sheet import CriterionScore, Penalty, ScoreRow

_MOST_RECURRING = 5


@dataclass(frozen=True)
class Coursework:
    """An assignment that the student was set."""

    place: int
    """In the year's order."""
    assignment: IndexedAssignment
    section: str
    key: int | None
    row: ScoreRow | None
    """That of the draft which counts."""
    note: str
    """Why there is no essay, or what is unusual about it."""

    @property
    def scores(self) -> dict[Criterion, CriterionScore | None]:
        criteria = in_use(self.assignment.state.criteria).values()
        return dict(zip(criteria, self.row.marks, strict=True)) if self.row else dict.fromkeys(criteria)

    @property
    def text(self) -> str:
        return "" if self.key is None else self.assignment.state.essays[self.key].text

    @property
    def has_work(self) -> bool:
        return self.key is not None and bool(self.assignment.state.essays[self.key].content)

    @property
    def comment(self) -> str:
        return self.row.comment.strip() if self.row else ""

    @property
    def drafts(self) -> str:
        """The score of each, if there are several."""
        return " → ".join(each.written or "–" for each in self.row.drafts) if self.row else ""

    @property
    def is_teachers(self) -> bool:
        return all(mark and mark.scored_by == "teacher" for mark in self.scores.values())

    @property
    def is_final(self) -> bool:
        if self.row and (number := counted_draft(self.row)) and self.row.drafts[number - 1].is_final:
            return True
        return self.key in self.assignment.final


@dataclass(frozen=True)
class Recurring:
    title: str
    assignments: tuple[str, ...]
    times: int

    def __str__(self) -> str:
        times = f", {self.times:,} times" if self.times > len(self.assignments) else ""
        return f"{self.title}: in {len(self.assignments)} essays{times}, last in {self.assignments[-1]}"


@dataclass(frozen=True)
class Portfolio:
    student: Enrolment
    pieces: tuple[Coursework, ...]
    strengths: tuple[Recurring, ...]
    needs: tuple[Recurring, ...]


def portfolio(year: YearIndex, student: Enrolment) -> Portfolio:
    pieces = pieces_of(year, student)
    return Portfolio(student, pieces, _recurring(pieces, strengths=True), _recurring(pieces, strengths=False))


def pieces_of(year: YearIndex, student: Enrolment) -> tuple[Coursework, ...]:
    found = []
    for place, indexed in enumerate(year.assignments):
        state, key = indexed.state, indexed.attendance.essays.get(student.id)
        listed = state.roster.get(student.id)
        section = listed.section if listed else ""
        if key is not None:
            [row] = sheet_of(state, [key]).rows
            found.append(Coursework(place, indexed, section, key, row, _note(indexed, key, row)))
        elif student.id in indexed.attendance.unsure:
            found.append(Coursework(place, indexed, section, None, None, "Not matched yet"))
        elif listed and state.essays:
            found.append(Coursework(place, indexed, section, None, None, "Not handed in"))
    return tuple(found)


def handed_in(year: YearIndex, student: Enrolment) -> tuple[int, int]:
    """How many essays the student handed in, even as a scan that could not be read, and how many were due."""
    done = due = 0
    for indexed in year.assignments:
        state, key = indexed.state, indexed.attendance.essays.get(student.id)
        done += key is not None and _has_work(state, key)
        due += key is not None or (student.id in state.roster and bool(state.essays))
    return done, due


def written(criterion: Criterion, mark: CriterionScore) -> str:
    scale = criterion.scale
    return scale.format(mark.score) if scale.labels else f"{scale.format(mark.score)} of {scale.format(scale.high)}"


def _has_work(state: ProjectState, key: int) -> bool:
    essay = state.essays[key]
    return bool(not is_blank(essay.content) or essay.notice) and penalty_of(state, key) is not Penalty.MISSING


def _note(indexed: IndexedAssignment, key: int, row: ScoreRow) -> str:
    state = indexed.state
    known, draft = state.authorship.get(key), next((each.number for each in row.drafts if each.counts), 0)
    if row.penalty is Penalty.MISSING:
        return row.off_scale
    counted = state.drafts.get((key, draft), state.essays[key])
    notes = (
        "On paper" if counted.pages else "",
        "" if state.essays[key].content else "Handed in, no text" if state.essays[key].notice else "No text",
        f"Draft {draft}" if draft else "",
        row.penalty.capitalize() if row.penalty else "",
        "Group work" if known and (known.members or known.group) else "",
    )
    return ", ".join(filter(None, notes))


def _recurring(pieces: tuple[Coursework, ...], strengths: bool) -> tuple[Recurring, ...]:
    """Only what the teacher approved, and only what is in two essays or more."""
    found: dict[str, Counter[int]] = defaultdict(Counter)
    for at, piece in enumerate(pieces):
        for title, times in _approved(piece, strengths):
            found[title][at] += times
    every = (Recurring(t, tuple(pieces[at].assignment.entry.title for at in n), n.total()) for t, n in found.items())
    often = sorted((each for each in every if len(each.assignments) > 1), key=lambda e: (-len(e.assignments), -e.times))
    return tuple(often[:_MOST_RECURRING])


def _approved(piece: Coursework, strengths: bool) -> Iterator[tuple[str, int]]:
    if piece.key is None:
        return
    state = piece.assignment.state
    for remark in state.remarks.get(piece.key, ()):
        # A remark on slips is counted through its marks.
        if remark.is_strength == strengths and remark.topic in TEMPLATES and remark.label not in TITLES:
            yield TEMPLATES[remark.topic].title, 1
    accepted = () if strengths else filter(is_for_student, state.marks.get(piece.key, ()))
    for group in repeats(state.essays[piece.key].text, accepted):
        yield group.title if "/" in group.title else group.title.capitalize(), len(group.marks)
