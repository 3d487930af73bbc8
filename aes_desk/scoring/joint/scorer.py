"""The default scorer, prepared for one class and its sources."""

from collections.abc import Sequence
from itertools import accumulate, pairwise

import numpy as np

from aes_desk.features.analysis import ClassFeatures
from aes_desk.features.heads import Heads, shipped_heads
from aes_desk.features.store import Store
from aes_desk.scoring.interface import GradeSet, Options
from aes_desk.scoring.joint.criteria import trait_of
from aes_desk.scoring.joint.design import Ways, columns
from aes_desk.scoring.joint.fit import JointFit
from aes_desk.scoring.joint.kernel import Kernel, centre_within_prompts
from aes_desk.scoring.joint.prompt_rows import PromptRows
from aes_desk.scoring.joint.settings import Settings, shipped_settings
from aes_desk.scoring.joint.source import SourceModel
from aes_desk.support.errors import ScoringError
from aes_desk.support.progress import Progress, silent
from aes_desk.values.essays import Prompt


def prepare_joint(target: Prompt, sources: Sequence[Prompt], options: Options, progress: Progress) -> "JointScorer":
    if not target.texts:
        raise ScoringError("The class has no essays to score. Import some first.")
    features = ClassFeatures.of(target, sources, options.use_encoder, Store(options.cache), progress)
    heads = options.heads or shipped_heads(options.use_encoder)
    return JointScorer(features, heads, shipped_settings(options.use_encoder))


class JointScorer:
    def __init__(self, analysed: ClassFeatures, heads: Heads, settings: Settings) -> None:
        prompts = [*filter(None, analysed.sources), analysed.target]
        slices = [slice(*ends) for ends in pairwise(accumulate((len(each.texts) for each in prompts), initial=0))]
        ordinary = np.concatenate([prompt.ordinary for prompt in prompts])
        features, centres, readings = zip(*(columns(prompt, heads) for prompt in prompts), strict=True)

        likeness = centre_within_prompts(analysed.strings.copy(), slices, ordinary)
        likeness *= settings.strings + (0 if analysed.target.own.has_reading else settings.reading)
        if analysed.target.own.has_reading:
            vectors = np.vstack(readings, dtype=np.float32) / np.float32(readings[0].shape[1] ** 0.5)
            by_reading = centre_within_prompts(vectors @ vectors[: likeness.shape[1]].T, slices, ordinary)
            likeness += np.float32(settings.reading) * by_reading
        ways = [Ways(heads, settings, prompt.has_passage) for prompt in prompts]
        kernel = Kernel(np.vstack(features), ways[-1].weight_covariance(), likeness, slices[-1].start)

        def placed(index: int) -> PromptRows:
            prompt, rows = prompts[index], slices[index]
            own = rows.start + np.flatnonzero(prompt.ordinary)
            covariance, variance = np.cov(kernel.features[own], rowvar=False, bias=True), kernel.mean_variance(own)
            return PromptRows(rows, prompt.place, prompt.ordinary, centres[index], covariance, variance, ways[index])

        self._kernel, self._target, self._settings = kernel, placed(-1), settings
        self._sources = [
            SourceModel(kernel, placed(prompts.index(source)), self._target, settings) if source else None
            for source in analysed.sources
        ]

    def fit(self, grade_set: GradeSet, progress: Progress = silent) -> JointFit:
        lessons = []
        for done, (source, given) in enumerate(zip(self._sources, grade_set.sources, strict=False)):
            progress("Learning from earlier grades", done, len(self._sources))
            lessons.append(source.lesson(given, trait_of(grade_set.criterion)) if source else None)
        return JointFit(self._kernel, self._target, lessons, grade_set, self._settings)
