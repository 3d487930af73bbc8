"""The charts, on paper and on either kind of screen. The window imports this before it has loaded matplotlib."""

import math
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from math import ceil, floor
from typing import TYPE_CHECKING

from aes_desk.support.messages import Progress
from aes_desk.values.results import Assessment
from aes_desk.values.scales import Scale

if TYPE_CHECKING:
    from matplotlib.axes import Axes

FONT_SIZE = 8.5


@dataclass(frozen=True)
class ChartColours:
    text: str
    grid: str
    first: str
    second: str
    third: str


LIGHT = ChartColours(text="#566074", grid="#e3e6ed", first="#3457d5", second="#0f8a74", third="#b7660b")
DARK = ChartColours(text="#a3acbf", grid="#343a48", first="#8ba4ff", second="#4fd0b5", third="#f0b35b")


def style_axes(axes: "Axes", colours: ChartColours) -> None:
    """Horizontal rules and no frame, on whatever lies behind the figure."""
    axes.set_facecolor("none")
    axes.spines[:].set_visible(False)
    axes.set_axisbelow(True)
    axes.grid(axis="y", color=colours.grid, linewidth=0.8)
    axes.tick_params(length=0, labelsize=FONT_SIZE, labelcolor=colours.text)


def add_legend(axes: "Axes", colours: ChartColours) -> None:
    """One row above the plot."""
    axes.legend(
        loc="lower left",
        bbox_to_anchor=(0, 1.03),
        borderpad=0,
        borderaxespad=0,
        ncols=3,
        frameon=False,
        fontsize=FONT_SIZE,
        labelcolor=colours.text,
        handlelength=1.6,
        handletextpad=0.4,
        columnspacing=0.9,
    )


_MOST_BARS = 21
_SHORTEST_WORD = 4
_CHARACTERS_PER_INCH = 14


_DPI = 96
_LEFT, _RIGHT, _TOP, _BOTTOM = 32, 10, 22, 34


def rendered(
    drawing: Callable[["Axes"], None], width: int, height: int, density: float, progress: Progress
) -> tuple[bytes, int, int]:
    """A chart for the screen, as RGBA pixels with their width and height."""
    from matplotlib.backends.backend_agg import FigureCanvasAgg
    from matplotlib.figure import Figure

    figure = Figure((width / _DPI, height / _DPI), _DPI * density, facecolor="none")
    # Fixed margins, as a layout engine would draw everything twice.
    plot_width, plot_height = width - _LEFT - _RIGHT, height - _TOP - _BOTTOM
    drawing(figure.add_axes((_LEFT / width, _BOTTOM / height, plot_width / width, plot_height / height)))
    pixels, size = FigureCanvasAgg(figure).print_to_buffer()
    return pixels, *size


def draw_distribution(
    axes: "Axes",
    scale: Scale,
    teacher_scores: Iterable[float],
    machine_scores: Iterable[float],
    colours: ChartColours = LIGHT,
) -> None:
    """Stacked bars, the machine's hatched. On a long scale a bar holds several levels and is named by its lowest."""
    style_axes(axes, colours)
    levels_per_bar = math.ceil(len(scale.levels) / _MOST_BARS)
    starts = scale.levels[::levels_per_bar]
    bars = range(len(starts))

    def heights(scores: Iterable[float]) -> list[int]:
        counts = [0] * len(starts)
        for score, count in Counter(scores).items():
            counts[round((scale.snap(score) - scale.low) / scale.step) // levels_per_bar] += count
        return counts

    by_teacher, by_machine = heights(teacher_scores), heights(machine_scores)
    axes.bar(bars, by_teacher, 0.75, color=colours.first, label="Teacher")
    tint = (colours.second, 0.25)
    axes.bar(
        bars, by_machine, 0.75, by_teacher, color=tint, edgecolor=colours.second, lw=0, hatch="////", label="Machine"
    )
    add_legend(axes, colours)
    names = list(map(scale.format, starts))
    per_bar = axes.bbox.width / axes.figure.dpi * _CHARACTERS_PER_INCH / (len(bars) + 1)
    # A word may be cut short, but a number never is.
    least = max(len(name[:_SHORTEST_WORD] if scale.labels else name) for name in names)
    every = math.ceil((least + 0.5) / per_bar)
    room = max(least, int(every * per_bar))
    shown = [name if len(name) <= room else f"{name[: room - 1]}…" for name in names[::every]]
    axes.set_xticks(bars[::every], shown, parse_math=False)
    axes.set_ylim(0, 1.05 * max(1, *map(sum, zip(by_teacher, by_machine, strict=True))))
    axes.locator_params(axis="y", integer=True, nbins=4, steps=[1, 2, 5, 10])
    axes.set_xlabel("Score", fontsize=FONT_SIZE, color=colours.text, labelpad=2)


def draw_live_curve(axes: "Axes", assessments: Sequence[Assessment], colours: ChartColours = LIGHT) -> None:
    """A line for each figure that is defined, told apart by dash as well as colour, over its 80% interval."""
    style_axes(axes, colours)
    series = (
        ("Forecast", colours.first, "-", [(each.graded, each.expected_qwk) for each in assessments]),
        ("QWK", colours.second, "--", [(each.graded, each.cv_qwk) for each in assessments]),
        ("ρ", colours.third, ":", [(each.graded, each.rho) for each in assessments if each.rho_is_known]),
    )
    lowest = 0.0
    for label, colour, dash, points in series:
        counts = [count for count, estimate in points if estimate]
        estimates = [estimate for _, estimate in points if estimate]
        if not estimates:
            continue
        values = [estimate.value for estimate in estimates]
        lows, highs = [estimate.low for estimate in estimates], [estimate.high for estimate in estimates]
        axes.fill_between(counts, lows, highs, color=colour, alpha=0.05 if axes.lines else 0.14, linewidth=0)
        axes.plot(counts, values, dash, color=colour, linewidth=1.7, label=label)
        axes.plot(counts[-1:], values[-1:], "o", color=colour, markersize=4, clip_on=False)
        lowest = min(lowest, *values)
    if axes.lines:
        add_legend(axes, colours)
    else:
        waiting = "The curves start after a few grades"
        axes.text(0.5, 0.72, waiting, ha="center", color=colours.text, fontsize=FONT_SIZE, transform=axes.transAxes)
    ticks = [tick for tick in (-1, -0.5, 0, 0.5, 1) if tick > lowest - 0.5]
    axes.set_yticks(ticks, [f"{tick:g}" for tick in ticks])
    axes.set_ylim(ticks[0] - 0.03, 1.03)
    axes.set_xlim(0, max([10, *(each.graded for each in assessments)]))
    axes.locator_params(axis="x", integer=True, nbins=5, steps=[1, 2, 5, 10])
    axes.set_xlabel("Grades given", fontsize=FONT_SIZE, color=colours.text, labelpad=2)


_MOST_ROWS = 11
_LONGEST_LABEL = 8


def confusion_matrix(scale: Scale, pairs: Sequence[tuple[float, float]]) -> tuple[list[str], list[list[int]]]:
    """Labels, and counts by teacher's grade and then machine's score. On a long scale a row holds several levels."""
    levels = scale.levels
    group = math.ceil(len(levels) / _MOST_ROWS)
    cells = Counter(tuple(levels.index(scale.snap(value)) // group for value in pair) for pair in pairs)
    bands = [levels[start : start + group] for start in range(0, len(levels), group)]
    labels = ["–".join(scale.format(level) for level in sorted({band[0], band[-1]})) for band in bands]
    return labels, [[cells[row, column] for column in range(len(labels))] for row in range(len(labels))]


def draw_confusion(axes: "Axes", scale: Scale, pairs: Sequence[tuple[float, float]]) -> None:
    """Each cell shows its count, and the diagonal is outlined."""
    from matplotlib.patches import Rectangle

    labels, counts = confusion_matrix(scale, pairs)
    most = max(1, *map(max, counts))
    style_axes(axes, LIGHT)
    axes.grid(False)
    for row, line in enumerate(counts):
        for column, count in enumerate(line):
            depth = 0.18 + 0.82 * count / most if count else 0.05
            edge = LIGHT.text if row == column else "none"
            corner = (column - 0.46, row - 0.46)
            axes.add_patch(Rectangle(corner, 0.92, 0.92, facecolor=(LIGHT.first, depth), edgecolor=edge, lw=0.6))
            if count:
                ink = "white" if depth > 0.65 else "black"
                axes.text(column, row, str(count), ha="center", va="center_baseline", size=FONT_SIZE - 1, color=ink)
    short = [label if len(label) <= _LONGEST_LABEL else f"{label[: _LONGEST_LABEL - 1]}…" for label in labels]
    crowded = len(short) * max(map(len, short)) > 33
    axes.set_xticks(range(len(short)), short, rotation=45 if crowded else 0)
    axes.set_yticks(range(len(short)), short)
    axes.set(xlim=(-0.5, len(short) - 0.5), ylim=(-0.5, len(short) - 0.5))
    axes.set_xlabel("Machine, with the grade withheld", fontsize=FONT_SIZE, color=LIGHT.text, labelpad=2)
    axes.set_ylabel("Teacher", fontsize=FONT_SIZE, color=LIGHT.text, labelpad=3)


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
