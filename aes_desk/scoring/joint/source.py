"""What an earlier prompt's grades teach. It is learned once, so that a new grade in the class is a small solve."""

from dataclasses import dataclass

import numpy as np

from aes_desk.scoring.criteria import Trait
from aes_desk.scoring.interface import SourceGrades
from aes_desk.scoring.joint.design import PromptRows
from aes_desk.scoring.joint.grid import Strictness, lay_out, typical_spread, unit_mixtures
from aes_desk.scoring.joint.kernel import Kernel
from aes_desk.scoring.joint.outliers import outliers
from aes_desk.scoring.joint.posterior import Posterior, Spectrum, spectrum_of
from aes_desk.scoring.settings import Settings
from aes_desk.values.scales import Scale

_FEWEST_GRADES = 3
_REVERSED_CHANCE = 0.03
_REMEMBERED_FITS = 32


@dataclass(frozen=True, eq=False)
class SourceFit:
    """The source's way of marking, in the class: `mean` = columns @ `weights` + a term for likeness to `rows`."""

    rows: np.ndarray
    weights: np.ndarray
    mean: np.ndarray
    weight_doubt: np.ndarray
    """The posterior covariance of `weights`, at the likeliest noise."""
    blend_evidence: np.ndarray
    """The likelihood of each usual way of marking, up to a factor."""
    soundness: float
    """The chance that its grades rise with some usual way, and are neither haphazard nor reversed."""
    scale: Scale
    level: float
    spread: float
    agreement: float
    """The correlation of its grades with its likeliest way, by which the next two are measured."""
    class_ahead: float
    """How far the class's mean lies above that of the source's graded essays, on the fixed scale."""
    measure_spread: float


class SourceModel:
    def __init__(self, kernel: Kernel, source: PromptRows, target: PromptRows, settings: Settings) -> None:
        self._kernel, self._source, self._target, self._settings = kernel, source, target, settings
        self._source_fits: dict[tuple, SourceFit | None] = {}
        self._spectrum: tuple[bytes, Spectrum] | None = None

    def source_fit(self, given: SourceGrades, trait: Trait) -> SourceFit | None:
        """None if the grades are too few or all alike."""
        rows, grades = self._source.graded(given.grades)
        order = np.argsort(rows)
        key = (rows[order].tobytes(), grades[order].tobytes(), given.scale, trait)
        if key not in self._source_fits:
            self._source_fits = dict(list(self._source_fits.items())[-_REMEMBERED_FITS:])
            self._source_fits[key] = self._learn(rows[order], grades[order], given.scale, trait)
        return self._source_fits[key]

    def _learn(self, rows: np.ndarray, grades: np.ndarray, scale: Scale, trait: Trait) -> SourceFit | None:
        kernel, source, target = self._kernel, self._source, self._target
        priors, prior = source.priors.for_trait(trait), np.array(trait.blend_prior)
        units = unit_mixtures(priors, source.covariance)
        kept = ~(outliers(grades, kernel.features[rows] @ (prior @ units), scale) & source.has_slips)
        rows, grades = rows[kept], grades[kept]
        if grades.size < _FEWEST_GRADES or np.ptp(grades) == 0:
            return None
        chances = np.append(prior, _REVERSED_CHANCE * prior)
        unknown = Strictness(float(grades.mean()), None, [(1, typical_spread(scale), 0.5)])
        grid = lay_out(np.vstack([units, -units]), chances, source, unknown, scale, self._settings)
        if self._spectrum is None or self._spectrum[0] != rows.tobytes():  # Criteria mostly share their rows.
            self._spectrum = (
                rows.tobytes(),
                spectrum_of(grid, kernel.between(rows, rows), kernel.broad_between(rows, rows)),
            )
        posterior = Posterior(grid, kernel.features[rows], self._spectrum[1], grades)
        on_columns, dual, broad_dual = np.split(
            posterior.full().weights[0] / grades.std(), [-2 * rows.size, -rows.size]
        )
        weights = on_columns + kernel.column_weights(rows, dual, broad_dual)
        by_blend = posterior.chances.sum(axis=(0, 2, 3))[: len(priors)] + 1e-12
        prior_weights = by_blend / by_blend.sum() @ priors
        measures = kernel.features[rows] @ prior_weights
        return SourceFit(
            rows,
            weights,
            kernel.features[kernel.in_class] @ weights + kernel.likeness_between(kernel.in_class, rows) @ dual,
            weight_doubt=self._weight_doubt(posterior, rows),
            blend_evidence=by_blend / prior,
            soundness=float(by_blend.sum()),
            scale=scale,
            level=float(grades.mean()),
            spread=float(grades.std(ddof=1)),
            agreement=float(np.cov(measures, grades, bias=True)[0, 1] / max(measures.std() * grades.std(), 1e-9)),
            class_ahead=float((target.centre - source.centre) @ prior_weights - measures.mean()),
            measure_spread=max(float(measures.std(ddof=1)), 0.1),
        )

    def _weight_doubt(self, posterior: Posterior, rows: np.ndarray) -> np.ndarray:
        prior, width = self._kernel.weight_covariance, self._kernel.features.shape[1]
        v, n = np.unravel_index(posterior.chances.sum(axis=(1, 3)).argmax(), posterior.chances.shape[::2])
        prior = prior + posterior.grid.breadth[v] * np.eye(width) / width
        seen = prior @ self._kernel.features[rows].T
        return prior - posterior.solve(np.full(width, v), np.full(width, n), seen) @ seen.T
