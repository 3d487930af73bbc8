"""The teacher's grades against the machine's scores for the same essays."""

import math
from collections import Counter
from collections.abc import Sequence

from matplotlib.axes import Axes
from matplotlib.patches import Rectangle

from aes_desk.reports.plots.colours import FONT_SIZE, LIGHT, style_axes
from aes_desk.values.scales import Scale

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


def draw_confusion(axes: Axes, scale: Scale, pairs: Sequence[tuple[float, float]]) -> None:
    """Each cell shows its count, and the diagonal is outlined."""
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
