"""The default scorer fitted to one criterion's grades."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from itertools import compress

import numpy as np

from aes_desk.analysis.style import ERRORS
from aes_desk.scoring.criteria import EVIDENCE_GROUP
from aes_desk.scoring.interface import Fit, GradeSet
from aes_desk.scoring.joint.design import BLENDS, COLUMN_GROUPS, LENGTH, PromptRows
from aes_desk.scoring.joint.grid import lay_out
from aes_desk.scoring.joint.kernel import Kernel
from aes_desk.scoring.joint.outliers import outliers
from aes_desk.scoring.joint.posterior import Averaged, Posterior, spectrum_of
from aes_desk.scoring.joint.prior import Hypotheses, expected_strictness
from aes_desk.scoring.joint.rho import estimate_rhos
from aes_desk.scoring.joint.source import SourceFit
from aes_desk.scoring.settings import Settings
from aes_desk.support.messages import Progress, silent
from aes_desk.values.results import Estimate, ScoreParts, UsualCorrelation

LIKENESS_GROUP = "Wording and style like graded essays"
_MOST_STRETCH = 1.62
_PROMPTS_DIFFER, _TEACHERS_SHARE = 0.1, 0.5
"""A source's shortfall beyond the first is partly the teacher's, and so will come again."""


class JointFit(Fit):
    def __init__(
        self,
        kernel: Kernel,
        target: PromptRows,
        source_fits: Sequence[SourceFit | None],
        given: GradeSet,
        settings: Settings,
        evidence: np.ndarray | None = None,
    ) -> None:
        self._kernel, self._target, self._settings = kernel, target, settings
        self._by_source, self._source_fits = source_fits, [source_fit for source_fit in source_fits if source_fit]
        features = kernel.features[kernel.in_class]
        self._trait = given.trait
        self._hypotheses = prior = Hypotheses.of(features, target, self._trait, self._source_fits, settings, evidence)
        self._has_evidence = evidence is not None
        self._class_spread = target.spread_along(prior.likeliest_prior)

        self._given, grades = target.graded(given.grades)
        usual = kernel.features[self._given] @ prior.likeliest_prior / self._class_spread
        self.outliers = outliers(grades, usual, given.scale) & target.has_slips
        self._rows = self._given[~self.outliers]
        strictness = expected_strictness(self._source_fits, self._class_spread, given.scale, settings)
        grid = lay_out(prior.mixtures, prior.chances, target, strictness, given.scale, settings, bool(given.grades))
        own, broad = kernel.between(kernel.in_class, self._rows), kernel.broad_between(kernel.in_class, self._rows)
        self._graded, self._basis = self._rows - kernel.class_start, np.hstack([prior.functions, own, broad])
        spectrum = spectrum_of(grid, own[self._graded], broad[self._graded])
        self._posterior = Posterior(grid, prior.functions[self._graded], spectrum, grades[~self.outliers])
        self._full = self._posterior.full()
        self._scores = self._stretched(self._full, self._basis @ self._full.weights[0])
        self.predicted = self._scores[target.place]
        self.graded, self.ordinary = given.grades.keys(), target.ordinary[target.place]
        self.expected = (prior.functions @ (prior.chances @ prior.mixtures))[target.place]
        """How the essays were expected to stand before any grade of the class's."""

    @cached_property
    def rhos(self) -> Sequence[Estimate | None]:
        estimates = iter(self._rhos[0])
        return [next(estimates) if source_fit else None for source_fit in self._by_source]

    @cached_property
    def rho_is_known(self) -> bool:
        return self._rhos[1]

    @cached_property
    def is_like_overall(self) -> bool:
        """It has no evidence, key points or head for language to set it apart."""
        has_points = any(chance > 0.5 for _, chance in self._target.priors.leads)
        return self._trait.is_of_content and not (self._has_evidence or (has_points and self._trait.aspects))

    @cached_property
    def usual_correlation(self) -> UsualCorrelation:
        """What classes in these circumstances reach, and less if the teacher's earlier grades were hard to foresee."""
        usual = np.tanh(self.circumstances @ self._settings.outlook)
        earlier = [source_fit.agreement for source_fit in self._source_fits if source_fit.soundness > 0.5]
        shortfall = max(usual - _PROMPTS_DIFFER - np.mean(earlier or [1]), 0)
        value = float(usual - _TEACHERS_SHARE * shortfall)
        return UsualCorrelation(value, self._settings.outlook_doubt, self._settings.outlook_correction)

    @property
    def circumstances(self) -> np.ndarray:
        """One; the log of how much the essays vary; how far marking is for language; whether it is of one trait; and
        how far it follows key points."""
        by_hypothesis = self._posterior.chances.sum(axis=(0, 2, 3))[:-1] + 1e-12
        language = np.average(BLENDS, weights=by_hypothesis @ self._hypotheses.blend_shares)
        led = self._target.priors.lead_share * max((chance for _, chance in self._target.priors.leads), default=0)
        return np.array([1, np.log(min(self._class_spread, 1)), language, self._trait.head is not None, led])

    def held_out(self, progress: Progress = silent) -> np.ndarray:
        scores = self._scores[self._given - self._kernel.class_start]  # An outlier was never seen.
        fits = self._posterior.leave_one_out()
        scores[~self.outliers] = self._stretched(fits, (fits.weights * self._basis[self._graded]).sum(axis=1))
        return scores

    def without(self, essay: int | None) -> np.ndarray:
        """The whole class's scores from the fit that never saw this essay's grade."""
        return self._without_each.get(essay, self.predicted) if essay in self.graded else self.predicted

    def score_parts(self) -> list[ScoreParts]:
        target, features = self._target, self._kernel.features[self._kernel.in_class][self._target.place]
        level, spread = self._scores[target.ordinary].mean(), self._scores[target.ordinary].std()
        reading, length = (features @ way / target.spread_along(way) for way in (target.priors.language, LENGTH))
        return [ScoreParts(*pair) for pair in (level + spread * np.column_stack([reading, length])).tolist()]

    def contributions(self, essay: int) -> Mapping[str, float]:
        kernel, row = self._kernel, self._target.place[essay]
        functions = np.vstack([self._hypotheses.priors, *(source_fit.weights for source_fit in self._source_fits)])
        ends = [len(functions), len(functions) + self._has_evidence]
        on_functions, on_evidence, duals = np.split(self._full.weights[0], ends)
        weights = on_functions @ functions + kernel.column_weights(self._rows, *np.split(duals, 2))
        # Where errors go with higher grades, they are a likeness to those essays and no merit.
        weights[np.isin(list(COLUMN_GROUPS), ERRORS) & (weights > 0)] = 0
        features = kernel.features[kernel.in_class]
        features, weights = features - features.mean(axis=0), weights * self._stretch(self._full)[0]
        # Answers that make the same points are also alike in wording. So much of the likeness is owed to the points.
        for lead, chance in self._target.priors.leads:
            weights += chance * lead * np.linalg.lstsq(features @ lead[:, None], self._scores - features @ weights)[0]
        by_column = features[row] * weights
        parts: dict[str, float] = {}
        for group, part, is_used in zip(
            COLUMN_GROUPS.values(), by_column.tolist(), np.ptp(features, axis=0), strict=True
        ):
            if is_used:
                parts[group] = parts.get(group, 0.0) + part
        for weight in on_evidence * self._stretch(self._full):
            evidence = self._hypotheses.functions[:, -1]
            parts[EVIDENCE_GROUP] = float(weight * (evidence[row] - evidence.mean()))
        return parts | {LIKENESS_GROUP: float(self._scores[row] - self._scores.mean() - sum(parts.values()))}

    @cached_property
    def _without_each(self) -> dict[int | None, np.ndarray]:
        fits = self._posterior.leave_one_out()
        scores = self._stretched(fits, self._basis @ fits.weights.T)[self._target.place]
        return dict(zip(compress(self.graded, ~self.outliers), scores.T, strict=True))

    @cached_property
    def _rhos(self) -> tuple[Sequence[Estimate], bool]:
        if not self._source_fits:
            return [], False
        functions, ordinary = self._hypotheses.functions, self._target.ordinary
        return estimate_rhos(self._kernel, self._posterior, functions, self._source_fits, ordinary, self._rows)

    def _stretched(self, fits: Averaged, latent: np.ndarray) -> np.ndarray:
        centre = fits.weights @ self._basis[self._target.ordinary].mean(axis=0)
        return fits.level + centre + self._stretch(fits) * (latent - centre)

    def _stretch(self, fits: Averaged) -> np.ndarray:
        """A posterior mean is shrunk toward the middle. Give it back the spread that the teacher's grades have."""
        variance = (fits.weights @ self._basis[self._target.ordinary].T).var(axis=1)
        wanted = np.sqrt(1 + fits.error_variance / np.maximum(variance, 1e-12))
        return np.maximum(self._settings.stretch * np.minimum(wanted, _MOST_STRETCH), 1)
