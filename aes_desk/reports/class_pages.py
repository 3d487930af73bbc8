"""The pages of the class report. They name no student."""

from collections.abc import Sequence
from dataclasses import dataclass

from aes_desk.reports.paper import MUTED, PANEL, WIDTH, Paper
from aes_desk.reports.plots.colours import LIGHT
from aes_desk.reports.plots.confusion import draw_confusion
from aes_desk.reports.plots.distribution import draw_distribution
from aes_desk.reports.plots.live_curve import draw_live_curve
from aes_desk.support.progress import Progress, silent
from aes_desk.values.results import Advice, Assessment, Estimate
from aes_desk.values.rubric import Criterion

_TONES = {Advice.READY: LIGHT.second, Advice.UNRELIABLE: "#c0392b"}
_GAP = 8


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


def report_pdf(report: ClassReport, progress: Progress = silent) -> bytes:
    paper = Paper("AES Desk class report")
    paper.paragraph("CLASS REPORT", 8, LIGHT.first, "bold", after=1)
    paper.paragraph(report.title, 20, weight="bold", after=0)
    paper.paragraph(report.summary, colour=MUTED, after=10)
    if report.warning:
        paper.callout(report.warning, LIGHT.third)
    if len(report.criteria) == 1:
        _criterion(paper, report.criteria[0])
        paper.new_page()
        _closing(paper, report)
    else:
        _overview(paper, report.criteria)
        _closing(paper, report)
        for number, part in enumerate(report.criteria):
            progress("Drawing the report", number, len(report.criteria))
            paper.new_page()
            paper.paragraph(part.criterion.name, 16, weight="bold", after=0)
            about = f"Scale {part.criterion.scale}, weight {part.criterion.weight:g}."
            paper.paragraph(about, colour=MUTED, after=10)
            _criterion(paper, part)
    return paper.pdf(report.title, progress)


def _overview(paper: Paper, parts: Sequence[CriterionReport]) -> None:
    rows = [["Criterion", "Graded", "Forecast QWK", "Cross-validated QWK", "ρ", "Advice"]]
    for part in parts:
        latest = part.curve[-1]
        figures = (latest.expected_qwk, latest.cv_qwk, latest.rho)
        cells = [f"{each.value:.2f} ({_interval(each, '.2f')})" if each else "–" for each in figures]
        rows.append([part.criterion.name, str(latest.graded), *cells, latest.advice.replace("_", " ").capitalize()])
    paper.heading("The criteria")
    paper.table(rows, (3.6, 1.7, 4.3, 4.3, 4.3, 2.7), size=8)
    paper.paragraph("Each criterion has a page of its own. Ranges are 80% intervals.", 8, MUTED, after=0)


def _criterion(paper: Paper, part: CriterionReport) -> None:
    latest, scale = part.curve[-1], part.criterion.scale
    one_step = "one level" if scale.labels else f"{scale.step:g}"
    paper.callout(latest.sentence, _TONES.get(latest.advice, LIGHT.third))
    _tiles(
        paper,
        ("Forecast QWK", latest.expected_qwk, ".2f"),
        ("Cross-validated QWK", latest.cv_qwk, ".2f"),
        ("Likeness of the prompts, ρ", latest.rho, ".2f"),
    )
    _tiles(
        paper,
        ("Exact agreement", part.exact, ".0%"),
        (f"Adjacent: within {one_step}", part.adjacent, ".0%"),
        ("Standardised mean difference", part.mean_difference, "+.2f"),
    )
    basis = f"Ranges are 80% intervals, from the teacher's grades (n = {latest.graded:,})."
    paper.paragraph(f"{basis} {latest.rho_note}", 8, MUTED, after=4)
    if part.spot_check:
        paper.paragraph(f"Spot check. {part.spot_check}", 8, after=4)

    paper.reserve(245)
    half, top = WIDTH / 2, paper.top + 10
    paper.write(0, top, "Scores in the class", 11, LIGHT.first, weight="bold")
    draw_distribution(paper.axes(22, top + 38, half - 42, 147), scale, part.teacher_scores, part.machine_scores)
    paper.write(half + 12, top, "Teacher against machine", 11, LIGHT.first, weight="bold")
    if part.pairs:
        draw_confusion(paper.axes(half + 62, top + 22, half - 62, 163), scale, part.pairs)
    else:
        paper.write(half + 12, top + 24, "This needs more of the teacher's grades.", 9, MUTED)
    paper.top = top + 235

    if any(point.expected_qwk or point.cv_qwk for point in part.curve):
        paper.reserve(175)
        paper.write(0, paper.top, "Learning curve", 11, LIGHT.first, weight="bold")
        draw_live_curve(paper.axes(22, paper.top + 38, WIDTH - 26, 112), part.curve)
        paper.top += 175


def _tiles(paper: Paper, *tiles: tuple[str, Estimate | None, str]) -> None:
    width = (WIDTH + _GAP) / len(tiles) - _GAP
    for number, (name, estimate, form) in enumerate(tiles):
        left = number * (width + _GAP)
        paper.box(left, paper.top, width, 56, PANEL)
        paper.write(left + 10, paper.top + 7, name, 8, MUTED)
        paper.write(left + 10, paper.top + 19, format(estimate.value, form) if estimate else "–", 17, weight="bold")
        paper.write(left + 10, paper.top + 40, _interval(estimate, form) if estimate else "not available", 8, MUTED)
    paper.top += 56 + _GAP


def _closing(paper: Paper, report: ClassReport) -> None:
    paper.heading("Flags")
    paper.paragraph(report.flag_summary)
    if report.flags:
        rows = [[kind, f"{essays:,}", f"{unreviewed:,}"] for kind, essays, unreviewed in report.flags]
        paper.table([["Flag", "Essays", "Not yet reviewed"], *rows], (2, 1, 1))
    paper.heading("Method and limits")
    for text in report.method_and_limits:
        paper.paragraph(text)
    paper.heading("Reading the figures")
    paper.table([("Figure", "Meaning"), *_GLOSSARY], (1, 2.7), size=8)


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
