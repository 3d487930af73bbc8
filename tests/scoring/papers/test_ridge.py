import numpy as np
import pytest
from scipy import optimize, stats
from sklearn.linear_model import BayesianRidge

from aes_desk.scoring.papers.ridge import GAMMA_PRIOR, RHO_PRIOR, CorrelatedRidge, Spectrum, fit_single

# Source essays, target essays and features: each prompt both taller and wider than its features.
SHAPES = [(60, 8, 12), (60, 30, 12), (15, 6, 25), (10, 40, 25)]


def planted(source, target, features, rho=0.7, seed=0):
    rng = np.random.default_rng(seed)
    wt, other = rng.normal(size=(2, features))
    xs, xt = rng.normal(size=(source, features)), rng.normal(size=(target, features))
    ys = xs @ (rho * wt + np.sqrt(1 - rho**2) * other) + rng.normal(size=source)
    return xs, ys, xt, xt @ wt + rng.normal(size=target)


def model_of(xs, ys, xt, yt):
    return CorrelatedRidge(Spectrum.of(xs, ys), Spectrum.of(xt, yt))


def textbook(xs, ys, xt, yt, alpha, lam, rho):
    """Section 4.1's L_p and ∂L_p/∂ρ and section 4.2's weights, with dense matrices."""
    x = np.block([[xt, 0 * xt], [rho * xs, np.sqrt(1 - rho**2) * xs]])
    y = np.concatenate([yt, ys])
    gram = x @ x.T / lam + np.eye(len(y)) / alpha
    prior = 1 + RHO_PRIOR - 2 * RHO_PRIOR * rho
    value = stats.multivariate_normal(cov=gram).logpdf(y) + len(y) / 2 * np.log(2 * np.pi) + np.log(prior)
    value += GAMMA_PRIOR * (np.log(alpha) - alpha + np.log(lam) - lam)
    gamma = np.linalg.solve(gram, y)
    by_rho = np.block([[0 * xt @ xt.T, xt @ xs.T], [xs @ xt.T, 0 * xs @ xs.T]]) / lam
    slope = np.trace((np.outer(gamma, gamma) - np.linalg.inv(gram)) @ by_rho) / 2 - 2 * RHO_PRIOR / prior
    return value, slope, (x.T @ gamma / lam)[: xt.shape[1]]


def bayesian_ridge(x, y):
    return BayesianRidge(fit_intercept=False, tol=1e-12, max_iter=5000).fit(x, y)


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("rho", [0.0, 0.6, 1.0])
def test_likelihood_slope_and_weights_are_the_papers(shape, rho):
    data = planted(*shape)
    value, gradient = model_of(*data).penalised_likelihood(np.array([np.log(2.0), np.log(0.7), rho]))
    expected_value, expected_slope, expected_weights = textbook(*data, 2.0, 0.7, rho)
    assert value == pytest.approx(expected_value)
    assert gradient[2] == pytest.approx(expected_slope)
    assert model_of(*data).weights(2.0, 0.7, rho) == pytest.approx(expected_weights)


@pytest.mark.parametrize("shape", SHAPES)
def test_gradient_matches_finite_differences(shape):
    likelihood = model_of(*planted(*shape)).penalised_likelihood
    point = np.array([0.4, -0.3, 0.55])
    differences = optimize.approx_fprime(point, lambda at: likelihood(at)[0], 1e-7)
    assert likelihood(point)[1] == pytest.approx(differences, rel=1e-4, abs=1e-4)


def test_one_domain_is_scikit_learns_bayesian_ridge():
    x, y, _, _ = planted(80, 1, 12)
    ours, theirs = fit_single(Spectrum.of(x, y)), bayesian_ridge(x, y)
    assert (ours.alpha, ours.lam) == pytest.approx((theirs.alpha_, theirs.lambda_), rel=1e-4)
    assert ours.weights == pytest.approx(theirs.coef_, abs=1e-5)


def test_rho_of_one_is_concatenation():
    xs, ys, xt, yt = planted(60, 20, 12)
    theirs = bayesian_ridge(np.vstack([xs, xt]), np.concatenate([ys, yt]))
    assert model_of(xs, ys, xt, yt).fit(1.0).weights == pytest.approx(theirs.coef_, abs=1e-5)


def test_rho_of_one_half_is_easy_adapt():
    xs, ys, xt, yt = planted(60, 20, 12)
    theirs = bayesian_ridge(np.block([[xs, xs, 0 * xs], [xt, 0 * xt, xt]]), np.concatenate([ys, yt]))
    shared, _, own = np.split(theirs.coef_, 3)
    assert model_of(xs, ys, xt, yt).fit(0.5).weights == pytest.approx(shared + own, abs=1e-5)


def test_no_fixed_rho_is_likelier_than_the_estimate():
    data = planted(60, 20, 12)
    fits = [model_of(*data).fit(rho) for rho in (None, *np.linspace(0, 1, 11))]
    best, *others = (textbook(*data, fit.alpha, fit.lam, fit.rho.value)[0] for fit in fits)
    assert best >= max(others)


def test_interval_holds_four_fifths_of_the_likelihood():
    data = planted(60, 20, 12)
    fit = model_of(*data).fit()
    grid = np.linspace(0, 1, 201)
    density = np.exp([textbook(*data, fit.alpha, fit.lam, rho)[0] for rho in grid])
    inside = (grid >= fit.rho.low) & (grid <= fit.rho.high)
    assert density[inside].sum() / density.sum() == pytest.approx(0.8, abs=0.02)


def test_planted_rho_is_recovered_and_more_grades_narrow_it():
    few, many = (model_of(*planted(400, graded, 100, rho=0.6)).fit().rho for graded in (10, 300))
    assert many.value == pytest.approx(0.6, abs=0.12)
    assert many.high - many.low < (few.high - few.low) / 2


def test_a_reversed_source_has_no_correlation():
    xs, ys, xt, yt = planted(60, 30, 12, rho=0.9)
    assert model_of(xs, -ys, xt, yt).fit().rho.value == 0
