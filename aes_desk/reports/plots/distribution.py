"""How many essays have each score."""

import math
from collections import Counter
from collections.abc import Iterable
from typing import TYPE_CHECKING

from aes_desk.reports.plots.colours import FONT_SIZE, LIGHT, ChartColours, add_legend, style_axes
from aes_desk.values.scales import Scale

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_MOST_BARS = 21
_MOST_LABELS = 11
_CHARACTERS_PER_INCH = 14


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
    named = bars[:: math.ceil(len(bars) / _MOST_LABELS)]
    room = max(4, int(axes.bbox.width / axes.figure.dpi * _CHARACTERS_PER_INCH / len(named)))
    names = [scale.format(starts[bar]) for bar in named]
    axes.set_xticks(named, [name if len(name) <= room else f"{name[: room - 1]}…" for name in names], parse_math=False)
    axes.set_ylim(0, 1.05 * max(1, *map(sum, zip(by_teacher, by_machine, strict=True))))
    axes.locator_params(axis="y", integer=True, nbins=4, steps=[1, 2, 5, 10])
    axes.set_xlabel("Score", fontsize=FONT_SIZE, color=colours.text, labelpad=2)
