"""What is believed about the way in which a class is marked, before any of its grades is seen."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.special import comb, softmax

from aes_desk.languages.templates import Aspect
from aes_desk.scoring.criteria import Trait
from aes_desk.scoring.joint.design import BLENDS, PromptRows
from aes_desk.scoring.joint.grid import Strictness, typical_spread, unit_mixtures
from aes_desk.scoring.joint.source import SourceFit
from aes_desk.scoring.settings import Settings
from aes_desk.values.scales import Scale

_ONE_SOURCE_CHANCE = 0.04
_CHANGE_OF_WAY = 0.15
_LEAD_SHARES, _ANY_SHARE, _LEAD_IN_LANGUAGE = np.array([0, 0.35, 0.65, 0.95]), 0.15, 0.1
_HALF_SAY = 20
"""A source with this many grades has half the say of one with very many."""


@dataclass(frozen=True, eq=False)
class Hypotheses:
    """The class follows a usual way, mixed with what the sound sources agree on, or else one source alone.

    Each of those may be mixed in turn with a kind of evidence that leads: the key points, or the criterion's own.
    """

    priors: np.ndarray  # (blends + leads, columns)
    functions: np.ndarray  # (class, m): the priors, each source's mean, and the criterion's own evidence
    mixtures: np.ndarray  # (hypotheses, m)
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
        evidence: np.ndarray | None = None,
    ) -> "Hypotheses":
        """`evidence` is the criterion's own. An essay for which that is NaN is taken to be as good in it as usual."""
        blends, blend_chances = target.priors.for_trait(trait), _blend_chances(trait, source_fits)
        priors, likeliest = (
            np.vstack([blends, *(weights for weights, _ in target.priors.leads)]),
            blend_chances @ blends,
        )
        functions = np.column_stack([features @ priors.T, *(source_fit.mean for source_fit in source_fits)])
        if evidence is not None:
            usual = features @ likeliest / target.spread_along(likeliest)
            functions = np.column_stack([functions, np.where(np.isnan(evidence), usual, evidence)])
        covariance = np.cov(functions[target.ordinary], rowvar=False, bias=True)
        ends = [len(blends), len(priors), len(priors) + len(source_fits)]
        usual, leads, alone, own = np.split(unit_mixtures(np.eye(len(covariance)), covariance), ends)
        mixtures, chances = usual, blend_chances
        if source_fits:
            says = np.array([each.soundness * each.rows.size / (each.rows.size + _HALF_SAY) for each in source_fits])
            pooled = says @ alone / max(says.sum(), 1e-9)
            shares = min(says.sum(), 1) * np.array([settings.source_share, (1 + settings.source_share) / 2])
            mixtures = np.vstack([*((1 - share) * usual + share * pooled for share in shares), alone])
            on_one = np.full(len(source_fits), _ONE_SOURCE_CHANCE / len(source_fits))
            chances = np.concatenate([0.7 * blend_chances, 0.3 * blend_chances, on_one])
        for lead, (weights, chance) in zip(leads, target.priors.leads, strict=True):
            if own.size and Aspect.MEANING not in trait.aspects:
                continue
            # What an essay says bears less on a criterion for language.
            chance *= 1 if trait.is_of_content else _LEAD_IN_LANGUAGE
            by_share = chance * _share_chances(target.priors.lead_share) + (1 - chance) * (_LEAD_SHARES == 0)
            mixtures, chances, share = *_led(mixtures, chances, lead, by_share), by_share @ _LEAD_SHARES
            likeliest = (1 - share) * likeliest + share * weights * target.spread_along(likeliest)
        for lead in own:
            share = _evidence_share(trait, settings) * min(covariance[-1, -1], 1) ** 0.5
            mixtures, chances = _led(mixtures, chances, lead, _share_chances(share))
        return cls(priors, functions, unit_mixtures(mixtures, covariance), chances, likeliest)


def _led(
    mixtures: np.ndarray, chances: np.ndarray, lead: np.ndarray, by_share: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Each hypothesis with each share of `lead`, and their chances."""
    mixed = np.vstack([(1 - share) * mixtures + share * lead for share in _LEAD_SHARES])
    return mixed, np.outer(by_share, chances).ravel()


def _evidence_share(trait: Trait, settings: Settings) -> float:
    if trait.is_of_content or trait.aspects[0] in (Aspect.INTRODUCTION, Aspect.CONCLUSION):
        return settings.content_evidence
    return settings.organisation_evidence if trait.head == "organisation" else settings.language_evidence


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


_USUAL_LEVEL = 0.55
_USUAL_MEASURE_SPREAD = 0.75
_USUAL_AGREEMENT, _AGREEMENT_GRADES = 0.78, 15
_NARROW_HABIT, _NARROW_DOUBT = -0.45, 0.35
_LEVELS, _NARROW_CHANCES = (4, 7, 30, 100), (0.03, 0.06, 0.5, 0.85)
"""The longer the scale, the likelier a teacher is to use only a part of it, such as 60 to 100."""


def expected_strictness(
    source_fits: Sequence[SourceFit], class_spread: float, scale: Scale, settings: Settings
) -> Strictness:
    """`class_spread` is the standard deviation of the class on the fixed scale."""
    same_rubric = [source_fit for source_fit in source_fits if source_fit.scale == scale and source_fit.soundness > 0.5]
    spreads = _spreads(same_rubric, class_spread, scale, settings)
    if same_rubric:
        return Strictness(*_level(same_rubric, settings), spreads)
    shares = [
        (source_fit.level - source_fit.scale.low) / (source_fit.scale.high - source_fit.scale.low)
        for source_fit in source_fits
    ]
    level = scale.low + float(np.mean(shares or [_USUAL_LEVEL])) * (scale.high - scale.low)
    return Strictness(level, None, spreads)


def _level(source_fits: Sequence[SourceFit], settings: Settings) -> tuple[float, float]:
    """Each source's line, read at the class's mean. A far reading counts for less."""
    levels, variances = [], []
    for source_fit in source_fits:
        count, ahead = source_fit.rows.size, source_fit.class_ahead / source_fit.measure_spread
        agreement = (count * source_fit.agreement + _AGREEMENT_GRADES * _USUAL_AGREEMENT) / (count + _AGREEMENT_GRADES)
        levels.append(source_fit.level + settings.level_slope * agreement * source_fit.spread * ahead)
        variances.append(settings.level_doubt**2 + (1 - agreement**2) / count + (settings.slope_doubt * ahead) ** 2)
    precisions = 1 / np.array(variances)
    level = float(np.clip(np.average(levels, weights=precisions), source_fits[0].scale.low, source_fits[0].scale.high))
    return level, float(np.sqrt(settings.level_doubt**2 + 1 / precisions.sum()))


def _spreads(
    source_fits: Sequence[SourceFit], class_spread: float, scale: Scale, settings: Settings
) -> list[tuple[float, float, float]]:
    """In logarithms, a class's spread is the scale's, plus the teacher's habit, plus a share of how its essays vary."""

    def usual(measure_spread: float) -> float:
        return typical_spread(scale) * (measure_spread / _USUAL_MEASURE_SPREAD) ** settings.spread_slope

    narrow = np.interp(np.log(len(scale.levels)), np.log(_LEVELS), _NARROW_CHANCES)
    log_chances, habits = np.log([1 - narrow, narrow]), np.array([0, _NARROW_HABIT])
    variances = np.array([settings.habit_doubt, _NARROW_DOUBT]) ** 2
    for source_fit in source_fits:
        misses = np.log(source_fit.spread / usual(source_fit.measure_spread)) - habits
        totals = variances + settings.spread_doubt**2 + 0.4 / (source_fit.rows.size - 1)
        log_chances -= (misses**2 / totals + np.log(totals)) / 2
        habits, variances = habits + variances / totals * misses, variances * (1 - variances / totals)
    doubts = np.sqrt(settings.spread_doubt**2 + variances)
    return list(zip(softmax(log_chances), usual(class_spread) * np.exp(habits), doubts, strict=True))
