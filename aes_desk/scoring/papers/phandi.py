"""The six methods of Phandi, Chai and Ng (2015): ridge regression on EASE's features, adapted from source to class."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from aes_desk.analysis.class_analysis import ClassAnalysis
from aes_desk.scoring.interface import GradeSet, Options
from aes_desk.scoring.papers.ease import GROUPS, WORDING, Domain, design_matrix, ease_features
from aes_desk.scoring.papers.refitting import ADD_A_SOURCE, Graded, LastResult, Model, RefittingFit
from aes_desk.scoring.papers.ridge import CorrelatedRidge, Spectrum, fit_single
from aes_desk.support.errors import ScoringError
from aes_desk.support.messages import Progress, silent


@dataclass(frozen=True)
class Adaptation:
    """What a method learns from, and how."""

    source_teaches: bool = True
    class_teaches: bool = True
    needs_class_grades: bool = False
    fixed_rho: float | None = None


class PhandiScorer:
    def __init__(
        self,
        adaptation: Adaptation,
        target: ClassAnalysis,
        sources: Sequence[ClassAnalysis],
        options: Options,
        progress: Progress,
    ) -> None:
        self._adaptation = adaptation
        self._texts, self._sources = target.texts, sources if adaptation.source_teaches else ()
        self._features = ease_features([target, *self._sources], progress)
        self._source: LastResult[Domain] = LastResult()
        self._source_alone: LastResult[Model] = LastResult()

    def fit(self, grade_set: GradeSet, progress: Progress = silent) -> RefittingFit:
        progress("Learning from the grades", 0, 1)
        graded = Graded.of(grade_set.grades, grade_set.scale, self._texts)
        earlier = Graded.pooled(grade_set, self._sources, len(self._texts))
        if not self._adaptation.class_teaches and not earlier:
            raise ScoringError(
                "Source only learns from an earlier prompt's graded essays, and there are none. "
                "Add them, or choose another method."
            )
        if self._adaptation.needs_class_grades:
            graded.require_variety()
        elif not earlier:
            graded.require_variety(ADD_A_SOURCE)
        return RefittingFit(partial(self._train, earlier), graded, grade_set)

    def _train(self, earlier: Graded, graded: Graded) -> Model:
        if not earlier:
            return self._regress([self._domain(graded)])
        source = self._source.get(earlier.key, lambda: self._domain(earlier))
        if not graded or not self._adaptation.class_teaches:
            return self._source_alone.get(earlier.key, lambda: self._regress([source]))
        return self._regress([source, self._domain(graded)])

    def _domain(self, graded: Graded) -> Domain:
        return Domain.select(self._features, graded.essays, 2 * graded.grades - 1)

    def _regress(self, domains: list[Domain]) -> Model:
        design = design_matrix(self._features, domains)
        spectra = [Spectrum.of(design[domain.essays].toarray(), domain.grades) for domain in domains]
        fixed = self._adaptation.fixed_rho
        fit = CorrelatedRidge(*spectra).fit(fixed) if len(spectra) == 2 else fit_single(spectra[0])
        essays = design[: len(self._texts)]
        groups = np.array([*GROUPS, *[WORDING] * (design.shape[1] - len(GROUPS))])
        # The paper's scores run from −1 to 1, and a `Model`'s from 0 to 1. The bias adds the same to every essay.
        parts = {group: essays @ np.where(groups == group, fit.weights, 0) / 2 for group in (*GROUPS, WORDING)}
        return Model(parts, 0.5, fit.rho if len(spectra) == 2 else None)


ml_rho = partial(PhandiScorer, Adaptation())
source_only = partial(PhandiScorer, Adaptation(class_teaches=False))
target_only = partial(PhandiScorer, Adaptation(source_teaches=False, needs_class_grades=True))
shared_hyper = partial(PhandiScorer, Adaptation(needs_class_grades=True, fixed_rho=0.0))
easy_adapt = partial(PhandiScorer, Adaptation(fixed_rho=0.5))
concat = partial(PhandiScorer, Adaptation(fixed_rho=1.0))
