"""The default scorer, prepared for one class and source."""

from collections.abc import Sequence

import numpy as np

from aes_desk.features.analysis import FEATURE_NAMES, Writing, prompt_features, string_similarities
from aes_desk.features.store import Store
from aes_desk.scoring.interface import GradeSet, Options
from aes_desk.scoring.joint.conditioning import SourceModel
from aes_desk.scoring.joint.fit import JointFit, mean_functions
from aes_desk.scoring.joint.kernel import Kernel, centre_within_prompts, radial_similarities
from aes_desk.scoring.joint.prior import SourceSummary, prior_grid, typical_spread
from aes_desk.scoring.joint.settings import Settings
from aes_desk.scoring.joint.starter import CONTENT, LENGTH, shipped_starter
from aes_desk.support.errors import ScoringError
from aes_desk.support.progress import Progress, silent
from aes_desk.values.essays import Prompt

EXACT_ESSAYS = 2000
"""Past this many, a source is sampled and a class is compared with `LARGE_CLASS_ANCHORS` of its essays."""
LARGE_CLASS_ANCHORS = 500

_USUAL_LEVEL = 0.55
_FEWEST_SOURCE_GRADES = 3


class JointScorer:
    def __init__(
        self,
        target: Prompt,
        sources: Sequence[Prompt],
        options: Options,
        progress: Progress = silent,
        settings: Settings | None = None,
    ) -> None:
        if not target.texts:
            raise ScoringError("The class has no essays to score. Import some first.")
        self._settings = settings = settings or Settings()
        source = sources[0] if sources else None
        store = Store(options.cache)
        essays, self._place = _in_fixed_order(target.texts)
        features = prompt_features(essays, target, store, "class", progress)
        anchors = len(essays) if len(essays) <= EXACT_ESSAYS else LARGE_CLASS_ANCHORS
        earlier, self._source_place = _in_fixed_order(source.texts if source else ())
        earlier = earlier[:EXACT_ESSAYS]
        if source and earlier:
            features = np.vstack([prompt_features(earlier, source, store, "source", progress), features])
        anchors += len(earlier)

        likeness = centre_within_prompts(string_similarities(earlier + essays, anchors, store, progress), len(earlier))
        likeness *= settings.strings
        likeness += settings.radial * centre_within_prompts(radial_similarities(features, anchors), len(earlier))

        starter = options.starter or shipped_starter()
        content = settings.content_in_starter + (settings.passage_in_starter if target.passage.strip() else 0)
        holistic = (1 - settings.length_in_starter) * starter.holistic + settings.length_in_starter * LENGTH
        holistic = (holistic + content * CONTENT) / (1 + 0.8 * content)
        bend = radial_similarities(features @ holistic[:, None] / 1.5, anchors)
        likeness += settings.curve * centre_within_prompts(bend, len(earlier))
        self._starters = np.column_stack([holistic, starter.language])
        directions = np.column_stack([LENGTH, starter.language, 2 * (CONTENT - 0.8 * LENGTH)])
        weight_covariance = directions * [settings.length, settings.language, settings.content] @ directions.T
        weight_covariance += settings.linear * np.eye(len(FEATURE_NAMES)) / len(FEATURE_NAMES)
        self._kernel = Kernel(features, weight_covariance, likeness, len(earlier))
        self._source_model = SourceModel(self._kernel, np.column_stack([self._starters, LENGTH]))

    def fit(self, grade_set: GradeSet, progress: Progress = silent) -> JointFit:
        kernel, settings = self._kernel, self._settings
        source, summary, level = None, None, _USUAL_LEVEL
        rows, grades = self._source_grades(grade_set)
        if grades.size >= _FEWEST_SOURCE_GRADES and np.ptp(grades) > 0:
            earlier, source = grade_set.sources[0].scale, self._source_model.condition(rows, grades)
            level = (grades.mean() - earlier.low) / (earlier.high - earlier.low)
            summary = SourceSummary(source.factor.explained_variance, grades.std() / typical_spread(earlier))
        means = mean_functions(kernel, self._starters, source)
        grid = prior_grid(
            means, kernel.class_variance, grade_set.scale, summary, settings.starter, settings.spread_prior
        )
        usual_level = grade_set.scale.low + level * (grade_set.scale.high - grade_set.scale.low)
        return JointFit(
            kernel, self._starters, source, grid, self._place, grade_set.grades, usual_level, settings.stretch
        )

    def _source_grades(self, grade_set: GradeSet) -> tuple[np.ndarray, np.ndarray]:
        """The kernel's rows that have a source grade, rising, and those grades."""
        if not (self._kernel.source_count and grade_set.sources):
            return np.zeros(0, dtype=int), np.zeros(0)
        grades = np.full(self._source_place.size, np.nan)
        grades[self._source_place[list(grade_set.sources[0].grades)]] = list(grade_set.sources[0].grades.values())
        rows = np.flatnonzero(~np.isnan(grades[: self._kernel.source_count]))
        return rows, grades[rows]


def _in_fixed_order(texts: Sequence[str]) -> tuple[list[Writing], np.ndarray]:
    """The essays by fingerprint, which is random yet blind to the order of rows, and each one's place there."""
    essays = [Writing(text) for text in texts]
    order = sorted(range(len(essays)), key=lambda essay: essays[essay].key)
    return [essays[essay] for essay in order], np.argsort(np.array(order, dtype=int))
