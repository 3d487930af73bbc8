"""Gathers the figures and words of the class report."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from datetime import date
from pathlib import Path
from statistics import stdev

from scipy.special import stdtrit

from aes_desk.assignment.people.sections import Sections
from aes_desk.assignment.scoring.analysis import Analysis, Curve, teaching
from aes_desk.assignment.scoring.scores import Scores, tally
from aes_desk.assignment.scoring.spot_check import SpotChecks, share_with_interval
from aes_desk.assignment.session import Session
from aes_desk.exchange.exporting.readers import for_anyone
from aes_desk.exchange.files.atomic import check_target, write_whole
from aes_desk.reports.class_pages import ClassReport, CriterionReport, report_pdf
from aes_desk.reports.typesetting import PaperSize
from aes_desk.scoring.agreement.metrics import agreement_within, standardised_mean_difference
from aes_desk.scoring.methods import DEFAULT_METHOD, METHODS
from aes_desk.storage.state import ProjectState
from aes_desk.support.folders import SAMPLE_NOTICE
from aes_desk.support.messages import Progress, counted
from aes_desk.values.results import Assessment, Estimate
from aes_desk.values.score_sheet import ScoreSheet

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
    parts = [f"{counts.graded:,} graded by the teacher"]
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
    )
