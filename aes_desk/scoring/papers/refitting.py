"""What the two papers' scorers share: their training rows, and cross-validation by fitting again."""

import zlib
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

import numpy as np

from aes_desk.analysis.class_analysis import ClassAnalysis
from aes_desk.scoring.interface import Fit, GradeSet
from aes_desk.support.errors import ScoringError
from aes_desk.support.messages import Progress, silent
from aes_desk.values.results import Estimate
from aes_desk.values.scales import Scale

ADD_A_SOURCE = ", or add an earlier prompt's graded essays"

_FOLDS = 5
_MOST_FOR_LEAVE_ONE_OUT = 10

_T = TypeVar("_T")


class LastResult(Generic[_T]):
    """A cache of one, for work that takes arguments, such as a `Progress`, that are no part of its key."""

    def __init__(self) -> None:
        self._entry: tuple[object, _T] | None = None

    def get(self, key: object, compute: Callable[[], _T]) -> _T:
        entry = self._entry
        if entry is None or entry[0] != key:
            entry = self._entry = None  # Free the old result's memory first.
            entry = self._entry = key, compute()
        return entry[1]


@dataclass(frozen=True, eq=False)
class Graded:
    """Training essays, with grades scaled to 0-1, in an order that their texts decide and their rows do not."""

    essays: np.ndarray
    grades: np.ndarray

    @classmethod
    def of(cls, grades: Mapping[int, float], scale: Scale, texts: Sequence[str], first_row: int = 0) -> "Graded":
        order = sorted(grades, key=lambda essay: (_checksum(texts[essay]), texts[essay], grades[essay]))
        values = np.array([grades[essay] for essay in order], dtype=float)
        return cls(np.array(order, dtype=int) + first_row, (values - scale.low) / (scale.high - scale.low))

    @classmethod
    def pooled(cls, grade_set: GradeSet, sources: Sequence[ClassAnalysis], first_row: int) -> "Graded":
        """The papers know one source, so several are taken as one."""
        parts = [cls(np.empty(0, dtype=int), np.empty(0))]
        for source, given in zip(sources, grade_set.sources, strict=False):
            parts.append(cls.of(given.grades, given.scale, source.texts, first_row))
            first_row += len(source.texts)
        return cls(np.concatenate([part.essays for part in parts]), np.concatenate([part.grades for part in parts]))

    def __len__(self) -> int:
        return len(self.essays)

    @property
    def key(self) -> bytes:
        """Equal for the same grades of the same essays."""
        return self.essays.tobytes() + self.grades.tobytes()

    def require_variety(self, other_remedy: str = "") -> None:
        if len(set(self.grades)) < 2:
            raise ScoringError(
                f"This method has nothing to learn from yet. Give two essays different grades{other_remedy}."
            )


@dataclass(frozen=True)
class Model:
    """One training's result, on the 0-1 scale."""

    parts: Mapping[str, np.ndarray]
    """Each group of features' term in the score of every essay of the class."""
    offset: float
    rho: Estimate | None = None

    @property
    def scores(self) -> np.ndarray:
        return self.offset + np.sum(list(self.parts.values()), axis=0)


class RefittingFit(Fit):
    """That of a method that learns everything, selection and scaling included, in one call of `train`."""

    def __init__(self, train: Callable[[Graded], Model], graded: Graded, grade_set: GradeSet) -> None:
        self._train, self._graded, self._order = train, graded, list(grade_set.grades)
        self._low, self._span = grade_set.scale.low, grade_set.scale.high - grade_set.scale.low
        self._model = train(graded)
        self.predicted = self._low + self._span * self._model.scores
        self.outliers = np.zeros(len(self._order), dtype=bool)
        self.rhos = [self._model.rho if source.grades else None for source in grade_set.sources]

    def held_out(self, progress: Progress = silent) -> np.ndarray:
        graded = self._graded
        count = len(graded) if len(graded) <= _MOST_FOR_LEAVE_ONE_OUT else _FOLDS
        folds = np.arange(len(graded)) % max(count, 1)
        scores = np.empty(len(self.predicted))
        for fold in range(count):
            progress("Checking against your grades", fold, count)
            kept, left_out = folds != fold, graded.essays[folds == fold]
            scores[left_out] = self._train(Graded(graded.essays[kept], graded.grades[kept])).scores[left_out]
        return self._low + self._span * scores[self._order]

    def contributions(self, essay: int) -> Mapping[str, float]:
        return {group: float(self._span * (part[essay] - part.mean())) for group, part in self._model.parts.items()}


def _checksum(text: str) -> int:
    return zlib.crc32(text.encode(errors="surrogatepass"))
