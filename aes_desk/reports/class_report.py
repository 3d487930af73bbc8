"""The class report: its figures, words and pages. It names no student."""

import io
import math
import warnings
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from pathlib import Path
from statistics import stdev
from typing import Any

from matplotlib import rc_context
from matplotlib.figure import Figure
from matplotlib.patches import Patch
from scipy.special import stdtrit

from aes_desk.assignment.people.sections import Sections
from aes_desk.assignment.scoring.analysis import Analysis, Curve, teaching
from aes_desk.assignment.scoring.scores import Scores, tally
from aes_desk.assignment.scoring.spot_check import SpotChecks, share_with_interval
from aes_desk.assignment.session import Session
from aes_desk.exchange.exporting.readers import for_anyone
from aes_desk.exchange.files.atomic import check_target, write_whole
from aes_desk.reports.plots import LIGHT, draw_confusion, draw_distribution, draw_live_curve
from aes_desk.reports.typesetting import PaperSize, typeset
from aes_desk.scoring.agreement.metrics import agreement_within, standardised_mean_difference
from aes_desk.scoring.methods import DEFAULT_METHOD, METHODS
from aes_desk.storage.state import ProjectState
from aes_desk.support.folders import SAMPLE_NOTICE
from aes_desk.support.messages import Progress, counted, reported, silent
from aes_desk.values.results import Advice, Assessment, Estimate
from aes_desk.values.rubric import Criterion
from aes_desk.values.score_sheet import Penalty, ScoreSheet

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
    verdict = latest.advice.replace("_", " ").capitalize()
    return {
        "name": criterion.name,
        "about": f"Scale {scale}, weight {criterion.weight:g}.",
        "overview": [
            criterion.name,
            str(latest.graded),
            *in_brief,
            "Teacher grades it" if criterion.is_kept else verdict,
        ],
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


_ONE_SECTION = (
    "The scores, the flags and the spot check are this section's. The machine learns from every section, so its "
    "agreement with the teacher is measured on all the grades."
)
_LIMITS = (
    "The machine measures the surface of writing, such as length, vocabulary, spelling and sentence shape, and it "
    "leans heavily on length. It cannot tell whether a claim is true or an argument holds, and it may misjudge an "
    "original essay. It learns the teacher's habits, mistakes included. This report does not test whether it treats "
    "groups of students alike. A machine score is a suggestion; the teacher's grade always stands."
)


def write_report(
    analysis: Analysis,
    curves: Mapping[int, Curve],
    title: str,
    path: Path,
    inputs: Sequence[Path],
    progress: Progress,
    paper: PaperSize = PaperSize.A4,
    section: str = "",
) -> None:
    check_target(path, inputs)
    points = [curves[criterion].whole(analysis, criterion, progress) for criterion in analysis.criteria]
    write_whole(path, report_pdf(class_report(analysis.state, points, title, section), progress, paper), inputs)


def class_report(
    state: ProjectState, curves: Sequence[Sequence[Assessment]], title: str, section: str = ""
) -> ClassReport:
    scores, sections = Scores(Session(state)), Sections(Session(state))
    sections.choose(section)
    keys, behind = sections.narrowed(state.essays), sections.out_of_date()
    sheet = for_anyone(scores.sheet(keys))
    stale = f"{behind} The agreement figures describe a rescoring, not the scores shown."
    warnings = [SAMPLE_NOTICE] * state.is_sample + [stale] * bool(behind) + [_ONE_SECTION] * bool(sections.chosen)
    return ClassReport(
        title=" · ".join(filter(None, (title, sections.chosen))),
        summary=_summary(sheet),
        warning=" ".join(warnings),
        criteria=[_criterion_report(state, keys, sheet, index, curve) for index, curve in enumerate(curves)],
        flag_summary=_flag_summary(sheet) if scores.snapshot else "Essays are checked for flags when they are scored.",
        flags=_flag_counts(sheet),
        method_and_limits=[_method(state), _LIMITS],
    )


def _summary(sheet: ScoreSheet) -> str:
    counts = tally(sheet)
    zeros, missing = (sum(row.penalty is kind for row in sheet.rows) for kind in (Penalty.ZERO, Penalty.MISSING))
    parts = [f"{counts.graded - zeros - missing:,} graded by the teacher"]
    parts += [f"{zeros:,} given a zero"] * bool(zeros) + [f"{missing:,} missing"] * bool(missing)
    if counts.scored:
        parts.append(f"{counts.scored:,} scored by the machine ({counts.accepted:,} reviewed)")
    if rest := len(sheet.rows) - counts.graded - counts.scored:
        parts.append(f"{rest:,} without a score")
    today = date.today()
    return f"{today.day} {today:%B %Y}  ·  {counted(len(sheet.rows), 'essay')}: {', '.join(parts)}"


def _criterion_report(
    state: ProjectState, keys: Sequence[int], sheet: ScoreSheet, index: int, curve: Sequence[Assessment]
) -> CriterionReport:
    criterion, held_out = sheet.criteria[index], curve[-1].held_out or {}
    marks = [mark for row in sheet.rows if (mark := row.marks[index])]
    graded = Scores(Session(state)).sheet(held_out).rows
    teacher, machine = [mark.score for row in graded if (mark := row.marks[index])], list(held_out.values())
    spot_check = SpotChecks(Session(state)).result(index, among=keys)

    def within(distance: float) -> Estimate | None:
        share = agreement_within(teacher, machine, distance)
        return None if share is None else share_with_interval(round(share * len(teacher)), len(teacher))

    return CriterionReport(
        criterion=criterion,
        curve=curve,
        teacher_scores=[mark.score for mark in marks if mark.scored_by == "teacher"],
        machine_scores=[mark.score for mark in marks if mark.scored_by == "model"],
        pairs=list(zip(teacher, machine, strict=True)),
        exact=within(0),
        adjacent=within(criterion.scale.step),
        mean_difference=_mean_difference(teacher, machine),
        spot_check=spot_check.sentence if spot_check else "",
    )


def _mean_difference(teacher: Sequence[float], machine: Sequence[float]) -> Estimate | None:
    """With Student's 80% interval for the mean of the paired differences, taking the teacher's spread as known."""
    value = standardised_mean_difference(teacher, machine)
    if value is None:
        return None
    gaps = [score - grade for grade, score in zip(teacher, machine, strict=True)]
    reach = float(stdtrit(len(gaps) - 1, 0.9)) * stdev(gaps) / math.sqrt(len(gaps)) / stdev(teacher)
    return Estimate(value, value - reach, value + reach)


def _flag_summary(sheet: ScoreSheet) -> str:
    flagged = sum(bool(row.flags) for row in sheet.rows)
    if not flagged:
        return "No essay was flagged."
    return (
        f"{counted(flagged, 'essay')} flagged, {sheet.unreviewed_flagged:,} not yet reviewed. "
        "A flag asks for a look; it never lowers a score."
    )


def _flag_counts(sheet: ScoreSheet) -> list[tuple[str, int, int]]:
    raised = [(kind, row.reviewed) for row in sheet.rows for kind in sorted({flag.kind for flag in row.flags})]
    return [
        (kind.label[0].upper() + kind.label[1:], essays, raised.count((kind, False)))
        for kind, essays in Counter(kind for kind, _ in raised).most_common()
    ]


def _method(state: ProjectState) -> str:
    method, earlier = METHODS[state.setup.method], teaching(state)
    graded = len({essay for source in earlier for essay, _ in source.grades})
    source = (
        f"{counted(graded, 'graded essay')} on {counted(len(earlier), 'earlier prompt')}"
        if earlier
        else "no earlier prompt"
    )
    starter = " It starts from weights learned on public collections of graded essays."
    return (
        f"Method: {method.title.removesuffix(' (recommended)')}.{starter * (state.setup.method == DEFAULT_METHOD)} "
        f"It was given the teacher's grades in this class and {source}, and it ran on the teacher's own computer. "
        "Machine scores that the teacher only accepted are not counted as evidence of agreement."
        + " A redraft's score starts from its earlier draft's, and the latest drafts are shown."
        * bool(state.drafts)
    )
