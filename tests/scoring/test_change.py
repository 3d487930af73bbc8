import numpy as np
import pytest
from scipy.linalg import block_diag

from aes_desk.scoring.redrafts.change import _DOUBTS, _OWN_DOUBT, USUAL, Change, Redrafts, rounded_together
from aes_desk.values.rubric import Criterion
from aes_desk.values.scales import Scale

RUBRIC = [Criterion(name, Scale(0, 20)) for name in "ABC"]


def made(seed, essays, by_teacher=True, noise=1.0):
    chance = np.random.default_rng(seed)
    start = chance.integers(5, 14, (essays, 3)).astype(float)
    amount = np.repeat(chance.uniform(0.3, 1, (essays, 1)), 3, axis=1)
    grades = np.clip(np.round(start + 0.2 * amount * (20 - start) + chance.normal(0, noise, start.shape)), 0, 20)
    return Redrafts(RUBRIC, start, np.full(start.shape, by_teacher), amount), grades


def test_an_essay_is_predicted_as_a_gaussian_process_would_without_it():
    redrafts, grades = made(0, 6)
    x, y = redrafts.features().reshape(18, -1), ((grades - redrafts.start) / 20).ravel()
    mean = x[:, 0] * USUAL.gain
    noise = block_diag(*[USUAL.noise**2 * (USUAL.shared + (1 - USUAL.shared) * np.eye(3))] * 6)
    kernel = x * np.square([*_DOUBTS, *[_OWN_DOUBT] * 3]) @ x.T + noise
    plain = mean[:3] + kernel[:3, 3:] @ np.linalg.solve(kernel[3:, 3:], (y - mean)[3:])
    assert Change(redrafts, grades).expected[0] == pytest.approx(redrafts.start[0] + 20 * plain)


@pytest.mark.parametrize(("by_teacher", "noise"), [(True, 1.0), (True, 3.0), (False, 3.0)])
def test_ranges_hold_about_four_grades_in_five(by_teacher, noise):
    held = []
    for seed in range(10):
        redrafts, grades = made(seed, 30, by_teacher, noise)
        change = Change(redrafts, np.where(np.arange(30)[:, None] < 10, grades, np.nan))
        scores = {(at, on): change.machine_score(at, on) for at in range(10, 30) for on in range(3)}
        held += [each.low <= grades[cell] <= each.high for cell, each in scores.items()]
    assert 0.72 < np.mean(held) < 0.92


def test_small_gains_add_up_in_the_total():
    rubric = [Criterion(name, Scale(1, 4)) for name in "ABCDE"]
    levels = rounded_together(rubric, np.array([2.3, 2.4, 3.3, 4.2, np.nan]), np.full(5, 2))
    assert levels[:4].tolist() == [2, 3, 3, 4] and np.isnan(levels[4])
    assert rounded_together(rubric, np.full(5, 3.7), np.full(5, 4)).tolist() == [4] * 5
