"""The figures put into a teacher's words."""

from collections.abc import Collection

from aes_desk.values.results import Advice, Estimate

FEWEST_GRADES = 5
"""Below this, no agreement is estimated."""
FEWEST_FOR_VERDICT = 10
READY_QWK = 0.70
"""What testing programmes ask of an automatic scorer (Williamson, Xi and Breyer 2012)."""
WEAK_QWK = 0.60

_POOR_QWK = 0.45
_PLATEAU = 30


def missing_grades(grades: Collection[float]) -> str | None:
    """What the teacher must do before agreement can be estimated, if anything."""
    if (short := FEWEST_GRADES - len(grades)) > 0:
        more = "more " if grades else ""
        return f"Grade {short} {more}{'essay' if short == 1 else 'essays'} to see how well the machine agrees with you."
    if len(set(grades)) == 1:
        return "All your grades so far are the same. Grade a stronger or a weaker essay, so there is one to compare."
    return None


def advise(expected: Estimate, graded: int, is_default_method: bool) -> tuple[Advice, str]:
    if graded < FEWEST_FOR_VERDICT:
        return Advice.KEEP_GRADING, f"Keep grading. It is too early to judge; aim for {FEWEST_FOR_VERDICT} grades."
    if expected.value < _POOR_QWK or (graded >= _PLATEAU and expected.high < READY_QWK and expected.value < WEAK_QWK):
        if not is_default_method:
            cause = "This method is not matching your grades. The recommended one needs far fewer."
            return Advice.UNRELIABLE, f"Do not rely on the scores. {cause}"
        return (
            Advice.UNRELIABLE,
            "Do not rely on the scores. The machine is not matching your grades, so this class cannot be scored well. "
            "Check your grades for slips, or grade the rest yourself.",
        )
    if expected.value >= READY_QWK and expected.low >= WEAK_QWK:
        return (
            Advice.READY,
            "Ready to score. The machine should agree with you closely enough to be a second marker. "
            "Some scores will still be off, so review the doubtful ones.",
        )
    if graded >= _PLATEAU:
        return (
            Advice.KEEP_GRADING,
            "Agreement is only moderate, and more grades will now raise it slowly. "
            "Keep grading, or treat the scores as a first draft and review each one.",
        )
    return Advice.KEEP_GRADING, "Keep grading. The machine partly follows your grades, but not yet closely enough."


def describe_rho(rho: Estimate) -> str:
    if rho.low == rho.high:
        return f"This method fixes ρ at {rho.value:g} instead of estimating it."
    if rho.high < 0.45:
        return "The earlier prompt was graded differently from this one, so the machine leans on it little."
    if rho.low > 0.55:
        return "The earlier prompt was graded much like this one, so the machine leans on it."
    return "It is not yet clear how much the earlier prompt's grading carries over to this one."
