"""What is believed about the way in which a class is marked, before any of its grades is seen."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from aes_desk.scoring.criteria import Trait
from aes_desk.scoring.joint.design import PromptRows
from aes_desk.scoring.joint.grid import unit_mixtures
from aes_desk.scoring.joint.source import SourceFit
from aes_desk.scoring.settings import Settings

_ONE_SOURCE_CHANCE = 0.04
_CHANGE_OF_WAY = 0.15
_HALF_SAY = 20
"""A source with this many grades has half the say of one with very many."""


@dataclass(frozen=True, eq=False)
class Hypotheses:
    """The class follows a usual way, mixed with what the sound sources agree on, or else one source alone."""

    ways: np.ndarray  # (blends, columns)
    functions: np.ndarray  # (class, blends + lessons): the ways, then each lesson's mean
    mixtures: np.ndarray  # (hypotheses, blends + lessons)
    chances: np.ndarray
    likeliest_way: np.ndarray

    @property
    def blend_shares(self) -> np.ndarray:
        """(hypotheses, blends): the usual way that each hypothesis starts from, if any."""
        return self.mixtures[:, : len(self.ways)] > 0

    @classmethod
    def of(
        cls, features: np.ndarray, target: PromptRows, trait: Trait, lessons: Sequence[SourceFit], settings: Settings
    ) -> "Hypotheses":
        ways, blend_chances = target.ways.for_trait(trait), _blend_chances(trait, lessons)
        functions = np.column_stack([features @ ways.T, *(lesson.mean for lesson in lessons)])
        covariance = np.cov(functions[target.ordinary], rowvar=False, bias=True)
        usual, alone = np.split(unit_mixtures(np.eye(len(covariance)), covariance), [len(ways)])
        mixtures, chances = usual, blend_chances
        if lessons:
            says = np.array([each.soundness * each.rows.size / (each.rows.size + _HALF_SAY) for each in lessons])
            pooled = says @ alone / max(says.sum(), 1e-9)
            shares = min(says.sum(), 1) * np.array([settings.source_share, (1 + settings.source_share) / 2])
            mixtures = np.vstack([*((1 - share) * usual + share * pooled for share in shares), alone])
            on_one = np.full(len(lessons), _ONE_SOURCE_CHANCE / len(lessons))
            chances = np.concatenate([0.7 * blend_chances, 0.3 * blend_chances, on_one])
        return cls(ways, functions, unit_mixtures(mixtures, covariance), chances, blend_chances @ ways)


def _blend_chances(trait: Trait, lessons: Sequence[SourceFit]) -> np.ndarray:
    """A teacher mostly marks as they did before, but no source is so sure that the class cannot overrule it."""
    prior = np.array(trait.blend_prior)
    chances = prior.copy()
    for lesson in lessons:
        kept = (1 - _CHANGE_OF_WAY) * lesson.soundness
        chances *= kept * lesson.blend_evidence / (prior @ lesson.blend_evidence) + 1 - kept
    return (1 - _CHANGE_OF_WAY) * chances / chances.sum() + _CHANGE_OF_WAY * prior
