"""The figures put into a teacher's words."""

import math
from collections.abc import Collection
from dataclasses import replace
from statistics import fmean
from typing import TYPE_CHECKING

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
_CHANCE_QWK = 0.2
"""Landis and Koch (1977) call agreement below this slight."""
_PLATEAU = 30
_SAMPLE, _FOREIGN_ESSAYS = 200, 0.3


def missing_grades(grades: Collection[float]) -> str | None:
    """What the teacher must do before agreement can be estimated, if anything."""
    if (short := FEWEST_GRADES - len(grades)) > 0:
        more = "more " if grades else ""
        return f"Grade {short} {more}{'essay' if short == 1 else 'essays'} to see how well the machine agrees with you."
    if len(set(grades)) == 1:
        return "All your grades so far are the same. Grade a stronger or a weaker essay, so there is one to compare."
    return None


def advise(
    expected: Estimate, so_far: float, graded: int, is_default_method: bool, is_one_trait: bool = False
) -> tuple[Advice, str]:
    """The verdict rests on the forecast, and what is said of the teacher's grades on `so_far`, the cross-validated QWK.

    One trait seldom reaches `READY_QWK`, so a high forecast for one is more often luck, and must clear it wholly.
    """
    if graded < FEWEST_FOR_VERDICT:
        return Advice.KEEP_GRADING, f"Keep grading. It is too early to judge; aim for {FEWEST_FOR_VERDICT} grades."
    if so_far < _CHANCE_QWK:
        seen = "So far the machine does not follow your grades."
    else:
        how = "partly follows your grades" if so_far < READY_QWK else "follows your grades well"
        seen = f"So far the machine {how}, but it is not expected to come close enough on the other essays."
    if expected.value < _POOR_QWK or (graded >= _PLATEAU and expected.high < READY_QWK and expected.value < WEAK_QWK):
        remedy = "Check your grades for slips, or grade the rest yourself."
        remedy = remedy if is_default_method else "The recommended method needs far fewer grades."
        return Advice.UNRELIABLE, f"Do not rely on the scores. {seen} {remedy}"
    least = READY_QWK if is_one_trait else _READY_LOW
    if expected.value >= READY_QWK and expected.low >= least and so_far >= _CHANCE_QWK:
        return (
            Advice.READY,
            "Ready to score. The machine should agree with you closely enough to be a second marker. "
            "Some scores will still be off, so review the doubtful ones.",
        )
    if graded >= _PLATEAU:
        return Advice.KEEP_GRADING, f"{seen} More grades will help only slowly, so review each score."
    return Advice.KEEP_GRADING, f"Keep grading. {seen}"


def describe_outliers(count: int) -> str:
    if count == 1:
        return " One unusual grade stands, but is not learned from."
    return f" {count} unusual grades stand, but are not learned from." if count else ""


def near_enough(scale: Scale) -> float:
    """A point or a label; on a long scale, a tenth of it; and on two levels, where all is within one, nothing."""
    width = scale.high - scale.low
    if len(scale.levels) == 2:
        return 0.0
    wanted = scale.step if width <= 2 else max(1.0, round(width / 10))
    return scale.step * max(1, math.floor(wanted / scale.step + 1e-9))


def describe_closeness(share: float, scale: Scale) -> str:
    near = near_enough(scale)
    distance = "one grade" if scale.labels else "a point" if near == 1 else f"{near:g} points"
    where = f"be within {distance} of yours" if near else "be the same as yours"
    if share >= 0.95:
        return f"More than 9 scores in 10 should {where}."
    tenths = max(math.floor(10 * share + 0.3), 1)  # Rounded mostly down, since it is a promise.
    return f"About {tenths} {'score' if tenths == 1 else 'scores'} in 10 should {where}."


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
