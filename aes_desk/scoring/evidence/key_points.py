"""What an answer says: the teacher's key points that it makes, and its likeness in meaning to the graded answers."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import ClassVar

import numpy as np
from scipy.special import expit

from aes_desk.analysis.class_analysis import ClassAnalysis
from aes_desk.analysis.point_features import Answer
from aes_desk.models.catalogue import MINILM
from aes_desk.scoring.evidence.kind import Evidence, Sample
from aes_desk.scoring.interface import Fit, GradeSet
from aes_desk.scoring.settings import Settings
from aes_desk.support.errors import ScoringError
from aes_desk.support.messages import Progress, silent

POINTS_GROUP = "Key points made"

_RELEVANT, _RELEVANCE_DOUBT = 0.3, 0.015


class KeyPoints(Evidence):
    columns: ClassVar[Mapping[str, str]] = {"key points": POINTS_GROUP}
    has_own_weights = False

    def values(self, sample: Sample, progress: Progress) -> np.ndarray:
        marks = [point.marks for point in sample.analysis.task.key_points]
        return sample.standardised(_chances(sample) @ marks)[:, None]

    def chance_of_leading(self, sample: Sample, settings: Settings) -> float:
        return relevance(sample)

    def kernel(self, samples: Sequence[Sample], anchors: int, progress: Progress) -> np.ndarray | None:
        """So that the grades can weigh each point for itself."""
        chances = _chances(samples[-1])
        return _in_class_only(chances @ chances.T, samples, anchors) if chances.size else None

    def kernel_variance(self, settings: Settings, target: Sample) -> float:
        return settings.points * relevance(target)


class Meaning(Evidence):
    """Short answers, and essays on key points, get the same grade if they say the same thing."""

    def kernel(self, samples: Sequence[Sample], anchors: int, progress: Progress) -> np.ndarray | None:
        analysis = samples[-1].analysis
        if not ((analysis.is_short or analysis.task.key_points) and MINILM in analysis.models):
            return None
        vectors = np.array(np.broadcast_arrays(*(Answer.of(essay).vector for essay in analysis.essays)))
        distances = np.maximum(1 - vectors @ vectors.T, 0)
        return _in_class_only(np.exp(-distances / max(np.median(distances), 1e-3)), samples, anchors)

    def kernel_variance(self, settings: Settings, target: Sample) -> float:
        return settings.meaning * _content_share(target)


def for_content(settings: Settings, target: Sample) -> Settings:
    """Answers that are all written alike may still say very different things, and get very different grades."""
    foreseen = np.interp(relevance(target), (0, 1), (settings.heads_alone, 1))
    slope = settings.spread_slope * (1 - _content_share(target))
    return replace(settings, spread_slope=slope, mean_spread=float(settings.mean_spread * foreseen))


def _content_share(sample: Sample) -> float:
    """From 0 to 1, how sure it is that the grades go to what is said."""
    return sample.analysis.is_short or relevance(sample)


def relevance(sample: Sample) -> float:
    """From 0 to 1. Points that no answer comes near are not what this class was asked."""
    nearest = np.quantile(_chances(sample), 0.9, axis=0)
    return float(expit(((nearest.max() + nearest.mean()) / 2 - _RELEVANT) / _RELEVANCE_DOUBT)) if nearest.size else 0.0


def _chances(sample: Sample) -> np.ndarray:
    """A row for each essay. A source's points are not looked for."""
    count = len(sample.analysis.task.key_points)
    return np.array([[each.chance for each in essay.points] or [0.0] * count for essay in sample.analysis.essays])


def _in_class_only(table: np.ndarray, samples: Sequence[Sample], anchors: int) -> np.ndarray:
    earlier = sum(map(len, samples[:-1]))
    return np.pad(table[:, : anchors - earlier].astype(np.float32), (earlier, 0))


class PointSum(Fit):
    """The score as the sum of the marks of the points made. Nothing is learned from the grades, which only check it."""

    def __init__(self, analysis: ClassAnalysis, grade_set: GradeSet) -> None:
        if problem := analysis.task.sum_problem(grade_set.scale):
            raise ScoringError(problem)
        is_made = np.array([[each.earns_marks for each in essay.points] for essay in analysis.essays])
        self._earned = is_made * [point.marks for point in analysis.task.key_points]
        self._graded = list(grade_set.grades)
        self.predicted = self._earned.sum(axis=1)
        self.outliers = np.zeros(len(self._graded), dtype=bool)
        self.rhos = [None] * len(grade_set.sources)

    def held_out(self, progress: Progress = silent) -> np.ndarray:
        return self.predicted[self._graded]

    def contributions(self, essay: int) -> Mapping[str, float]:
        shares = self._earned[essay] - self._earned.mean(axis=0)
        return {f"Key point {number}": share for number, share in enumerate(shares.tolist(), 1)}
