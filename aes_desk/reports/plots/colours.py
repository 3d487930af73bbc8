"""The colours of charts, on paper and on either kind of screen."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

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
