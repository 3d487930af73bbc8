"""The fast forms of the default scorer against the dense textbook formulas."""

from itertools import product

import numpy as np
import pytest
from scipy.stats import multivariate_normal

from aes_desk.scoring.joint.kernel import Kernel, centre_within_prompts
from aes_desk.scoring.joint.posterior import Grid, Posterior, spectrum_of

CLASS = 14
BROAD = np.minimum.outer(np.arange(CLASS), np.arange(CLASS)) / CLASS


@pytest.fixture
def problem():
    random = np.random.default_rng(2)
    grid = Grid(
        3.0,
        np.array([0.1, 1e4]),
        np.array([0, 1.5]),
        random.uniform(0, 1, (3, 2)),
        np.array([0.2, 1.0]),
        random.uniform(0.5, 2, (3, 2, 4)),
        random.normal(size=(2, 3, 2, 4)) + np.array([0, 4])[:, None, None, None],
    )
    features = random.standard_normal((CLASS, 20))
    return grid, random.standard_normal((CLASS, 2)), features @ features.T / 20, random.normal(4, 1.5, CLASS)


def fast(problem, graded):
    grid, means, kernel, grades = problem
    spectrum = spectrum_of(grid, kernel[np.ix_(graded, graded)], BROAD[np.ix_(graded, graded)])
    return Posterior(grid, means[graded], spectrum, grades[graded]), np.hstack(
        [means, kernel[:, graded], BROAD[:, graded]]
    )


def textbook(problem, graded):
    """One Gaussian process for each cell, averaged by evidence. The haphazard cells have no say in the scores."""
    grid, means, kernel, grades = problem
    evidence, predictions = np.zeros(grid.log_prior.shape), np.zeros((*grid.log_prior.shape, CLASS))
    for cell in product(*map(range, evidence.shape)):
        v, h, n, _ = cell
        scale = grid.scale[cell[1:]]
        mean, covariance = (
            grid.level + scale * means @ grid.means[h],
            scale**2 * (kernel + grid.breadth[v] * BROAD + grid.offset_variance[v]),
        )
        observed = covariance[np.ix_(graded, graded)] + scale**2 * grid.noise[n] * np.eye(len(graded))
        evidence[cell] = grid.log_prior[cell] + multivariate_normal(mean[graded], observed).logpdf(grades[graded])
        predictions[cell] = mean + covariance[:, graded] @ np.linalg.solve(observed, (grades - mean)[graded])
    chances = np.exp(evidence - evidence.max())
    weights = chances.copy()
    weights[:, -1, -1] = 0
    return np.tensordot(weights / weights.sum(), predictions, 4), chances / chances.sum()


@pytest.mark.parametrize("count", [1, 2, 9])
def test_posterior_equals_the_textbook(problem, count):
    graded = np.arange(count)
    posterior, basis = fast(problem, graded)
    predictions, chances = textbook(problem, graded)
    fit = posterior.full()
    np.testing.assert_allclose(basis @ fit.weights[0] + fit.level[0], predictions, atol=1e-6)
    np.testing.assert_allclose(posterior.chances, chances, atol=1e-8)


def test_with_no_grade_the_level_is_the_priors(problem):
    assert fast(problem, np.arange(0))[0].full().level == [3.0]


def test_leave_one_out_equals_refitting(problem):
    graded = np.arange(8)
    posterior, basis = fast(problem, graded)
    fits = posterior.leave_one_out()
    for left_out in graded:
        refit, _ = textbook(problem, np.delete(graded, left_out))
        np.testing.assert_allclose(basis @ fits.weights[left_out] + fits.level[left_out], refit, atol=1e-5)


def test_solving_at_a_cell_equals_the_inverse(problem):
    grid, _, kernel, _ = problem
    residuals, offsets, noises = np.random.default_rng(0).normal(size=(3, 6)), np.array([1, 0, 0]), np.array([0, 1, 0])
    solved = fast(problem, np.arange(6))[0].solve(offsets, noises, residuals)
    for row, v, n, residual in zip(solved, offsets, noises, residuals, strict=True):
        covariance = (kernel + grid.breadth[v] * BROAD)[:6, :6] + grid.offset_variance[v] + grid.noise[n] * np.eye(6)
        np.testing.assert_allclose(covariance @ row, residual, atol=1e-8)


def test_centring_equals_centring_the_features_on_the_ordinary_essays():
    features = np.random.default_rng(3).normal(1, 1, (30, 5))
    prompts, ordinary = [slice(0, 8), slice(8, 18), slice(18, 30)], np.arange(30) % 7 > 0
    table = centre_within_prompts(features @ features.T, prompts, ordinary)
    for prompt in prompts:
        features[prompt] -= features[prompt][ordinary[prompt]].mean(axis=0)
        features[prompt] /= np.sqrt((features[prompt][ordinary[prompt]] ** 2).sum(axis=1).mean())
    np.testing.assert_allclose(table, features @ features.T, atol=1e-9)


def test_an_essay_beyond_the_anchors_is_exact_in_a_kernel_of_low_rank():
    features = np.random.default_rng(4).standard_normal((30, 3))
    full = features @ features.T
    kernel = Kernel(features, np.zeros((3, 3)), full[:, :20].astype(np.float32), 10)
    columns = np.array([12, 25, 29])
    np.testing.assert_allclose(kernel.between(kernel.in_class, columns), full[10:, columns], atol=1e-2)
