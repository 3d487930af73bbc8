"""What `aes-desk score` prints, for a program and for a person."""

from collections.abc import Iterable, Sequence
from itertools import zip_longest

from aes_desk.assignment.scoring.scores import tally
from aes_desk.support.messages import counted, quoted
from aes_desk.values.concerns import Concern
from aes_desk.values.results import Advice, Assessment, Estimate
from aes_desk.values.score_sheet import ScoreSheet

_ADVICE = {
    Advice.UNRELIABLE: "do-not-rely",
    Advice.NEEDS_GRADES: "keep-grading",
    Advice.KEEP_GRADING: "keep-grading",
    Advice.READY: "ready",
}
"""The gravest first."""


def as_json(
    method: str, sheet: ScoreSheet, assessments: Sequence[Assessment], sources: Sequence[str]
) -> dict[str, object]:
    """Under a rubric the figures are those of each criterion. The total has none, and the gravest advice."""
    counts = tally(sheet)
    summary: dict[str, object] = {"method": method, "graded": counts.graded, "scored": counts.scored}
    gravest = min(assessments, key=lambda each: list(_ADVICE).index(each.advice))
    if len(assessments) == 1:
        return summary | _figures(gravest, sources)
    pairs = zip(sheet.criteria, assessments, strict=True)
    criteria = {criterion.name: {"graded": each.graded, **_figures(each, sources)} for criterion, each in pairs}
    total = Assessment(counts.graded, gravest.advice, "", caution=gravest.caution)
    return summary | _figures(total, sources) | {"criteria": criteria}


def as_lines(sheet: ScoreSheet, assessments: Sequence[Assessment], sources: Sequence[str]) -> list[str]:
    counts = tally(sheet)
    lines = [
        f"{counted(len(sheet.rows), 'essay')}: {counts.graded:,} graded by you, {counts.scored:,} scored by the model, "
        f"{sheet.unreviewed_flagged:,} flagged for you to look at."
    ]
    lines += dict.fromkeys(each.caution for each in assessments if each.caution)
    for criterion, each in zip(sheet.criteria, assessments, strict=True):
        named = [("Forecast QWK", each.expected_qwk), ("Cross-validated QWK", each.cv_qwk)]
        if each.rho_is_known:
            named += (
                [("ρ", each.rho)] if len(sources) < 2 else [(f"ρ, {name}", rho) for name, rho in _rhos(each, sources)]
            )
        lines += ["", f"{criterion.name}, from {counted(each.graded, 'grade')}"]
        lines += [f"  {each.closeness}"] if each.closeness else []
        lines += [f"  {name:19} {e.value:5.2f}  (80% interval {e.low:.2f} to {e.high:.2f})" for name, e in named if e]
        lines += [] if each.rho_is_known or not each.rho else [f"  {each.rho_note}"]
        lines.append(f"  {each.sentence}")
    return lines


def concern_lines(concerns: Iterable[Concern]) -> list[str]:
    """For the teacher alone. No file says it, so every student is named, however many there are."""
    whose = list({(each.id, each.name): quoted(each.writer) for each in concerns}.values())
    concern = f"Read first: a concern in {counted(len(whose), 'essay')} may tell of a child who needs help"
    advice = "“aes-desk annotate” shows the passages. This check misses some."
    return [f"{concern} ({', '.join(whose)}). {advice}"] if whose else []


def _figures(assessment: Assessment, sources: Sequence[str]) -> dict[str, object]:
    return {
        **_estimate("rho", assessment.rho),
        **_estimate("cv_qwk", assessment.cv_qwk),
        **_estimate("expected_qwk", assessment.expected_qwk),
        "advice": _ADVICE[assessment.advice],
        "caution": assessment.caution or None,
        "rho_is_known": assessment.rho is not None and assessment.rho_is_known,
        "sources": [{"name": name, **_estimate("rho", rho)} for name, rho in _rhos(assessment, sources)],
    }


def _rhos(assessment: Assessment, sources: Sequence[str]) -> list[tuple[str, Estimate | None]]:
    return list(zip_longest(sources, assessment.source_rhos))


def _estimate(name: str, estimate: Estimate | None) -> dict[str, float | None]:
    parts = (("", "value"), ("_low", "low"), ("_high", "high"))
    return {name + ending: round(float(getattr(estimate, part)), 6) if estimate else None for ending, part in parts}
