"""Correlated Bayesian linear ridge regression (Phandi, Chai and Ng 2015, section 4).

Both prompts' weights have precision λ and correlation ρ, and the noise has precision α. The likelihood is factored as
p(source) · p(target | source): after one eigendecomposition of the source, each step of the search costs only a solve
in the number of target essays.
"""

from dataclasses import dataclass

import numpy as np
from scipy import linalg, optimize

from aes_desk.values.results import Estimate

GAMMA_PRIOR = 1e-6
"""The shape and the rate of the priors on α and λ."""
RHO_PRIOR = 0.1
"""The a of ρ's prior density, 1 + a − 2aρ."""

_LOG_PRECISION_BOUNDS = (-12.0, 16.0)
_RHO_GRID = np.linspace(0, 1, 201)
_INTERVAL_MASS = 0.8


@dataclass(frozen=True)
class Spectrum:
    """All that the likelihood needs of one prompt's design matrix X and scores y."""

    essays: int
    basis: np.ndarray
    """(features, rank): X's right singular vectors."""
    singular: np.ndarray
    """(rank,)"""
    scores: np.ndarray
    """(rank,): y along X's left singular vectors."""
    residual: float
    """The squared length of the rest of y."""

    @classmethod
    def of(cls, x: np.ndarray, y: np.ndarray) -> "Spectrum":
        tall = x.shape[0] > x.shape[1]
        eigenvalues, vectors = np.linalg.eigh(x.T @ x if tall else x @ x.T)
        kept = eigenvalues > 1e-11 * eigenvalues.max(initial=0)
        singular = np.sqrt(eigenvalues[kept])
        basis = vectors[:, kept] if tall else x.T @ vectors[:, kept] / singular
        scores = y @ x @ basis / singular
        return cls(len(y), basis, singular, scores, max(float(y @ y - scores @ scores), 0.0))


@dataclass(frozen=True)
class RidgeFit:
    alpha: float
    lam: float
    rho: Estimate
    weights: np.ndarray
    """The posterior mean of the target's weights."""


def fit_single(domain: Spectrum) -> RidgeFit:
    """Plain Bayesian ridge regression, which is the correlated model with ρ = 1 and nothing more to learn from."""
    return CorrelatedRidge(domain, Spectrum.of(np.empty((0, len(domain.basis))), np.empty(0))).fit(rho=1.0)


class CorrelatedRidge:
    def __init__(self, source: Spectrum, target: Spectrum) -> None:
        self._source, self._target = source, target
        # The target's essays, rotated to `rank` independent rows, along the source's basis: (target rank, source rank).
        self._cross = (target.basis * target.singular).T @ source.basis

    def fit(self, rho: float | None = None) -> RidgeFit:
        """Maximise the penalised likelihood over α and λ, and over ρ unless it is given."""
        scores = np.concatenate([self._source.scores, self._target.scores])
        power = (scores @ scores + self._source.residual + self._target.residual) / self._essays
        point = np.array([-np.log(power + 1e-3), 0.0, 0.5 if rho is None else rho])
        point = self._climb(point, (point[2], point[2]))
        if rho is None:
            # The likelihood can have two peaks in ρ: start at the higher.
            point[2] = _RHO_GRID[self._log_density_of_rho(*np.exp(point[:2])).argmax()]
            point = self._climb(point, (0.0, 1.0))
        alpha, lam, found = float(np.exp(point[0])), float(np.exp(point[1])), float(point[2])
        estimate = self._interval(alpha, lam, found) if rho is None else Estimate(rho, rho, rho)
        return RidgeFit(alpha, lam, estimate, self.weights(alpha, lam, found))

    def penalised_likelihood(self, point: np.ndarray) -> tuple[float, np.ndarray]:
        """L_p, up to a constant, and its gradient at (log α, log λ, ρ).

        The gamma priors are densities of log α and log λ, as in scikit-learn, with which the paper estimated them.
        """
        alpha, lam, rho = np.exp(point[0]), np.exp(point[1]), point[2]
        source, target, cross = self._source, self._target, self._cross

        # The source, and the parts of both prompts' scores that no weights can reach, have independent coordinates.
        signal = source.singular**2 / lam
        variance = signal + 1 / alpha
        noise_rows = self._essays - len(source.scores) - len(target.scores)
        noise_power = alpha * (source.residual + target.residual)
        value = -(np.sum(source.scores**2 / variance + np.log(variance)) + noise_power - noise_rows * point[0]) / 2
        by_variance = (source.scores**2 / variance - 1) / variance / 2
        by_alpha = (noise_rows - noise_power) / 2 - by_variance.sum() / alpha
        by_lam = -by_variance @ signal

        mean, explained = self._source_posterior(alpha, lam)
        factor = linalg.cho_factor(self._covariance(alpha, lam, rho, explained))
        error = target.scores - rho * cross @ mean
        gamma = linalg.cho_solve(factor, error)
        value -= error @ gamma / 2 + np.log(np.diag(factor[0])).sum()
        # The paper's ½ tr((γγᵀ − K⁻¹) ∂K), with a term for the mean, which here depends on the parameters too.
        by_covariance = (np.outer(gamma, gamma) - linalg.cho_solve(factor, np.eye(len(gamma)))) / 2
        by_explained = -np.sum(cross * (by_covariance @ cross), axis=0)
        by_mean = gamma @ cross
        # α and λ move the source's posterior through the share of each coordinate that is signal.
        through_share = (rho * by_mean * mean + rho**2 * by_explained * explained) @ (1 - signal / variance)
        by_alpha += through_share - np.trace(by_covariance) / alpha
        by_lam -= through_share + rho**2 * by_explained @ explained + np.diag(by_covariance) @ target.singular**2 / lam
        by_rho = by_mean @ mean + 2 * rho * by_explained @ explained

        value += GAMMA_PRIOR * (point[0] - alpha + point[1] - lam) + np.log(_rho_prior(rho))
        by_priors = [GAMMA_PRIOR * (1 - alpha), GAMMA_PRIOR * (1 - lam), -2 * RHO_PRIOR / _rho_prior(rho)]
        return float(value), np.array([by_alpha, by_lam, by_rho]) + by_priors

    def weights(self, alpha: float, lam: float, rho: float) -> np.ndarray:
        target = self._target
        mean, explained = self._source_posterior(alpha, lam)
        factor = linalg.cho_factor(self._covariance(alpha, lam, rho, explained))
        gamma = linalg.cho_solve(factor, target.scores - rho * self._cross @ mean)
        along_source = rho * mean - rho**2 * explained * (gamma @ self._cross)
        return self._source.basis @ along_source + target.basis @ (target.singular * gamma) / lam

    @property
    def _essays(self) -> int:
        return self._source.essays + self._target.essays

    def _source_posterior(self, alpha: float, lam: float) -> tuple[np.ndarray, np.ndarray]:
        """Along the source's basis: the mean of its weights, and how much of their variance 1/λ it explains."""
        singular = self._source.singular
        share = singular**2 / (singular**2 + lam / alpha)
        return share * self._source.scores / singular, share / lam

    def _covariance(self, alpha: float, lam: float, rho: float, explained: np.ndarray) -> np.ndarray:
        """Of the target's scores, given the source's."""
        prior = np.diag(self._target.singular**2 / lam + 1 / alpha)
        return prior - rho**2 * (self._cross * explained) @ self._cross.T

    def _climb(self, start: np.ndarray, rho_bounds: tuple[float, float]) -> np.ndarray:
        def loss(point: np.ndarray) -> tuple[float, np.ndarray]:
            value, gradient = self.penalised_likelihood(point)
            return -value / self._essays, -gradient / self._essays

        bounds = [_LOG_PRECISION_BOUNDS, _LOG_PRECISION_BOUNDS, rho_bounds]
        options = {"ftol": 1e-13, "gtol": 1e-8}
        return optimize.minimize(loss, start, jac=True, method="L-BFGS-B", bounds=bounds, options=options).x

    def _log_density_of_rho(self, alpha: float, lam: float) -> np.ndarray:
        """L_p, up to a constant, on the grid of ρ. One eigendecomposition makes the covariance diagonal for every ρ."""
        mean, explained = self._source_posterior(alpha, lam)
        deviation = np.sqrt(self._target.singular**2 / lam + 1 / alpha)
        cross = self._cross / deviation[:, None]
        overlap, axes = np.linalg.eigh((cross * explained) @ cross.T)
        rho = _RHO_GRID[:, None]
        error = (self._target.scores / deviation) @ axes - rho * (cross @ mean @ axes)
        variance = np.maximum(1 - rho**2 * overlap, 1e-12)
        return np.log(_rho_prior(_RHO_GRID)) - np.sum(error**2 / variance + np.log(variance), axis=1) / 2

    def _interval(self, alpha: float, lam: float, rho: float) -> Estimate:
        """The likeliest values of ρ that hold 80% of the penalised likelihood, at the fitted α and λ."""
        log_density = self._log_density_of_rho(alpha, lam)
        order = np.argsort(-log_density)
        mass = np.cumsum(np.exp(log_density[order] - log_density.max()))
        inside = _RHO_GRID[order[: np.searchsorted(mass, _INTERVAL_MASS * mass[-1]) + 1]]
        return Estimate(rho, min(float(inside.min()), rho), max(float(inside.max()), rho))


def _rho_prior(rho: np.ndarray) -> np.ndarray:
    return 1 + RHO_PRIOR - 2 * RHO_PRIOR * rho
