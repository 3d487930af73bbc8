"""Agreement and ρ against the number of essays graded."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from aes_desk.reports.plots.colours import FONT_SIZE, LIGHT, ChartColours, add_legend, style_axes
from aes_desk.values.results import Assessment

if TYPE_CHECKING:
    from matplotlib.axes import Axes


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
    axes.set_xlabel("Essays graded", fontsize=FONT_SIZE, color=colours.text, labelpad=2)
