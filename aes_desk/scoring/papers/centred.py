"""Cozma's kernels with steps of our own: each prompt is centred, and scores are stretched to the grades' spread.

With the paper's C and ν, ν-SVR on these kernels passes through every training score. That fit is solved for directly
here, which is quicker, and gives each graded essay a score from the other grades in closed form.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np
from scipy.linalg import cho_factor, cho_solve, inv

from aes_desk.analysis.class_analysis import ClassAnalysis
from aes_desk.scoring.interface import GradeSet, Options
from aes_desk.scoring.papers.cozma import BOSWE, HISK, all_texts, fit_to, hisk_kernel, histograms
from aes_desk.scoring.papers.refitting import Graded, LastResult, Model, RefittingFit
from aes_desk.support.messages import Progress, silent
from aes_desk.text.tokens import fold

# `benchmarks/centring.py` chooses these constants, and the form of BOSWE's kernel, on corpora other than ASAP.
BOSWE_WEIGHT = 0.06
LENGTH_POWER = 0.5
"""At 0 HISK is normalised by each essay's length, as in the paper. At 0.5 it is by the length usual for its prompt."""
LEVEL_GRADES, SPREAD_GRADES = 1, 3
"""How many of the class's grades the source's level and spread count as."""
LENGTH_REACH = 0.85
"""The gap in log length at which length says most of a class's level. Far beyond it, the task is of another kind."""
OTHER_SCALE_WEIGHT = 0.5
"""How much of a source's level, measured from the middle of the scale, carries over to a different scale."""
# Lets two copies of an essay have different grades, as C does in ν-SVR.
_RIDGE = 1e-3

BosweKernel = Callable[[np.ndarray, np.ndarray], np.ndarray]
"""From BOSWE's histograms, and each essay's prompt, to a centred kernel."""


def centred(rows: np.ndarray, prompts: np.ndarray) -> np.ndarray:
    """Each row less the mean of its prompt's rows. A kernel is centred by doing this to it, then to its transpose."""
    result = np.empty(rows.shape)
    for prompt in np.unique(prompts):
        own = rows[prompts == prompt]
        result[prompts == prompt] = own - own.mean(axis=0)
    return result


def boswe_rows(counts: np.ndarray, prompts: np.ndarray, weight: float = BOSWE_WEIGHT) -> np.ndarray:
    """The rows of the linear kernel on saturated counts, as features. That keeps the few ways essays differ most."""
    features = centred(counts / (counts + 1), prompts)
    kernel = features @ (features.T @ features) @ features.T
    return kernel * (weight / max(kernel.diagonal().mean(), 1e-9))


@dataclass(frozen=True)
class _Source:
    """What the earlier prompts' grades give, whatever the class's are."""

    essays: np.ndarray
    factor: tuple[np.ndarray, bool]
    weights: np.ndarray
    variance: float


class CentredScorer:
    def __init__(
        self,
        boswe: BosweKernel | None,
        target: ClassAnalysis,
        sources: Sequence[ClassAnalysis],
        options: Options,
        progress: Progress,
    ) -> None:
        self._target, self._sources, self._class = target, sources, slice(len(target.texts))
        texts = all_texts("HISK+BOSWE" if boswe else "HISK", target, sources)
        self._prompts = np.repeat(np.arange(1 + len(sources)), [len(prompt.texts) for prompt in (target, *sources)])
        self._kernels = {BOSWE: boswe(histograms(texts, options.vectors, progress), self._prompts)} if boswe else {}
        self._log_lengths = np.log1p([len(fold(text)) for text in texts])
        sizes = np.exp(LENGTH_POWER * centred(self._log_lengths, self._prompts))
        kernel = hisk_kernel(texts, progress) * np.outer(sizes, sizes)
        self._kernels[HISK] = centred(centred(kernel, self._prompts).T, self._prompts)
        self._source: LastResult[_Source] = LastResult()

    def fit(self, grade_set: GradeSet, progress: Progress = silent) -> RefittingFit:
        carried = [1 if source.scale == grade_set.scale else OTHER_SCALE_WEIGHT for source in grade_set.sources]
        return fit_to(grade_set, partial(self._train, carried), self._target, self._sources, progress)

    def _gram(self, rows: np.ndarray, columns: np.ndarray) -> np.ndarray:
        """With a constant for each prompt, as its graded essays' mean need not be the mean of them all."""
        constant = self._prompts[rows, None] == self._prompts[columns]
        kernels = (kernel[np.ix_(rows, columns)] for kernel in self._kernels.values())
        return sum(kernels, constant + _RIDGE * (rows[:, None] == columns))

    def _learn_source(self, earlier: Graded) -> _Source:
        essays, grades = earlier.essays, centred(earlier.grades, self._prompts[earlier.essays])
        factor = cho_factor(self._gram(essays, essays))
        return _Source(essays, factor, cho_solve(factor, grades), grades.var() if earlier else 0)

    def _expected_level(self, carried: Sequence[float], earlier: Graded) -> float:
        """The class's mean score before it has grades, which centring hides: each source's, moved by length.

        Likeness to the source would not serve, since a class on another topic looks like the source's weak essays.
        """
        prompts, lengths = self._prompts[earlier.essays], self._log_lengths[earlier.essays]
        deviations = centred(lengths, prompts)
        # The 1 keeps the slope small where the source's essays are few or of one length.
        slope = deviations @ earlier.grades / (deviations @ deviations + 1)
        level = 0.5
        for prompt in np.unique(prompts):
            own = prompts == prompt
            gap = np.median(self._log_lengths[self._class]) - np.median(lengths[own])
            moved = earlier.grades[own].mean() + slope * gap * np.exp(-((gap / LENGTH_REACH) ** 2) / 2)
            level += own.mean() * carried[prompt - 1] * (moved - 0.5)
        return level

    def _train(self, carried: Sequence[float], earlier: Graded, graded: Graded) -> Model:
        source = self._source.get(earlier.key, lambda: self._learn_source(earlier))
        deviations = centred(graded.grades, self._prompts[graded.essays])
        parts = self._regress(source, graded.essays, deviations)
        parts = {group: part - part.mean() for group, part in parts.items()}
        scores = np.sum(list(parts.values()), axis=0)
        for_level, for_spread = (LEVEL_GRADES, SPREAD_GRADES) if earlier else (0, 0)
        # The graded essays may be stronger or weaker than the rest, and their scores show some of that.
        total = np.sum(graded.grades - scores[graded.essays]) + for_level * self._expected_level(carried, earlier)
        squares = deviations @ deviations + for_spread * source.variance
        variance = squares / max(max(len(graded) - 1, 0) + for_spread, 1)
        # As if one more essay stood at the full spread, so that a few that are alike are not pulled far apart.
        stretch = np.sqrt(variance * len(scores) / (scores @ scores + variance or 1))
        return Model({group: stretch * part for group, part in parts.items()}, float(total / (len(graded) + for_level)))

    def _regress(self, source: _Source, essays: np.ndarray, grades: np.ndarray) -> dict[str, np.ndarray]:
        """Each kernel's part of the class's scores. A graded essay's is from the fit without its own grade.

        The inverse is taken by blocks, and leaving one out is Rasmussen and Williams's (2006) equation 5.12.
        """
        between = self._gram(source.essays, essays)
        through = cho_solve(source.factor, between, check_finite=False)
        inverse = inv(self._gram(essays, essays) - between.T @ through)
        own = inverse @ (grades - between.T @ source.weights)
        weights, columns = np.zeros(len(self._prompts)), np.zeros((len(self._prompts), len(essays)))
        weights[source.essays], weights[essays] = source.weights - through @ own, own
        columns[source.essays], columns[essays] = -through @ inverse, inverse
        parts = {group: kernel[self._class] @ weights for group, kernel in self._kernels.items()}
        for group, kernel in self._kernels.items():
            parts[group][essays] -= np.einsum("ij,ji->i", kernel[essays], columns) * own / inverse.diagonal()
        return parts


hisk = partial(CentredScorer, None)
hisk_and_boswe = partial(CentredScorer, boswe_rows)
