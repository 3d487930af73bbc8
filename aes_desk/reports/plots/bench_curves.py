"""Learning curves: agreement against the number of graded essays, a line for each method."""

import math
from collections.abc import Mapping
from typing import TYPE_CHECKING

from aes_desk.reports.plots.colours import FONT_SIZE, LIGHT, style_axes

if TYPE_CHECKING:
    from matplotlib.figure import Figure

Curves = Mapping[str, Mapping[int, float]]
"""By method, QWK at each number graded."""

_COLUMNS = 3
_MARKERS = "osD^v<>PX*hp"


def draw_bench_curves(figure: "Figure", panels: Mapping[str, Curves]) -> None:
    """A method has the same colour and marker in every panel."""
    methods = list(dict.fromkeys(method for curves in panels.values() for method in curves))
    columns = min(_COLUMNS, len(panels))
    rows = math.ceil(len(panels) / columns)
    figure.set_size_inches(4 * columns + 1.5, 3.6 * rows)
    figure.set_layout_engine("constrained")
    lines = {}
    for place, (title, curves) in enumerate(panels.items(), start=1):
        axes = figure.add_subplot(rows, columns, place, sharey=figure.axes[0] if figure.axes else None)
        style_axes(axes, LIGHT)
        for method, curve in curves.items():
            index = methods.index(method)
            (lines[method],) = axes.plot(
                list(curve), list(curve.values()), color=f"C{index}", marker=_MARKERS[index % len(_MARKERS)], ms=4
            )
        axes.set_xticks(sorted({size for curve in curves.values() for size in curve}))
        axes.set_title(title, fontsize=FONT_SIZE + 2, parse_math=False)
        axes.set_xlabel("Graded target essays", fontsize=FONT_SIZE)
        axes.set_ylabel("QWK", fontsize=FONT_SIZE)
    figure.legend(list(lines.values()), list(lines), loc="outside right center", frameon=False, fontsize=FONT_SIZE)
