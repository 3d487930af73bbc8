"""Running one method on one case, with the scorers that the app uses."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

import numpy as np

from aes_desk.analysis.class_analysis import ClassAnalysis
from aes_desk.experiments.baselines import BASELINES
from aes_desk.experiments.choices import HUMAN
from aes_desk.experiments.protocols import Draw
from aes_desk.scoring.agreement.metrics import qwk, snap
from aes_desk.scoring.interface import GradeSet, Options, SourceGrades
from aes_desk.scoring.methods import DEFAULT_METHOD, prepare
from aes_desk.support.errors import ScoringError
from aes_desk.values.results import Estimate

_Predictor = Callable[[np.ndarray], tuple[np.ndarray, Estimate | None]]
"""From the essays whose grades may be used to a score for every essay, and ρ."""


@dataclass(frozen=True)
class Trial:
    size: int | None
    qwk: float
    unrounded_qwk: float
    """Of the predictions before they are put on the scale's levels, which no teacher could hand out."""
    rho: float | None = None


def trials(method: str, draw: Draw, options: Options) -> Iterator[Trial]:
    """One for each split on which the method can be tried at all."""
    target = draw.target
    if method == HUMAN:
        if len(target.raters) == 2 and (agreement := qwk(*target.raters.values())) is not None:
            yield from (
                Trial(size, agreement, agreement) for size in dict.fromkeys(split.size for split in draw.splits)
            )
        return
    if method == "source-only" and draw.source is None:
        return
    predict = _predictor(method, draw, options)
    # A baseline needs graded essays.
    for split in (split for split in draw.splits if split.train.size or method not in BASELINES):
        try:
            predicted, rho = predict(split.train)
        except ScoringError:
            # A sample of equal grades teaches some methods nothing. Leaving it out would flatter them.
            if split.train.size:
                yield Trial(split.size, 0.0, 0.0)
            continue
        truth, scores = target.scores[split.test], predicted[split.test]
        agreement = qwk(truth, snap(scores, target.scale))
        if agreement is not None:
            yield Trial(split.size, agreement, qwk(truth, scores) or 0.0, rho.value if rho else None)


def _predictor(method: str, draw: Draw, options: Options) -> _Predictor:
    target, source = draw.target, draw.source
    if method in BASELINES:
        baseline = BASELINES[method](target, options)

        return lambda train: (baseline(train), None)

    # The default scorer is measured as the app runs it, and the papers' methods as the papers did.
    analysis_of = partial(ClassAnalysis.of if method == DEFAULT_METHOD else ClassAnalysis.whole, cache=options.cache)
    own, *others = (analysis_of(essays.prompt, options.models) for essays in (target, source) if essays)
    scorer = prepare(method, own, others, options)
    earlier = (SourceGrades(source.scale, source.grades()),) if source else ()

    def by_scorer(train: np.ndarray) -> tuple[np.ndarray, Estimate | None]:
        fit = scorer.fit(GradeSet(target.scale, target.grades(train), earlier))
        return fit.predicted, next(iter(fit.rhos), None)

    return by_scorer
