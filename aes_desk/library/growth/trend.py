"""Whether a student's essays rise or fall by more than essays vary anyway.

A line is fitted through the student's measures against the assignments' order. Its slope is in doubt for two reasons.
One student's essays scatter from day to day, which the whole class's scatter round their own lines shows. And some
tasks draw better writing from everyone, which only the assignments' own scatter round a line can show, so that part
has few degrees of freedom. Each part gets its own t quantile, and they add in squares (Banerjee's interval, which is
conservative). However little they scatter, the interval is never narrower than the measures' own errors make it.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from math import hypot, inf, sqrt
from statistics import fmean

import numpy as np
from scipy.special import stdtrit

from aes_desk.values.results import Measure

FEWEST_ESSAYS = 3
CONFIDENCE = 0.95

Series = Mapping[int, Measure]
"""One student's measures, by the place of each assignment in the year."""


class Direction(StrEnum):
    UP = "up"
    DOWN = "down"
    UNCLEAR = "within the noise"
    TOO_FEW = "too few essays"


@dataclass(frozen=True)
class Trend:
    essays: int
    change: float | None = None
    """Along the line, from their first essay to their latest."""
    margin: float = 0.0
    """Half the width of the change's 95% interval."""

    @property
    def direction(self) -> Direction:
        if self.change is None:
            return Direction.TOO_FEW
        if abs(self.change) <= self.margin:
            return Direction.UNCLEAR
        return Direction.UP if self.change > 0 else Direction.DOWN


@dataclass(frozen=True)
class _Scatter:
    variance: float
    freedom: float

    def margin(self, spread: float) -> float:
        """Of a slope, where `spread` is the sum of squares of the places round their mean."""
        return float(stdtrit(self.freedom, (1 + CONFIDENCE) / 2)) * sqrt(self.variance / spread)


def trends(students: Mapping[str, Series]) -> dict[str, Trend]:
    long = {id: series for id, series in students.items() if len(series) >= FEWEST_ESSAYS}
    found = {id: Trend(len(series)) for id, series in students.items()}
    if not long:
        return found
    daily, tasks = _scatters(list(long.values()))
    for id, series in long.items():
        centred = np.array(list(series), float) - fmean(series)
        spread, span = float(centred @ centred), max(series) - min(series)
        slope = float(centred @ [each.value for each in series.values()]) / spread
        error = fmean(each.error**2 for each in series.values())
        margin = max(hypot(daily.margin(spread), tasks.margin(spread)), _Scatter(error, inf).margin(spread))
        found[id] = Trend(len(series), slope * span, margin * span)
    return found


def _scatters(students: list[Series]) -> tuple[_Scatter, _Scatter]:
    """Least squares for a line of each student's own and a level of each assignment's."""
    places = sorted({place for series in students for place in series})
    rows, leftovers, freedom = [], [], 0
    for series in students:
        centred = np.array(list(series), float) - fmean(series)
        off_line = np.eye(len(series)) - 1 / len(series) - np.outer(centred, centred) / (centred @ centred)
        rows.append(off_line @ np.equal.outer(list(series), places))
        leftovers.append(off_line @ [each.value for each in series.values()])
        freedom += len(series) - 2
    design, leftover = np.vstack(rows), np.concatenate(leftovers)
    # The shortest solution is the levels less any line through them, which the students' own lines have taken.
    levels, _, rank, _ = np.linalg.lstsq(design, leftover, rcond=1e-9)
    tasks = _Scatter(float(levels @ levels) / rank, int(rank))
    if freedom == rank:
        # With nobody to compare with, the levels hold the daily scatter too.
        return _Scatter(0.0, 1), tasks
    residuals = leftover - design @ levels
    return _Scatter(float(residuals @ residuals) / (freedom - rank), freedom - int(rank)), tasks
