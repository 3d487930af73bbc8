"""The default scorer, prepared for one class and its sources."""

from collections.abc import Sequence
from dataclasses import replace
from functools import reduce
from operator import iadd

import numpy as np

from aes_desk.analysis.class_analysis import ClassAnalysis
from aes_desk.scoring.evidence.key_points import for_content
from aes_desk.scoring.heads import shipped_heads
from aes_desk.scoring.interface import GradeSet, Options
from aes_desk.scoring.joint.design import Design, PriorWeights, PromptRows
from aes_desk.scoring.joint.fit import JointFit
from aes_desk.scoring.joint.kernel import Kernel
from aes_desk.scoring.joint.source import SourceModel
from aes_desk.scoring.joint.together import CriterionFit, mean_grades
from aes_desk.scoring.settings import Settings, shipped_settings
from aes_desk.support.errors import ScoringError
from aes_desk.support.messages import Progress, silent


def prepare_joint(
    target: ClassAnalysis, sources: Sequence[ClassAnalysis], options: Options, progress: Progress
) -> "JointScorer":
    if not target.essays:
        raise ScoringError("The class has no essays to score. Import some first.")
    design = Design(target, sources, options.heads or shipped_heads(target.models, target.language), progress)
    return JointScorer(design, shipped_settings(target.models, target.is_short, target.language))


class JointScorer:
    def __init__(self, design: Design, settings: Settings) -> None:
        samples, slices = design.samples, design.slices
        settings = for_content(settings, samples[-1])
        parts = (
            np.float32(kind.kernel_variance(settings, samples[-1])) * each for kind, each in design.kernels.items()
        )
        priors = [PriorWeights(sample, settings) for sample in samples]
        kernel = Kernel(
            np.vstack(design.columns), priors[-1].weight_covariance(), reduce(iadd, parts), slices[-1].start
        )

        def placed(index: int) -> PromptRows:
            sample, rows, centre = samples[index], slices[index], design.centres[index]
            own = rows.start + np.flatnonzero(sample.ordinary)
            covariance, variance = np.cov(kernel.features[own], rowvar=False, bias=True), kernel.mean_variance(own)
            has_slips = not (sample.analysis.is_brief or (sample.analysis.is_short and sample.analysis.task.key_points))
            return PromptRows(
                rows, sample.place, sample.ordinary, centre, covariance, variance, priors[index], has_slips
            )

        self._kernel, self._target, self._settings = kernel, placed(-1), settings
        self._evidence = design.evidence
        self._latest: list[tuple[GradeSet, JointFit]] = []
        self._common: JointFit | None = None
        """The fits of the last rubric, which each of its criteria needs."""
        self._sources = [
            SourceModel(kernel, placed(samples.index(source)), self._target, settings) if source else None
            for source in design.sources
        ]

    def fit(self, grade_set: GradeSet, progress: Progress = silent) -> JointFit | CriterionFit:
        if not grade_set.others:
            return self._alone(grade_set, progress)
        rubric = (replace(grade_set, others=()), *grade_set.others)
        known = {at: fit for at, each in enumerate(rubric) for given, fit in self._latest if given == each}
        fits = [known.get(at) or self._alone(each, progress) for at, each in enumerate(rubric)]
        if self._common is None or not len(known) == len(rubric) == len(self._latest):
            expected = np.empty(len(self._target.place))
            expected[self._target.place] = np.mean([fit.expected for fit in fits], axis=0)
            self._common = self._alone(mean_grades(rubric), progress, expected)
        self._latest = list(zip(rubric, fits, strict=True))
        return CriterionFit(fits, self._common, self._settings.own_grades)

    def _alone(self, grade_set: GradeSet, progress: Progress, expected: np.ndarray | None = None) -> JointFit:
        """The mean grades have for their evidence what is `expected` of the criteria."""
        source_fits = []
        for done, (source, given) in enumerate(zip(self._sources, grade_set.sources, strict=False)):
            progress("Learning from earlier grades", done, len(self._sources))
            source_fits.append(source.source_fit(given, grade_set.trait) if source else None)
        evidence = self._evidence.of(grade_set.trait.aspects, progress) if expected is None else expected
        return JointFit(self._kernel, self._target, source_fits, grade_set, self._settings, evidence)
