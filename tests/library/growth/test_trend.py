import numpy as np
import pytest
from scipy.stats import linregress, t

from aes_desk.library.growth.trend import Direction, trends
from aes_desk.library.growth.year import Growth
from aes_desk.values.results import Measure
from benchmarks.growth import claims


@pytest.mark.parametrize("assignments", [3, 4, 10])
@pytest.mark.parametrize(("task_spread", "students"), [(0, 10), (1, 10), (0.3, 2)])
def test_students_who_do_not_grow_are_seldom_said_to(assignments, task_spread, students):
    # With no stated error, so that the scatter alone has to hold the claims back.
    said = claims(150, assignments, task_spread, students, error=0)
    # 5%, and the sampling error of 150 classes whose students rise and fall together.
    assert said[Direction.UP] + said[Direction.DOWN] < 0.08


@pytest.mark.parametrize("growth", [2, -2])
def test_a_large_change_over_ten_essays_is_seen(growth):
    said = claims(20, 10, 0.2, growth=growth, error=0.5)
    right, wrong = (Direction.UP, Direction.DOWN)[:: np.sign(growth)]
    assert said[right] > 0.8 and said[wrong] == 0


def test_alone_a_student_gets_the_textbook_interval():
    places, values = [0, 1, 3, 4, 6], [0.1, -0.4, 0.6, 0.3, 1.2]
    trend = trends({"a": {at: Measure(value, 0.1) for at, value in zip(places, values, strict=True)}})["a"]
    plain = linregress(places, values)
    assert (trend.change, trend.margin) == pytest.approx((6 * plain.slope, 6 * t.ppf(0.975, 3) * plain.stderr))


def test_two_essays_say_nothing_however_far_apart():
    assert trends({"a": {0: Measure(-3, 0.1), 1: Measure(3, 0.1)}})["a"].direction is Direction.TOO_FEW


def test_three_essays_that_chance_to_lie_on_a_line_are_no_growth():
    assert trends({"a": {at: Measure(0.1 * at, 0.5) for at in range(3)}})["a"].direction is Direction.UNCLEAR


def test_no_figure_is_given_whose_interval_is_taller_than_the_chart():
    def figures(levels):
        series = {"ana": {at: Measure(level, 0.5) for at, level in enumerate(levels)}}
        return Growth(series, trends(series)).figures("ana")

    assert figures([0, 1.5, 0.7]) == "These 3 essays are too few to put a figure on it."
    assert figures([0, 0.2, 0.4, 0.6, 0.8, 1]) == "The change is +1.0 over 6 essays, give or take 1.2."
