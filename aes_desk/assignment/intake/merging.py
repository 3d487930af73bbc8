"""Merges an import into a prompt's essays. It never changes a grade or an essay that has one."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from aes_desk.assignment.intake.matching import as_stored, match, plain_name
from aes_desk.assignment.rubrics import key_named, on_scale
from aes_desk.storage.state import Grade, Origin, ProjectState, StoredCriterion, StoredEssay, in_use, next_turn
from aes_desk.support.errors import InputError, LimitError
from aes_desk.support.limits import MAX_CRITERIA, MAX_ESSAYS
from aes_desk.support.phrases import counted, listed
from aes_desk.values.essays import EssayBatch, GradeColumn
from aes_desk.values.rubric import OVERALL, Criterion


@dataclass(frozen=True)
class Imported:
    added: int
    updated: int
    """Essays not yet graded whose text was replaced by a newer submission."""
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


def merged(state: ProjectState, batch: EssayBatch) -> tuple[ProjectState, Imported]:
    if not batch.essays:
        raise InputError("There are no essays to import. Choose a file that holds some.")
    merge = _Merge(state)
    keys = merge.add_essays(batch)
    merge.add_columns(batch.columns, keys)
    return merge.result(), Imported(merge.added, merge.updated, merge.unchanged, merge.read, tuple(merge.notes))


class _Merge:
    def __init__(self, state: ProjectState) -> None:
        self._state, self._last_key = state, state.last_key
        self._fields = ("essays", "criteria", "grades")
        self.essays, self.criteria, self.grades = (dict(getattr(state, name)) for name in self._fields)
        self.added = self.updated = self.unchanged = self.read = 0
        self.notes: list[str] = []

    def result(self) -> ProjectState:
        parts = zip(self._fields, (self.essays, self.criteria, self.grades), strict=True)
        changed: dict = {name: rows for name, rows in parts if rows != getattr(self._state, name)}
        return replace(self._state, last_key=self._last_key, **changed)

    def add_essays(self, batch: EssayBatch) -> dict[str, int]:
        """Returns the key for each id of the batch whose text the project now holds."""
        incoming = as_stored(batch)
        matches = match(self.essays, incoming)
        if (total := len(self.essays) + len(incoming) - len(matches)) > MAX_ESSAYS:
            raise LimitError(f"That would make {total:,} essays; a prompt can have {MAX_ESSAYS:,}. Split the class.")
        state = self._state
        worked_on = {*(cell[0] for cell in self.grades), *state.marks, *state.remarks, *state.comments}
        ids = {essay.id for essay in self.essays.values()}
        names = {plain_name(essay) for essay in self.essays.values()} - {""}
        keys, kept, updated, namesakes = {}, [], [], []
        for index, essay in enumerate(incoming):
            key, title = matches.get(index), essay.name or essay.id
            if key is None:
                keys[essay.id] = self._store(replace(essay, id=_free_id(essay.id, ids)))
                namesakes += [title] if plain_name(essay) in names else []
            elif essay.text == self.essays[key].text:
                keys[essay.id] = key
            elif key in worked_on or not essay.text:
                kept.append(title)
            else:
                keys[essay.id] = self._store(replace(self.essays.pop(key), text=essay.text))
                updated.append(title)
        self.added, self.updated = len(incoming) - len(matches), len(updated)
        self.unchanged = len(matches) - len(updated)
        self._note(updated, "The new text replaced the one imported earlier")
        self._note(kept, "The text differs, but the one imported earlier was kept (delete it to import the new one)")
        self._note(namesakes, "Added beside an essay with the same name; delete one if they are by the same student")
        return keys

    def add_columns(self, columns: tuple[GradeColumn, ...], keys: Mapping[str, int]) -> None:
        if any(column.criterion != OVERALL for column in columns):
            columns = tuple(column for column in columns if column.criterion != OVERALL or column.grades)
            self._make_way_for_criteria()
        for column in columns:
            criterion = self._criterion_for(column, alone=len(columns) == 1)
            if criterion is not None:
                self._add_grades(column, criterion, keys)
        if len(in_use(self.criteria)) > MAX_CRITERIA:
            raise LimitError(f"A rubric can have at most {MAX_CRITERIA} criteria. Import fewer columns.")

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
        return any(cell[1] == criterion for cell in self.grades)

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
        differing, turn = [], next_turn(self.grades)
        for essay_id, value in column.grades.items():
            if essay_id not in keys:
                continue
            cell = (keys[essay_id], criterion)
            if cell not in self.grades:
                self.grades[cell] = Grade(value, Origin.IMPORTED, turn)
                self.read, turn = self.read + 1, turn + 1
            elif self.grades[cell].value != value:
                differing.append(self.essays[cell[0]].name or essay_id)
        self._note(differing, f"The file has another grade for “{column.criterion}”; the one already here stands")

    def _store(self, essay: StoredEssay) -> int:
        key = self._new_key()
        self.essays[key] = essay
        return key

    def _new_key(self) -> int:
        self._last_key += 1
        return self._last_key

    def _note(self, titles: list[str], what: str) -> None:
        if titles:
            self.notes.append(f"{what}: {listed(titles)}.")


def _free_id(wanted: str, taken: set[str]) -> str:
    """That id, or a variant that no other essay has; it is added to `taken`."""
    free, number = wanted, 1
    while free in taken:
        number += 1
        free = f"{wanted} ({number})"
    taken.add(free)
    return free
