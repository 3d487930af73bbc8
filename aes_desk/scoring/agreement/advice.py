"""The figures put into a teacher's words."""

import math
from collections.abc import Callable, Collection
from dataclasses import replace
from statistics import fmean
from typing import TYPE_CHECKING

from aes_desk.support.messages import counted
from aes_desk.values.results import Advice, Assessment, Estimate
from aes_desk.values.scales import Scale

if TYPE_CHECKING:
    from aes_desk.analysis.class_analysis import ClassAnalysis

FEWEST_GRADES = 5
"""Below this, no agreement is estimated."""
FEWEST_FOR_VERDICT = 10
READY_QWK = 0.70
"""What testing programmes ask of an automatic scorer (Williamson, Xi and Breyer 2012)."""
WEAK_QWK = 0.60

_READY_LOW = 0.65
"""Of the tuning classes whose forecast starts here, about nine in ten truly reach `READY_QWK`."""
_POOR_QWK = 0.45
_UNFOUNDED_QWK = 0.3
_CHANCE_QWK = 0.2
"""Landis and Koch (1977) call agreement below this slight."""
_MOST_ASKED = 20
_SPOT_CHECK = 5
_SAMPLE, _FOREIGN_ESSAYS = 200, 0.3


def missing_grades(grades: Collection[float]) -> str | None:
    """What the teacher must do before agreement can be estimated, if anything."""
    if len(grades) < FEWEST_GRADES:
        more = f"{FEWEST_FOR_VERDICT - len(grades)} more" if grades else f"{FEWEST_FOR_VERDICT} to begin"
        return f"Grade {more}. The first figures come after {FEWEST_GRADES} grades."
    if len(set(grades)) == 1:
        return "Grade 1 that is stronger or weaker. All your grades so far are the same."
    return None


def yielding(expected: Estimate, so_far: float) -> Estimate:
    """The forecast under a ceiling that the grades set, lest what other classes reach outweigh them.

    It is `_UNFOUNDED_QWK` while they show no agreement, and rises to `READY_QWK` as they show more than chance.
    """
    ceiling = _UNFOUNDED_QWK + (READY_QWK - _UNFOUNDED_QWK) * max(so_far, 0) / _CHANCE_QWK
    if expected.value <= ceiling:
        return expected
    return Estimate(ceiling, min(expected.low, so_far), expected.high)


def advise(
    expected: Estimate, so_far: float, graded: int, left: int, is_default_method: bool, is_one_trait: bool = False
) -> tuple[Advice, str]:
    """The first sentence is the next step, for the `left` that have no grade. None names essays, as some are answers.

    The verdict rests on the forecast, and what is said of the teacher's grades on `so_far`, the cross-validated QWK.
    Grades after the tenth hardly improve the scorer, so they are asked for only to settle whether it is of any use.
    One trait seldom reaches `READY_QWK`, so a high forecast for one is more often luck, and must clear it wholly.
    """
    # As they are shown, so that no sentence contradicts a figure.
    forecast, low, so_far = (round(figure, 2) for figure in (expected.value, expected.low, so_far))
    how = "does not follow your grades" if so_far < _CHANCE_QWK else "partly follows your grades"
    seen = f"So far the machine {how if so_far < READY_QWK else 'follows your grades well'}"
    is_doubtful, rest = min(low, so_far) < _POOR_QWK, f"the other {left:,}"
    if graded < FEWEST_FOR_VERDICT and left:
        return Advice.KEEP_GRADING, f"Grade {min(FEWEST_FOR_VERDICT - graded, left)} more. It is too early to judge."
    if graded < FEWEST_FOR_VERDICT:
        return Advice.KEEP_GRADING, "Nothing is left to score. There are too few grades to judge the machine by."
    if forecast < _POOR_QWK:
        remedy = f"Grade {rest} yourself." if left else ""
        remedy = remedy if is_default_method else "The recommended method needs far fewer grades."
        why = seen if so_far < _CHANCE_QWK else f"{seen}, but the forecast is low"
        return Advice.UNRELIABLE, f"Do not rely on the scores. {why}. {remedy}".strip()
    if forecast >= READY_QWK and low >= (READY_QWK if is_one_trait else _READY_LOW) and not is_doubtful:
        checks = f"Then read those that are flagged, and spot-check {min(_SPOT_CHECK, left)}."
        return Advice.READY, f"Ready to score {rest}. {checks}" if left else f"Nothing is left to score. {seen}."
    if is_doubtful and (wanted := min(_MOST_ASKED, (graded + left) // 2) - graded) > 0:
        return Advice.KEEP_GRADING, f"Grade {wanted} more. {seen}. More will show if its scores are of use."
    falls = f"The forecast of {forecast:.2f} {'is' if forecast < READY_QWK else 'could yet fall'} short"
    why = seen if so_far < _POOR_QWK else f"{falls} of a second marker’s {READY_QWK:.2f}"
    why += ". More grades would change little."
    return Advice.CHECK_EACH, f"Score {rest}, and check each. {why}" if left else f"Nothing is left to score. {seen}."


def describe_outliers(count: int) -> str:
    if count == 1:
        return " One unusual grade stands, but is not learned from."
    return f" {count} unusual grades stand, but are not learned from." if count else ""


def near_enough(scale: Scale) -> float:
    """About a tenth of the scale, in whole steps. On a short scale that is none."""
    return scale.step * math.floor((len(scale.levels) - 1) / 10 + 0.25)


def describe_closeness(share_within: Callable[[float], float], scale: Scale) -> str:
    def within(distance: float) -> str:
        points = "a point" if distance == 1 else f"{distance:g} points"
        return f"within {counted(round(distance), 'grade') if scale.labels else points}"

    def tenths(distance: float) -> str:
        share = share_within(distance)  # It is rounded mostly down, since it is a promise.
        return "more than 9" if share >= 0.95 else f"about {max(math.floor(10 * share + 0.3), 1)}"

    if near := near_enough(scale):
        return f"Of 10 scores, {tenths(near)} should be {within(near)} of yours."
    also = f", and {tenths(scale.step)} {within(scale.step)}" if not scale.is_coarse else ""
    return f"Of 10 scores, {tenths(0)} should be the same as yours{also}."


def describe_rho(rho: Estimate, is_known: bool, sources: int = 1) -> str:
    if not is_known:
        return "Your grades do not yet show how much the earlier grading carries over to this prompt."
    if rho.low == rho.high:
        return f"This method fixes ρ at {rho.value:g} instead of estimating it."
    earlier = "The closest earlier prompt" if sources > 1 else "The earlier prompt"
    if rho.high < 0.45:
        return f"{earlier} was graded differently from this one, so the machine leans on it little."
    if rho.low > 0.55:
        return f"{earlier} rewarded much the same things as this one, so the machine leans on it."
    return "It is not yet clear how much the earlier grading carries over to this prompt."


def describe_foreign_sources(count: int, language: str) -> str:
    if count == 1:
        return f" An earlier prompt is not in {language}, and so is not learned from."
    return f" {count} earlier prompts are not in {language}, and so are not learned from." if count else ""


def caution(analysis: "ClassAnalysis") -> str:
    """Why these essays do not suit the scorer, or nothing. They are in random order, so the first stand for all."""
    essays, language = analysis.essays[:_SAMPLE], analysis.language.name
    if essays and fmean(essay.is_foreign for essay in essays) >= _FOREIGN_ESSAYS:
        return f"Many of these essays do not seem to be in {language}, the assignment’s language."
    return ""


def cautioned(assessment: Assessment, reason: str) -> Assessment:
    """The forecast assumes essays like those that the scorer knows, so it promises nothing for these."""
    if assessment.advice is Advice.NEEDS_GRADES:
        return replace(assessment, caution=reason)
    sentence = "Do not rely on the scores. Grade these yourself, or check every score."
    return replace(
        assessment, advice=Advice.UNRELIABLE, sentence=sentence, caution=reason, within_point=None, closeness=""
    )
