"""The bundled sample: three essays and a quiz by one class, in a library of their own."""

from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta
from pathlib import Path

from aes_desk.assignment.assignment import Assignment
from aes_desk.assignment.scoring.analysis import Analysis, ScoringInput
from aes_desk.exchange.importing.class_list import read_class_list
from aes_desk.exchange.importing.loading import load
from aes_desk.exchange.importing.preview import preview
from aes_desk.exchange.tables.choices import Choices
from aes_desk.library.carrying import create_assignment, usual_inheritance
from aes_desk.library.library import Library
from aes_desk.library.stage import as_finished
from aes_desk.library.students.changing import in_sections, roster_change
from aes_desk.library.year_index import index_year
from aes_desk.models.cache import Cache
from aes_desk.storage.database import explained
from aes_desk.storage.state import SUFFIX
from aes_desk.support.folders import RESOURCES, sample_folder
from aes_desk.support.messages import Progress, silent
from aes_desk.support.paths import rename
from aes_desk.text.key_points import listed_points
from aes_desk.text.quiz import by_question
from aes_desk.values.essays import Task
from aes_desk.values.scales import Scale

_FOLDER = RESOURCES / "sample"


@dataclass(frozen=True)
class _SampleAssignment:
    title: str
    files: str
    graded: int
    age: int
    """In weeks."""


_ASSIGNMENTS = (
    _SampleAssignment("Essay 1 - A later start", "earlier", 30, 8),
    _SampleAssignment("Essay 2 - Phones at school", "middle", 12, 4),
    _SampleAssignment("Science quiz", "quiz", 0, 2),
    # Grading this one is what the teacher is here to try.
    _SampleAssignment("Essay 3 - Cleaning the school", "class", 0, 0),
)


def library_of(assignment: Assignment) -> Library:
    return Library(sample_folder() if assignment.is_sample else None)


def sample_library(progress: Progress = silent) -> Library:
    """The user's copy, with whatever it lacks made first."""
    library = Library(sample_folder())
    if not library.year().students:
        rows = in_sections(read_class_list(_FOLDER / "roster.csv"), "", ())
        with library.editing() as catalogue:
            catalogue[""] = catalogue[""].with_students(roster_change((), rows).students)
    for sample in _ASSIGNMENTS:
        path = library.folder / f"{sample.title}{SUFFIX}"
        if not path.exists():
            # Under another name until it is whole, since scoring can be cancelled.
            draft = path.with_name(f".{path.name}")
            with explained(path, "The sample could not be created"):
                draft.unlink(missing_ok=True)
                _make(library, draft, sample, progress)
                rename(draft, path)
        library.add([path])
    return library


def _make(library: Library, path: Path, sample: _SampleAssignment, progress: Progress) -> None:
    year = index_year(library)
    create_assignment(path, year, usual_inheritance(year), progress)
    batch = preview(load([_FOLDER / f"{sample.files}.csv"]), Choices(scale=Scale(1, 6), prefers_quiz=True)).batch()
    columns = tuple(replace(each, grades=dict(list(each.grades.items())[: sample.graded])) for each in batch.columns)
    with Assignment.open(path) as assignment:
        set_at = datetime.now(UTC) - timedelta(weeks=sample.age)
        assignment.start_from(replace(assignment.state, is_sample=True, set_at=set_at))
        assignment.essays.add(replace(batch, columns=columns))
        if questions := list(assignment.setup.questions):
            points = (_FOLDER / f"{sample.files}-points.txt").read_text("utf-8")
            for at, text in by_question(points, len(questions), sample.title).items():
                assignment.key_points.edit([(None, point) for point in listed_points(text)], False, questions[at])
        else:
            assignment.change_setup(task=Task((_FOLDER / f"{sample.files}-task.txt").read_text("utf-8").strip()))
        if sample.graded == len(batch.essays):
            assignment.start_from(as_finished(assignment.state))
        elif sample.graded:
            model = ScoringInput.of(assignment.state).analyse(Cache(assignment.cache_folder), progress)
            assignment.scores.keep(Analysis(assignment.state, model).score(progress))
