"""The one way in for essays from any path."""

from collections.abc import Sequence
from pathlib import Path

from aes_desk.exchange.importing.loading import Loaded, load
from aes_desk.storage.database import read_state
from aes_desk.storage.state import SUFFIX, in_use, penalised
from aes_desk.support.errors import InputError
from aes_desk.support.messages import Progress, silent
from aes_desk.values.essays import Essay, EssayBatch, GradeColumn
from aes_desk.values.rubric import OVERALL


def load_essays(paths: Sequence[Path], progress: Progress = silent) -> Loaded:
    projects = [path for path in paths if is_project(path)]
    if projects and len(paths) > 1:
        raise InputError(f"“{projects[0].name}” is a project. Import it by itself, apart from the other files.")
    return project_essays(projects[0]) if projects else load(paths, progress)


def is_project(path: Path) -> bool:
    return path.suffix.lower() == SUFFIX and not path.is_dir()


def project_essays(path: Path) -> EssayBatch:
    """A project's class with the teacher's own grades. A machine score, even an accepted one, never teaches."""
    state = read_state(path)
    if not state.essays:
        raise InputError(f"“{path.name}” has no essays in its class. Choose another project.")
    rubric = in_use(state.criteria)
    grades: dict[int, dict[str, float]] = {key: {} for key in rubric}
    for (essay, criterion), grade in state.grades.items():
        if criterion in rubric:
            grades[criterion][state.essays[essay].id] = grade.value
    penalties = frozenset(state.essays[essay].id for essay in penalised(state.grades))
    columns = [GradeColumn(each.name, each.scale, grades[key], penalties=penalties) for key, each in rubric.items()]
    return EssayBatch(
        essays=tuple(
            Essay(e.id, e.name, e.text, notice=e.notice, confirmed=e.confirmed) for e in state.essays.values()
        ),
        columns=tuple(sorted(columns, key=lambda column: column.criterion != OVERALL)),
        has_own_ids=all(essay.has_own_id for essay in state.essays.values()),
    )
