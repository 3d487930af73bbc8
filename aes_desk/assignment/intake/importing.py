"""The one way in for essays: loading them from any path, and merging them into a project's.

An import changes no grade, and no text without the teacher's word.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from aes_desk.assignment.intake.comparing import Comparison, Decision
from aes_desk.assignment.intake.placing import ImportOutcome, Placing
from aes_desk.assignment.penalties import covered
from aes_desk.assignment.rubrics import key_named, on_scale
from aes_desk.exchange.importing.loading import Loaded, load
from aes_desk.storage.database import read_state
from aes_desk.storage.state import SUFFIX, Grade, Origin, ProjectState, StoredCriterion, in_use, next_turn, penalty_of
from aes_desk.support.errors import MAX_CRITERIA, MAX_ESSAYS, InputError, LimitError
from aes_desk.support.messages import Progress, counted, listed, silent
from aes_desk.text.quiz import answers_in, quiz_text
from aes_desk.text.tokens import fold
from aes_desk.values.essays import Essay, EssayBatch, GradeColumn
from aes_desk.values.rubric import OVERALL, Criterion


def load_essays(paths: Sequence[Path], progress: Progress = silent, with_pages: bool = False) -> Loaded:
    projects = [path for path in paths if is_project(path)]
    if projects and len(paths) > 1:
        raise InputError(f"“{projects[0].name}” is a project. Import it by itself, apart from the other files.")
    return project_essays(projects[0]) if projects else load(paths, progress, with_pages)


def is_project(path: Path) -> bool:
    return path.suffix.lower() == SUFFIX and not path.is_dir()


def project_essays(path: Path) -> EssayBatch:
    """A project's class with the teacher's own grades. A machine score, even an accepted one, never teaches."""
    state = read_state(path)
    if state.is_blind:
        raise InputError(f"“{path.name}” holds a second marker’s grades. Read it with Project › Second marker.")
    if not state.essays:
        raise InputError(f"“{path.name}” has no essays in its class. Choose another project.")
    questions = state.setup.questions
    rubric = {key: state.criteria[key].criterion for key in questions} or in_use(state.criteria)
    grades: dict[int, dict[str, float]] = {key: {} for key in rubric}
    for (essay, criterion), grade in state.grades.items():
        if criterion in rubric and not grade.origin.off_scale:
            grades[criterion][state.essays[essay].id] = grade.value
    penalties = {essay.id: penalty for key, essay in state.essays.items() if (penalty := penalty_of(state, key))}
    columns = [
        GradeColumn(each.name, each.scale, grades[key], penalties=penalties, question=questions.get(key))
        for key, each in rubric.items()
    ]
    return EssayBatch(
        essays=tuple(
            Essay(e.id, e.name, e.text, notice=e.notice, confirmed=e.confirmed, pages=e.pages)
            for e in state.essays.values()
        ),
        columns=tuple(sorted(columns, key=lambda column: column.criterion != OVERALL)),
        has_own_ids=all(essay.has_own_id for essay in state.essays.values()),
    )


_EXPECTED = (ImportOutcome.ADDED, ImportOutcome.UNCHANGED, ImportOutcome.FILLED)
_NOTED = [outcome for outcome in ImportOutcome if outcome not in _EXPECTED]


@dataclass(frozen=True)
class Imported:
    added: int
    updated: int
    """Essays that have a newer text."""
    unchanged: int
    grades: int
    notes: tuple[str, ...]

    @property
    def sentence(self) -> str:
        parts = [f"Added {counted(self.added, 'essay')}" if self.added else "No new essays"]
        parts += [f"{self.updated:,} updated"] if self.updated else []
        parts += [f"{self.unchanged:,} already here"] if self.unchanged else []
        parts += [f"{counted(self.grades, 'grade')} read"] if self.grades else []
        return f"{'; '.join(parts)}."


def merged(
    state: ProjectState,
    batch: EssayBatch,
    decisions: Mapping[int, Decision] | None = None,
    found: Comparison | None = None,
) -> tuple[ProjectState, Imported]:
    if not batch.essays:
        raise InputError("There are no essays to import. Choose a file that holds some.")
    batch = aligned(state, batch)
    placing = Placing(state, batch, decisions or {}, found)
    if (total := len(placing.essays)) > MAX_ESSAYS:
        raise LimitError(f"That would make {total:,} essays; a prompt can have {MAX_ESSAYS:,}. Split the class.")
    merge = _Merge(state, placing)
    merge.add_columns(batch.columns, placing.keys)
    merge.add_zeros(batch.columns, placing.keys)

    def count(*outcomes: ImportOutcome) -> int:
        return sum(len(placing.outcomes[outcome]) for outcome in outcomes)

    added, updated = (
        count(ImportOutcome.ADDED, ImportOutcome.BESIDE),
        count(ImportOutcome.FILLED, ImportOutcome.REPLACED, ImportOutcome.REVISED),
    )
    unchanged = count(ImportOutcome.UNCHANGED, ImportOutcome.KEPT, ImportOutcome.PASSED_OVER)
    return merge.result(), Imported(added, updated, unchanged, merge.read, tuple(merge.notes))


class _Merge:
    def __init__(self, state: ProjectState, placing: Placing) -> None:
        self._state, self._placing, self._last_key = state, placing, placing.last_key
        self.criteria, self.grades = dict(state.criteria), dict(state.grades)
        self.typed_grades, self.points_table = dict(state.typed_grades), state.points_table
        self.setup = state.setup
        self.read = 0
        self.notes: list[str] = []
        for outcome in _NOTED:
            self._note(placing.outcomes[outcome], outcome)

    def result(self) -> ProjectState:
        placed = ("essays", "authorship", "drafts", "unchecked", "answers")
        parts = {name: getattr(self._placing, name) for name in placed}
        parts |= {"criteria": self.criteria, "grades": self.grades, "setup": self.setup}
        parts |= {"typed_grades": self.typed_grades, "points_table": self.points_table}
        # The gradebook still holds the grade that we gave an earlier text.
        later = self._placing.successors
        parts["exports"] = {
            later.get(key, key): replace(each, of_earlier_text=True) if key in later else each
            for key, each in self._state.exports.items()
        }
        changed = {name: rows for name, rows in parts.items() if rows != getattr(self._state, name)}
        return replace(self._state, last_key=self._last_key, **changed)

    def add_columns(self, columns: tuple[GradeColumn, ...], keys: Mapping[str, int]) -> None:
        if not self._state.essays and (self.setup.questions or any(column.question for column in columns)):
            self._start_afresh(columns)
        if self.setup.questions:
            for column, key in zip(columns, self.setup.questions, strict=True):
                self._add_answers_grades(column, key, keys)
            return
        if any(column.criterion != OVERALL for column in columns):
            columns = tuple(column for column in columns if column.criterion != OVERALL or column.grades)
            self._make_way_for_criteria()
        for column in columns:
            criterion = self._criterion_for(column, alone=len(columns) == 1)
            if criterion is not None:
                self._add_grades(column, criterion, keys)
                self.points_table = column.points_table or self.points_table
        if len(in_use(self.criteria)) > MAX_CRITERIA:
            raise LimitError(f"A rubric can have at most {MAX_CRITERIA} criteria. Import fewer columns.")

    def add_zeros(self, columns: tuple[GradeColumn, ...], keys: Mapping[str, int]) -> None:
        """And missing work. A grade that is here stands, and a newer text does not inherit what the old one had."""
        settled = {key for key, _ in self.grades} | set(self._placing.successors.values())
        given = {keys[essay]: each for column in columns for essay, each in column.penalties.items() if essay in keys}
        new = {key: Origin(each) for key, each in given.items() if each.shown and key not in settled}
        self.grades, self.read = dict(covered(self.grades, self.criteria, new)), self.read + len(new)

    def _start_afresh(self, columns: tuple[GradeColumn, ...]) -> None:
        """A quiz has no use for the rubric that was waiting for essays, nor essays for an emptied quiz's questions."""
        asked = {self._new_key(): column for column in columns if column.question}
        rubric = {key: Criterion(column.criterion, column.scale) for key, column in asked.items()}
        rubric = rubric or {self._new_key(): ProjectState().criteria[0].criterion}
        self.criteria = {key: StoredCriterion(each, place) for place, (key, each) in enumerate(rubric.items())}
        self.setup = replace(self.setup, questions={key: each.question for key, each in asked.items() if each.question})

    def _add_answers_grades(self, column: GradeColumn, key: int, keys: Mapping[str, int]) -> None:
        """A late file never changes a question's scale."""
        name, scale = (held := self.criteria[key].criterion).name, held.scale
        if column.grades and not (scale.is_like(column.scale) and all(map(scale.holds, column.grades.values()))):
            raise InputError(
                f"The grades for “{name}” are on the scale {column.scale}, but it has the scale {scale} here. "
                "Import them on that scale, or change the scale first."
            )
        self._add_grades(column, key, keys)

    def _make_way_for_criteria(self) -> None:
        """A lone overall score leaves the rubric if it was never used, and otherwise leaves the total."""
        rubric = in_use(self.criteria)
        if [criterion.name for criterion in rubric.values()] == [OVERALL]:
            [(key, overall)] = rubric.items()
            used = self._has_grades(key)
            self.criteria[key] = (
                StoredCriterion(replace(overall, weight=0.0), 0) if used else StoredCriterion(overall, None)
            )

    def _has_grades(self, criterion: int) -> bool:
        return any(cell[1] == criterion and grade.turn for cell, grade in self.grades.items())

    def _criterion_for(self, column: GradeColumn, alone: bool) -> int | None:
        """Find or make the criterion, on the column's scale. None if the column has nothing to add."""
        rubric = in_use(self.criteria)
        key = key_named(self.criteria, column.criterion)
        if column.criterion == OVERALL and alone and rubric and key not in rubric:
            if len(rubric) == 1:
                [key] = rubric
            elif not column.grades:
                return None
        if key not in rubric:
            # An overall grade beside its own parts would be counted twice in the total.
            beside_parts = column.criterion == OVERALL and (not alone or bool(rubric))
            fresh = Criterion(column.criterion, column.scale, 0.0 if beside_parts else 1.0)
            criterion = fresh if key is None else replace(self.criteria[key].criterion, weight=fresh.weight)
            key = self._new_key() if key is None else key
            self.criteria[key] = StoredCriterion(criterion, len(rubric))
        stored = self.criteria[key]
        if (scale := stored.criterion.scale) != column.scale:
            if not self._has_grades(key):
                self.criteria[key] = replace(stored, criterion=on_scale(stored.criterion, column.scale))
            elif column.grades:
                raise InputError(
                    f"These grades are on the scale {column.scale}, but “{stored.criterion.name}” already has grades "
                    f"on {scale}. Import them on that scale, or change the scale first."
                )
            else:
                self.notes.append(f"“{stored.criterion.name}” already has grades on {scale}, so it keeps that scale.")
        return key

    def _add_grades(self, column: GradeColumn, criterion: int, keys: Mapping[str, int]) -> None:
        differing, echoes, turn = [], [], next_turn(self.grades)
        scores = self._state.snapshot.scores if self._state.snapshot else {}
        earlier = {new: old for old, new in self._placing.successors.items()}
        for essay_id, value in column.grades.items():
            if (key := keys.get(essay_id)) is None:
                continue
            title, before = self._placing.essays[key].name or essay_id, (earlier.get(key, key), criterion)
            known = self._state.grades[before].value if before in self._state.grades else None
            machine = [scores[before].score] if before in scores else []
            # An earlier score may be in the gradebook, from an export that only the project remembers.
            sent = self._state.exports.get(before[0]) if len(in_use(self.criteria)) == 1 else None
            sent = sent if sent and (machine or sent.of_earlier_text) else None
            machine = [] if essay_id in column.by_teacher else machine + ([sent.score] if sent else [])
            if (key, criterion) in self.grades:
                differing += [title] if self.grades[key, criterion].value != value else []
            elif value in (machine if known is None else [known]):
                # A gradebook that we filled in must not turn the machine's scores into the teacher's.
                echoes.append(title)
            else:
                origin = Origin.PENALTY if essay_id in column.penalties else Origin.IMPORTED
                self.grades[key, criterion] = Grade(value, origin, turn)
                self.read, turn = self.read + 1, turn + 1
                if essay_id in column.typed:
                    self.typed_grades[key] = column.typed[essay_id]
        self._note(differing, f"The file has another grade for “{column.criterion}”; the one already here stands")
        self._note(echoes, "The file repeats the machine's score or the old text's grade, so it was not taken as yours")

    def _new_key(self) -> int:
        self._last_key += 1
        return self._last_key

    def _note(self, titles: list[str], what: str) -> None:
        if titles:
            self.notes.append(f"{what}: {listed(titles)}.")


def aligned(state: ProjectState, batch: EssayBatch) -> EssayBatch:
    """The batch with its answers in the order of the project's questions, whatever the order of its file's columns."""
    given = [column.question for column in batch.columns if column.question]
    held = list(state.setup.questions.values())
    if not state.essays or not (given or held):
        return batch
    if not (given and held):
        own, other = ("a quiz", "essays") if held else ("essays", "a quiz")
        raise InputError(f"This assignment holds {own}, and the import has {other}. Start a new assignment for it.")
    headers = {_plain(question.header): at for at, question in enumerate(given)}
    order = [headers.get(_plain(each.header), headers.get(_plain(each.task.text))) for each in held]
    if missing := [question.header for question, at in zip(held, order, strict=True) if at is None]:
        raise InputError(f"The import lacks {listed(missing)}. Give it the headers of this quiz’s first file.")
    if extra := [question.header for at, question in enumerate(given) if at not in order]:
        raise InputError(f"This quiz has no question {listed(extra)}. Leave that out, or start a new assignment.")
    places = [at for at in order if at is not None]
    essays = (replace(each, text=quiz_text(answers_in(each.text)[at] for at in places)) for each in batch.essays)
    return replace(batch, essays=tuple(essays), columns=tuple(batch.columns[at] for at in places))


def _plain(header: str) -> str:
    return fold(header).casefold()
