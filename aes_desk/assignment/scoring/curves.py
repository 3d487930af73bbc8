"""The live figures after each number of grades, remembered so that a new grade adds only one point."""

from dataclasses import replace
from itertools import islice

from aes_desk.assignment.scoring.analysis import Analysis
from aes_desk.scoring.interface import GradeSet
from aes_desk.scoring.methods import DEFAULT_METHOD
from aes_desk.support.messages import Progress
from aes_desk.values.results import Assessment

# The papers' methods take seconds for a point, so they get fewer.
_SPARSE = (5, 10, 15, 20, 30, 50, 75, 100, 200, 500, 1000)
_DENSE = (*range(2, 30), *range(30, 50, 2), *range(50, 100, 5), 100, 125, 150, 200, 300, 500, 1000)


class Curve:
    """Assessments of one criterion's first grades. A point is kept until one of its own grades changes."""

    def __init__(self) -> None:
        self._grade_set: GradeSet | None = None
        self._points: dict[int, Assessment] = {}
        self._counts: list[int] = []

    def latest(self, analysis: Analysis, criterion: int, progress: Progress) -> Assessment:
        """Follow the project's grades, and assess all of them."""
        grade_set = analysis.grade_set(criterion)
        shared = _shared_start(self._grade_set, grade_set) if self._grade_set else -1
        graded = len(grade_set.grades)
        counts = _DENSE if analysis.state.setup.method == DEFAULT_METHOD else _SPARSE
        self._grade_set, self._counts = grade_set, [*(count for count in counts if count < graded), graded]
        self._points = {count: point for count, point in self._points.items() if count <= shared}
        return self._point(analysis, graded, progress)

    def extend(self, analysis: Analysis, progress: Progress) -> None:
        """Add the latest of the missing points."""
        missing = set(self._counts) - set(self._points)
        progress("Drawing the curve", len(self._counts) - len(missing), len(self._counts))
        self._point(analysis, max(missing), progress)

    def whole(self, analysis: Analysis, criterion: int, progress: Progress) -> tuple[Assessment, ...]:
        self.latest(analysis, criterion, progress)
        while not self.complete:
            self.extend(analysis, progress)
        return self.points

    @property
    def complete(self) -> bool:
        return all(count in self._points for count in self._counts)

    @property
    def points(self) -> tuple[Assessment, ...]:
        return tuple(self._points[count] for count in self._counts if count in self._points)

    def _point(self, analysis: Analysis, count: int, progress: Progress) -> Assessment:
        if count not in self._points and self._grade_set:
            first = dict(islice(self._grade_set.grades.items(), count))
            self._points[count] = analysis.assess(replace(self._grade_set, grades=first), progress)
        return self._points[count]


def _shared_start(old: GradeSet, new: GradeSet) -> int:
    """How many grades the two have in common from the start; -1 if they differ in anything else."""
    if replace(old, grades={}) != replace(new, grades={}):
        return -1
    pairs = list(zip(old.grades.items(), new.grades.items(), strict=False))
    return next((count for count, (before, after) in enumerate(pairs) if before != after), len(pairs))
