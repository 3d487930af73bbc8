import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import cohen_kappa_score

from aes_desk.scoring.agreement.calibration import Calibration
from aes_desk.scoring.agreement.metrics import agreement_within, bootstrap_qwk, qwk, snap, standardised_mean_difference
from aes_desk.text.tokens import grading_order
from aes_desk.values.scales import Scale


@given(st.lists(st.tuples(st.integers(1, 6), st.integers(1, 6)), min_size=2).filter(lambda pairs: np.ptp(pairs) > 0))
def test_qwk_equals_kappa_over_every_level(pairs):
    first, second = np.array(pairs).T
    expected = cohen_kappa_score(first, second, labels=range(1, 7), weights="quadratic")
    assert qwk(first, second) == pytest.approx(expected, abs=1e-9)
    assert qwk(first / 2, second / 2) == pytest.approx(expected, abs=1e-9)


def test_unused_levels_keep_their_distance():
    assert qwk([1, 2, 2, 6, 6, 1], [2, 2, 1, 6, 2, 1]) == pytest.approx(0.625)


def test_equal_constant_raters_have_no_qwk():
    assert qwk([3, 3], [3, 3]) is None
    assert bootstrap_qwk(np.full(5, 3.0), np.full(5, 3.0)) is None
    assert qwk([3, 3], [4, 4]) == 0


def test_the_interval_narrows_with_more_essays():
    first, second = np.array([1, 2, 3, 4, 5, 3, 2, 4.0]), np.array([2, 2, 3, 5, 4, 2, 1, 4.0])
    few, many = bootstrap_qwk(first, second), bootstrap_qwk(np.tile(first, 16), np.tile(second, 16))
    assert few.low < many.low < many.value < many.high < few.high


def test_agreement_and_mean_difference():
    assert agreement_within([1, 2, 3, 4], [1, 2.5, 4, 4], 0) == 0.5
    assert agreement_within([1, 2, 3, 4], [1, 2.5, 4, 4], 0.5) == 0.75
    assert standardised_mean_difference([1, 3, 5], [2, 4, 6]) == pytest.approx(0.5)


@given(st.floats(-10, 10))
def test_snapping_an_array_equals_snapping_a_value(value):
    scale = Scale(1, 5, 0.5)
    assert snap([value], scale)[0] == scale.snap(value)


@pytest.mark.parametrize("correlation", [0.3, 0.8])
def test_forecast_and_ranges_are_calibrated_on_simulated_classes(correlation):
    random, scale, graded = np.random.default_rng(0), Scale(0, 60), np.arange(40)
    misses, covered = [], []
    for _ in range(12):
        z, noise = random.standard_normal((2, 160))
        predicted, grades = 30 + 8 * z, snap(30 + 8 * (correlation * z + np.sqrt(1 - correlation**2) * noise), scale)
        calibration = Calibration(predicted, graded, grades[graded], scale, None)
        misses.append(calibration.forecast().value - qwk(grades[40:], snap(predicted[40:], scale)))
        scores = calibration.machine_scores(predicted)
        covered += [scores[essay].low <= grades[essay] <= scores[essay].high for essay in range(40, 160)]
    assert abs(np.mean(misses)) < 0.08
    assert 0.76 < np.mean(covered) < 0.88


def test_the_grading_order_ignores_row_order_and_late_essays():
    texts = ["", *(f"essay {number}" for number in range(20))]

    def ordered(some):
        return [some[essay] for essay in grading_order(some)]

    assert ordered(texts) == ordered(texts[::-1]) == [text for text in ordered([*texts, "late"]) if text != "late"]
    assert ordered(texts)[-1] == ""
    assert ordered(texts)[:-1] != texts[1:]
