"""Growth as CSV: a row for each student and assignment, with their trend beside it."""

import csv
import io
from collections.abc import Sequence
from pathlib import Path

from aes_desk.exchange.exporting.ownership import LIBRARY
from aes_desk.exchange.exporting.scores import inert, row_scored_by
from aes_desk.exchange.files.atomic import write_whole
from aes_desk.library.growth.year import Growth
from aes_desk.library.students.portfolio import Coursework, pieces_of
from aes_desk.library.year_index import YearIndex
from aes_desk.values.identity import Enrolment
from aes_desk.values.rubric import weighted_total
from aes_desk.values.score_sheet import ScoreSheet

_ESSAY = ("section", "assignment", "date", "note", "score", "out_of", "scored_by")
_COLUMNS = ("id", "name", *_ESSAY, "measure", "measure_error", "change", "change_low", "change_high", "trend")


def growth_csv(year: YearIndex, growth: Growth, students: Sequence[Enrolment]) -> str:
    output = io.StringIO()
    writer = csv.writer(output)
    writer.writerow(_COLUMNS)
    for student in students:
        trend = growth.trends[student.id]
        change = [""] * 3 if trend.change is None else [f"{trend.change + k * trend.margin:.2f}" for k in (0, -1, 1)]
        for piece in pieces_of(year, student):
            measure = growth.series[student.id].get(piece.place)
            measured = (f"{measure.value:.2f}", f"{measure.error:.2f}") if measure else ("", "")
            who = map(inert, (student.school_id, student.identity.name))
            writer.writerow([*who, *_essay(piece), *measured, *change, trend.direction])
    return output.getvalue()


def write_growth(year: YearIndex, growth: Growth, students: Sequence[Enrolment], target: Path) -> None:
    """With the mark by which Excel knows UTF-8."""
    inputs = [indexed.entry.path for indexed in year.assignments]
    with LIBRARY.writing(target):
        write_whole(target, growth_csv(year, growth, students).encode("utf-8-sig"), inputs)


def _essay(piece: Coursework) -> list[str]:
    entry, criteria = piece.assignment.entry, tuple(piece.scores)
    about = [inert(piece.section), inert(entry.title), entry.set_at.astimezone().date().isoformat(), piece.note]
    if not piece.row or (total := ScoreSheet(criteria, ()).total(piece.row)) is None:
        return [*about, "", "", ""]
    if len(criteria) == 1:
        scale = criteria[0].scale
        figures = [scale.format(total), scale.format(scale.high)]
    else:
        figures = [f"{total:.10g}", f"{weighted_total(criteria, [each.scale.high for each in criteria]):.10g}"]
    return [*about, *(map(inert, figures) if criteria[0].scale.labels else figures), row_scored_by(piece.row)]
