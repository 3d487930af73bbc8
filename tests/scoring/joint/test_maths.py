"""The fast forms of the default scorer against the dense textbook formulas."""

from itertools import product

import numpy as np
import pytest
from scipy.stats import multivariate_normal

from aes_desk.scoring.joint.conditioning import _TREND_VARIANCE, SourceModel
from aes_desk.scoring.joint.fit import JointFit, mean_functions
from aes_desk.scoring.joint.kernel import Kernel, centre_within_prompts, radial_similarities
from aes_desk.scoring.joint.posterior import Grid, Posterior
from aes_desk.scoring.joint.prior import SourceSummary, prior_grid
from aes_desk.values.scales import Scale

SOURCE, CLASS, WIDTH = 25, 14, 5


def made_kernel(random, source=SOURCE, size=CLASS, width=WIDTH, radial=0.3):
    features = random.standard_normal((source + size, width))
    likeness = radial * centre_within_prompts(radial_similarities(features, len(features)), source)
    return Kernel(features, np.eye(width) / width, likeness.astype(float), source)


def dense(kernel):
    return kernel.features @ kernel.weight_covariance @ kernel.features.T + kernel.likeness


def test_conditioning_equals_the_dense_formula():
    random = np.random.default_rng(0)
    kernel, trends, grades = made_kernel(random), random.standard_normal((WIDTH, 2)), random.normal(3, 2, SOURCE)
    source = SourceModel(kernel, trends).condition(np.arange(SOURCE), grades)
    k, noise, s, t = dense(kernel), source.factor.noise * np.eye(SOURCE), slice(SOURCE), slice(SOURCE, None)
    with_trend = k + _TREND_VARIANCE * kernel.features @ trends @ trends.T @ kernel.features.T
    standard = (grades - grades.mean()) / grades.std()
    np.testing.assert_allclose(source.mean, with_trend[t, s] @ np.linalg.inv(with_trend[s, s] + noise) @ standard, 1e-5)
    explained = k[t, s] @ np.linalg.inv(k[s, s] + noise) @ k[s, t]
    np.testing.assert_allclose(source.factor.root.T @ source.factor.root, explained, atol=1e-6)


def test_a_source_of_noise_is_given_more_noise():
    random = np.random.default_rng(1)
    kernel = made_kernel(random, source=150)
    model, rows = SourceModel(kernel, np.zeros((WIDTH, 1))), np.arange(150)
    learnable = model.condition(rows, kernel.features[:150, 0] + 0.3 * random.standard_normal(150))
    assert learnable.factor.noise < model.condition(rows, random.standard_normal(150)).factor.noise


@pytest.fixture
def problem():
    random = np.random.default_rng(2)
    k, s, t = dense(made_kernel(random)), slice(SOURCE), slice(SOURCE, None)
    explained = k[t, s] @ np.linalg.solve(k[s, s] + 0.3 * np.eye(SOURCE), k[s, t])
    shape = (3, 2, 2, 3)
    grid = Grid(
        np.array([0.1, 0.5, 0.9]),
        random.uniform(0, 1, (3, 2, 2)),
        np.array([0.2, 1.0]),
        random.uniform(0.5, 2, shape),
        random.normal(size=shape),
    )
    return grid, random.standard_normal((CLASS, 2)), k[t, t], explained, random.normal(4, 1.5, CLASS)


def fast(problem, graded):
    grid, means, kernel, explained, grades = problem
    basis = np.hstack([means, kernel[:, graded], explained[:, graded]])
    return Posterior(grid, basis[graded], grades[graded]), basis


def textbook(problem, graded):
    """One Gaussian process for each cell, with a very wide prior on the offset, averaged by evidence."""
    grid, means, kernel, explained, grades = problem
    evidence, predictions = np.zeros(grid.scale.shape), np.zeros((*grid.scale.shape, CLASS))
    for cell in product(*map(range, grid.scale.shape)):
        r, b, n, _ = cell
        scale = grid.scale[cell]
        mean, covariance = scale * means @ grid.means[r, b], scale**2 * (kernel - grid.rho[r] ** 2 * explained) + 1e6
        observed = covariance[np.ix_(graded, graded)] + scale**2 * grid.noise[n] * np.eye(len(graded))
        evidence[cell] = grid.log_prior[cell] + multivariate_normal(mean[graded], observed).logpdf(grades[graded])
        predictions[cell] = mean + covariance[:, graded] @ np.linalg.solve(observed, (grades - mean)[graded])
    weights = np.exp(evidence - evidence.max())
    weights /= weights.sum()
    return np.tensordot(weights, predictions, 4), weights.sum(axis=(1, 2, 3))


@pytest.mark.parametrize("count", [2, 9])
def test_posterior_equals_the_textbook(problem, count):
    graded = np.arange(count)
    posterior, basis = fast(problem, graded)
    predictions, rho_weights = textbook(problem, graded)
    fit = posterior.full()
    np.testing.assert_allclose(basis @ fit.weights[0] + fit.offset[0], predictions, atol=1e-3)
    np.testing.assert_allclose(posterior.rho_weights(), rho_weights, atol=1e-3)


def test_leave_one_out_equals_refitting(problem):
    graded = np.arange(8)
    posterior, basis = fast(problem, graded)
    fits = posterior.leave_one_out()
    for left_out in graded:
        refit, _ = textbook(problem, np.delete(graded, left_out))
        np.testing.assert_allclose(basis @ fits.weights[left_out] + fits.offset[left_out], refit, atol=1e-3)


@pytest.mark.parametrize("planted", [0.2, 0.55, 0.9])
def test_a_planted_rho_is_recovered(planted):
    source_count, size, width, estimates = 400, 120, 60, []
    for seed in range(4):
        random = np.random.default_rng(seed)
        kernel, starters = made_kernel(random, source_count, size, width, radial=0), np.zeros((width, 2))
        earlier, own = np.linalg.qr(random.standard_normal((width, 2)))[0].T
        weights = planted * earlier + np.sqrt(1 - planted**2) * own
        noise = 0.4 * random.standard_normal(source_count + size)
        source = SourceModel(kernel, starters).condition(
            np.arange(source_count), (kernel.features @ earlier + noise)[:source_count]
        )
        grades = dict(enumerate(50 + 12 * (kernel.features @ weights + noise)[source_count:]))
        means, summary = mean_functions(kernel, starters, source), SourceSummary(source.factor.explained_variance, 1)
        grid = prior_grid(means, kernel.class_variance, Scale(0, 100), summary, 0.75, 0.2)
        estimates.append(JointFit(kernel, starters, source, grid, np.arange(size), grades, 50, 1).rhos[0])
    assert np.mean([rho.value for rho in estimates]) == pytest.approx(planted, abs=0.1)
    assert sum(rho.low <= planted <= rho.high for rho in estimates) >= 3


def test_centring_equals_the_projection():
    features = np.random.default_rng(3).standard_normal((SOURCE + CLASS, WIDTH))
    plain = np.exp(-((features[:, None] - features) ** 2).mean(axis=2) / 2)
    prompt = np.arange(SOURCE + CLASS) < SOURCE
    same = prompt[:, None] == prompt
    projection = np.eye(prompt.size) - same / same.sum(axis=1)
    centred = projection @ plain @ projection
    spread = np.sqrt(same @ centred.diagonal() / same.sum(axis=1))
    table = centre_within_prompts(radial_similarities(features, prompt.size), SOURCE)
    np.testing.assert_allclose(table, centred / np.outer(spread, spread), atol=1e-5)


def test_an_essay_beyond_the_anchors_is_exact_in_a_kernel_of_low_rank():
    features = np.random.default_rng(4).standard_normal((30, 3))
    full = features @ features.T
    kernel = Kernel(features, np.zeros((3, 3)), full[:, :20].astype(np.float32), 10)
    columns = np.array([12, 25, 29])
    np.testing.assert_allclose(kernel.between(kernel.in_class, columns), full[10:, columns], atol=1e-2)
