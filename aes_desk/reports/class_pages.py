"""The pages of the class report. They name no student."""

import io
import warnings
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from matplotlib import rc_context
from matplotlib.figure import Figure
from matplotlib.patches import Patch

from aes_desk.reports.plots import LIGHT, draw_confusion, draw_distribution, draw_live_curve
from aes_desk.reports.typesetting import PaperSize, typeset
from aes_desk.support.messages import Progress, reported, silent
from aes_desk.values.results import Advice, Assessment, Estimate
from aes_desk.values.rubric import Criterion

_TONES = {Advice.READY: LIGHT.second, Advice.UNRELIABLE: "#c0392b"}
_HALF, _WIDE = (3.25, 2.4), (6.7, 1.8)


@dataclass(frozen=True)
class CriterionReport:
    criterion: Criterion
    curve: Sequence[Assessment]
    """The last point has all the grades."""
    teacher_scores: Sequence[float]
    machine_scores: Sequence[float]
    pairs: Sequence[tuple[float, float]]
    """Each teacher's grade, with the machine's score when that grade is withheld."""
    exact: Estimate | None
    adjacent: Estimate | None
    mean_difference: Estimate | None
    """Standardised."""
    spot_check: str


@dataclass(frozen=True)
class ClassReport:
    title: str
    summary: str
    warning: str
    criteria: Sequence[CriterionReport]
    flag_summary: str
    flags: Sequence[tuple[str, int, int]]
    """Each kind of flag, with the number of essays that have it and the number not yet reviewed."""
    method_and_limits: Sequence[str]


def report_pdf(report: ClassReport, progress: Progress = silent, paper: PaperSize = PaperSize.A4) -> bytes:
    contents = vars(report) | {
        "criteria": list(map(_criterion, reported(report.criteria, "Drawing the report", progress))),
        "flags": [[kind, f"{essays:,}", f"{unreviewed:,}"] for kind, essays, unreviewed in report.flags],
        "warning_colour": LIGHT.third,
        "glossary": _GLOSSARY,
    }
    return typeset("report", contents, paper).pdf


def _criterion(part: CriterionReport) -> dict[str, Any]:
    latest, criterion, scale = part.curve[-1], part.criterion, part.criterion.scale
    figures = (
        ("Forecast QWK", latest.expected_qwk, ".2f"),
        ("Cross-validated QWK", latest.cv_qwk, ".2f"),
        ("Likeness of the prompts, ρ", latest.rho, ".2f"),
        ("Exact agreement", part.exact, ".0%"),
        (f"Adjacent: within {'one level' if scale.labels else f'{scale.step:g}'}", part.adjacent, ".0%"),
        ("Standardised mean difference", part.mean_difference, "+.2f"),
    )
    in_brief = [f"{each.value:.2f} ({_interval(each, form)})" if each else "–" for _, each, form in figures[:3]]
    has_curve = any(point.expected_qwk or point.cv_qwk for point in part.curve)
    return {
        "name": criterion.name,
        "about": f"Scale {scale}, weight {criterion.weight:g}.",
        "overview": [criterion.name, str(latest.graded), *in_brief, latest.advice.replace("_", " ").capitalize()],
        "sentence": latest.sentence,
        "colour": _TONES.get(latest.advice, LIGHT.third),
        "figures": [
            (name, format(each.value, form), _interval(each, form)) if each else (name, "–", "not available")
            for name, each, form in figures
        ],
        "basis": f"Ranges are 80% intervals, from the teacher's grades (n = {latest.graded:,}). {latest.rho_note}",
        "spot_check": part.spot_check,
        "distribution": _plot(_HALF, draw_distribution, scale, part.teacher_scores, part.machine_scores),
        "confusion": _plot(_HALF, draw_confusion, scale, part.pairs) if part.pairs else "",
        "curve": _plot(_WIDE, draw_live_curve, part.curve) if has_curve else "",
    }


def _plot(inches: tuple[float, float], draw: Callable[..., None], *values: object) -> str:
    """As SVG whose words stay text, so that Typst sets them in the page's fonts, whatever their script."""
    output = io.StringIO()
    with rc_context({"svg.fonttype": "none", "text.parse_math": False}), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing from|Matplotlib currently does not support")
        figure = Figure(inches, layout="constrained")
        draw(figure.add_subplot(), *values)
        for patch in figure.findobj(Patch):
            patch.set_hatch("")  # Typst draws only specks of it.
        figure.savefig(output, format="svg")
    return output.getvalue().replace("'DejaVu Sans'", "'Noto Sans'")


def _interval(estimate: Estimate, form: str) -> str:
    return f"{estimate.low:{form}} to {estimate.high:{form}}" if estimate.low < estimate.high else "no interval"


_GLOSSARY = (
    (
        "QWK",
        "Quadratic weighted kappa: 1 is perfect agreement with the teacher, 0 is chance, and large misses count "
        "most. Testing programmes commonly ask for 0.70.",
    ),
    ("Forecast", "The QWK to expect on the essays that the teacher did not grade."),
    (
        "Cross-validated",
        "Each graded essay is scored by a model that never saw its grade. The other agreement figures and the matrix "
        "use those same scores. With few grades they are noisy.",
    ),
    ("ρ (rho)", "How much of what earned a good grade on the earlier prompt carries over: 1 is all, 0 is none."),
    (
        "Standardised mean difference",
        "How much more generous the machine is than the teacher, in standard deviations of the teacher's grades. "
        "Within 0.15 either way is the usual aim.",
    ),
)
