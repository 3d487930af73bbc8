from itertools import pairwise

import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure

from aes_desk.reports.plots import draw_distribution, draw_live_curve
from aes_desk.values.results import Advice, Assessment, Estimate
from aes_desk.values.scales import Scale


def drawn(draw, *arguments):
    axes = Figure().add_subplot()
    draw(axes, *arguments)
    FigureCanvasAgg(axes.figure).draw()
    return axes


def test_the_curve_leaves_out_undefined_figures_and_makes_room_for_negative_ones():
    points = [
        Assessment(1, Advice.NEEDS_GRADES, ""),
        Assessment(5, Advice.KEEP_GRADING, "", cv_qwk=Estimate(-0.3, -0.6, 0.1)),
        Assessment(8, Advice.READY, "", cv_qwk=Estimate(0.7, 0.5, 0.8)),
    ]
    axes = drawn(draw_live_curve, points)
    assert [text.get_text() for text in axes.get_legend().get_texts()] == ["QWK"]
    assert axes.lines[0].get_xydata().tolist() == [[5, -0.3], [8, 0.7]]
    assert axes.get_ylim()[0] < -0.3
    assert not drawn(draw_live_curve, []).lines


def test_the_distribution_stacks_the_machine_on_the_teacher():
    teacher, machine = drawn(draw_distribution, Scale(1, 2, 0.5), [1, 1.5], [1.5, 1.5, 2]).containers
    assert [bar.get_height() for bar in teacher] == [1, 1, 0]
    assert [(bar.get_y(), bar.get_height()) for bar in machine] == [(1, 0), (1, 2), (0, 1)]


def test_a_long_scale_shares_bars_and_loses_no_essay():
    _, machine = drawn(draw_distribution, Scale(0, 60), [], range(61)).containers
    assert [bar.get_height() for bar in machine] == [3] * 20 + [1]


def test_dollar_signs_in_labels_are_not_maths():
    axes = drawn(draw_distribution, Scale.parse(r"$\oops$,$$"), [0], [1])
    assert [label.get_text() for label in axes.get_xticklabels()] == [r"$\oops$", "$$"]


@pytest.mark.parametrize(
    "scale", ["0-920", "0-100", "0-10", "1-6", "0-20", "10000-10010", "Emerging,Developing,Secure,Excellent"]
)
@pytest.mark.parametrize("inches", [2.0, 3.0, 7.0])
def test_the_names_under_the_bars_never_touch_and_a_number_is_whole(scale, inches):
    axes, scale = Figure((inches, 2)).add_axes((0, 0.3, 1, 0.5)), Scale.parse(scale)
    draw_distribution(axes, scale, [], scale.levels)
    FigureCanvasAgg(axes.figure).draw()
    labels = axes.get_xticklabels()
    assert all(a.get_window_extent().x1 < b.get_window_extent().x0 for a, b in pairwise(labels))
    if len(scale.levels) <= 6:
        assert len(labels) == len(scale.levels)
    assert len(labels) >= 3 and (scale.labels or all(each.get_text().isdecimal() for each in labels))
