"""What is believed about the way in which a class is marked, before any of its grades is seen."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.special import comb

from aes_desk.scoring.criteria import Trait
from aes_desk.scoring.joint.design import BLENDS, PromptRows
from aes_desk.scoring.joint.grid import unit_mixtures
from aes_desk.scoring.joint.source import SourceFit
from aes_desk.scoring.settings import Settings

_ONE_SOURCE_CHANCE = 0.04
_CHANGE_OF_WAY = 0.15
_LEAD_SHARES, _ANY_SHARE, _LEAD_IN_LANGUAGE = np.array([0, 0.35, 0.65, 0.95]), 0.15, 0.1
_HALF_SAY = 20
"""A source with this many grades has half the say of one with very many."""


@dataclass(frozen=True, eq=False)
class Hypotheses:
    """The class follows a usual way, mixed with what the sound sources agree on, or else one source alone.

    Each of those may be mixed in turn with a kind of evidence that leads, such as the key points.
    """

    priors: np.ndarray  # (blends + leads, columns)
    functions: np.ndarray  # (class, priors + sources): the priors, then each source's mean
    mixtures: np.ndarray  # (hypotheses, priors + sources)
    chances: np.ndarray
    likeliest_prior: np.ndarray

    @property
    def blend_shares(self) -> np.ndarray:
        """(hypotheses, blends): the usual way that each hypothesis starts from, if any."""
        return self.mixtures[:, : len(BLENDS)] > 0

    @classmethod
    def of(
        cls,
        features: np.ndarray,
        target: PromptRows,
        trait: Trait,
        source_fits: Sequence[SourceFit],
        settings: Settings,
    ) -> "Hypotheses":
        blends, blend_chances = target.priors.for_trait(trait), _blend_chances(trait, source_fits)
        priors = np.vstack([blends, *(weights for weights, _ in target.priors.leads)])
        functions = np.column_stack([features @ priors.T, *(source_fit.mean for source_fit in source_fits)])
        covariance = np.cov(functions[target.ordinary], rowvar=False, bias=True)
        usual, leads, alone = np.split(unit_mixtures(np.eye(len(covariance)), covariance), [len(blends), len(priors)])
        mixtures, chances = usual, blend_chances
        if source_fits:
            says = np.array([each.soundness * each.rows.size / (each.rows.size + _HALF_SAY) for each in source_fits])
            pooled = says @ alone / max(says.sum(), 1e-9)
            shares = min(says.sum(), 1) * np.array([settings.source_share, (1 + settings.source_share) / 2])
            mixtures = np.vstack([*((1 - share) * usual + share * pooled for share in shares), alone])
            on_one = np.full(len(source_fits), _ONE_SOURCE_CHANCE / len(source_fits))
            chances = np.concatenate([0.7 * blend_chances, 0.3 * blend_chances, on_one])
        likeliest = blend_chances @ blends
        for lead, (weights, chance) in zip(leads, target.priors.leads, strict=True):
            # What an essay says bears less on a criterion for language.
            chance *= 1 if trait.is_of_content else _LEAD_IN_LANGUAGE
            mixtures = np.vstack([(1 - share) * mixtures + share * lead for share in _LEAD_SHARES])
            by_share = chance * _share_chances(target.priors.lead_share) + (1 - chance) * (_LEAD_SHARES == 0)
            chances, share = np.outer(by_share, chances).ravel(), by_share @ _LEAD_SHARES
            likeliest = (1 - share) * likeliest + share * weights * target.spread_along(likeliest)
        return cls(priors, functions, unit_mixtures(mixtures, covariance), chances, likeliest)


def _share_chances(usual: float) -> np.ndarray:
    """Binomial about the usual share, with enough left for each that the grades can reach any."""
    steps, usual = np.arange(len(_LEAD_SHARES)), min(usual, 1)
    binomial = comb(steps[-1], steps) * usual**steps * (1 - usual) ** steps[::-1]
    return (1 - _ANY_SHARE) * binomial + _ANY_SHARE / steps.size


def _blend_chances(trait: Trait, source_fits: Sequence[SourceFit]) -> np.ndarray:
    """A teacher mostly marks as they did before, but no source is so sure that the class cannot overrule it."""
    prior = np.array(trait.blend_prior)
    chances = prior.copy()
    for source_fit in source_fits:
        kept = (1 - _CHANGE_OF_WAY) * source_fit.soundness
        chances *= kept * source_fit.blend_evidence / (prior @ source_fit.blend_evidence) + 1 - kept
    return (1 - _CHANGE_OF_WAY) * chances / chances.sum() + _CHANGE_OF_WAY * prior
