"""One student's essays on the absolute measure."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil, floor
from typing import TYPE_CHECKING

from aes_desk.reports.plots.colours import FONT_SIZE, LIGHT, ChartColours, add_legend, style_axes

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_LEAST_REACH = 2


@dataclass(frozen=True)
class GrowthPoint:
    number: int
    """The assignment's."""
    value: float
    error: float
    graded_by_teacher: bool


def value_range(points: Sequence[GrowthPoint]) -> tuple[int, int]:
    """Never narrow, so that a small wobble does not look like a climb."""
    ends = [point.value + sign * point.error for point in points for sign in (-1, 1)]
    return floor(min([-_LEAST_REACH, *ends])), ceil(max([_LEAST_REACH, *ends]))


def draw_growth(axes: "Axes", points: Sequence[GrowthPoint], colours: ChartColours = LIGHT) -> None:
    """The points are not joined, since a line would claim a change."""
    style_axes(axes, colours)
    for label, teachers, marker in (("Graded by you", True, "o"), ("Not graded by you", False, "D")):
        if some := [point for point in points if point.graded_by_teacher == teachers]:
            colour, numbers = colours.first if teachers else colours.third, [point.number for point in some]
            lows, highs = ([point.value + sign * point.error for point in some] for sign in (-1, 1))
            axes.vlines(numbers, lows, highs, color=colour, linewidth=5, alpha=0.25)
            fill = colour if teachers else "none"
            axes.plot(numbers, [point.value for point in some], marker, color=colour, mfc=fill, label=label)
    if points:
        add_legend(axes, colours)
    low, high = value_range(points)
    last = max([3, *(point.number for point in points)])
    axes.set_ylim(low - 0.05, high + 0.05)
    axes.set_yticks(range(low, high + 1))
    axes.set_xlim(0.5, last + 0.5)
    axes.set_xticks(range(1, last + 1))
    axes.set_xlabel("Assignment", fontsize=FONT_SIZE, color=colours.text, labelpad=2)
