"""A new assignment, with what the earlier ones can give it."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from pathlib import Path

from aes_desk.assignment.intake.importing import project_essays
from aes_desk.assignment.people.sections import with_roster
from aes_desk.assignment.people.students import with_answers
from aes_desk.assignment.sources import described, with_source
from aes_desk.library.year_index import IndexedAssignment, YearIndex
from aes_desk.storage.database import read_state
from aes_desk.storage.file import create_file
from aes_desk.storage.state import SUFFIX, ProjectState, StoredCriterion, in_use, penalised
from aes_desk.support.errors import InputError
from aes_desk.support.messages import Progress, quoted, reported, silent
from aes_desk.values.identity import section_names

_USUAL_SOURCES = 8
_LONGEST_TITLE = 100
_NOT_IN_A_FILE_NAME = re.compile(r'[\\/:*?"<>|\x00-\x1f]')


@dataclass(frozen=True)
class Inheritance:
    like: Path | None = None
    """The assignment whose rubric, points table, comment bank and wordings are taken."""
    sources: Sequence[Path] = ()
    sections: Collection[str] = ()


def graded_essays(indexed: IndexedAssignment) -> int:
    """How many essays it could teach with: a machine score, even an accepted one, never does."""
    rubric = {} if indexed.state.setup.questions else in_use(indexed.state.criteria)
    return len(
        {essay for essay, criterion in indexed.state.grades if criterion in rubric} - penalised(indexed.state.grades)
    )


def usual_inheritance(year: YearIndex, earlier: Sequence[IndexedAssignment] = ()) -> Inheritance:
    """Like the latest assignment, with the latest that have grades as sources. `earlier` are of archived years."""
    teaching = [indexed for indexed in (*earlier, *year.assignments) if graded_essays(indexed)]
    like = next(reversed(teaching or year.assignments), None)
    sections = section_names(year.assignments[-1].state.roster.values()) if year.assignments else []
    return Inheritance(
        like.entry.path if like else None,
        [indexed.entry.path for indexed in teaching[-_USUAL_SOURCES:]],
        [section for section in year.sections if section in sections] or year.sections,
    )


def next_title(titles: Sequence[str]) -> str:
    """After “Essay 2 - Uniforms” comes “Essay 3”."""
    numbered = re.match(r"([^\W\d][^\d]*?)(\d{1,2})\b", titles[-1]) if titles else None
    stem, number = (numbered[1], int(numbered[2])) if numbered else ("Essay ", len(titles))
    while f"{stem}{number + 1}" in titles:
        number += 1
    return f"{stem}{number + 1}"


def path_for(folder: Path, title: str) -> Path:
    title = " ".join(title.split()).removesuffix(SUFFIX)
    if not title.strip("."):
        raise InputError("Give the assignment a name.")
    if unfit := _NOT_IN_A_FILE_NAME.search(title):
        raise InputError(f"The name is also its file’s, so it cannot hold {quoted(unfit[0])}. Use a hyphen instead.")
    if len(title) > _LONGEST_TITLE:
        raise InputError(f"A name can have at most {_LONGEST_TITLE} characters.")
    if (path := folder / f"{title}{SUFFIX}").exists():
        raise InputError(f"There is already an assignment called {quoted(title)} in that folder. Choose another name.")
    return path


def create_assignment(path: Path, year: YearIndex, inheritance: Inheritance, progress: Progress = silent) -> None:
    """Everything is copied, so that the new file opens alone."""
    state = _like(read_state(inheritance.like)) if inheritance.like else ProjectState()
    for source in reported(inheritance.sources, "Copying earlier assignments", progress):
        state, _ = with_source(state, described([source]), project_essays(source))
    state = with_roster(state, [student for student in year.students if student.section in inheritance.sections])
    create_file(path, replace(with_answers(state, year.answers), set_at=datetime.now(UTC)))


def _like(earlier: ProjectState) -> ProjectState:
    rubric = {key: StoredCriterion(criterion, key) for key, criterion in enumerate(in_use(earlier.criteria).values())}
    rubric = dict(ProjectState().criteria) if earlier.setup.questions else rubric
    return ProjectState(
        last_key=len(rubric),
        points_table=earlier.points_table,
        criteria=rubric,
        comment_bank=earlier.comment_bank,
        wordings=earlier.wordings,
    )
