"""Growth as it leaves the library: a table in CSV, and each student's page for a parents' evening.

A page names no other child, and holds no flag and no range.
"""

import csv
import io
from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby
from pathlib import Path
from statistics import fmean
from typing import Any

from aes_desk.exchange.exporting.ownership import LIBRARY
from aes_desk.exchange.exporting.scores import inert
from aes_desk.exchange.files.atomic import write_whole
from aes_desk.exchange.grades.points import score_text, top_score
from aes_desk.exchange.students.mentions import NameFinder
from aes_desk.library.growth.year import Growth
from aes_desk.library.students.portfolio import Coursework, Portfolio, pieces_of, portfolio, written
from aes_desk.library.year_index import YearIndex
from aes_desk.reports.plots import value_range
from aes_desk.reports.sheets.families import every_name, family, names_of
from aes_desk.reports.typesetting import PaperSize, joined, typeset, unprinted_notes
from aes_desk.support.messages import Progress, counted, reported, silent
from aes_desk.values.identity import Enrolment
from aes_desk.values.score_sheet import DraftScore, ScoreRow, ScoreSheet

_ESSAY = ("section", "assignment", "date", "note", "score", "out_of", "scored_by")
_COLUMNS = ("id", "name", *_ESSAY, "measure", "measure_error", "change", "change_low", "change_high", "trend", "drafts")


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
            writer.writerow([*who, *_essay(piece), *measured, *change, trend.direction, inert(piece.drafts)])
    return output.getvalue()


def write_growth(year: YearIndex, growth: Growth, students: Sequence[Enrolment], target: Path) -> None:
    """With the mark by which Excel knows UTF-8."""
    inputs = [indexed.entry.path for indexed in year.assignments]
    with LIBRARY.writing(target):
        write_whole(target, growth_csv(year, growth, students).encode("utf-8-sig"), inputs)


def _essay(piece: Coursework) -> list[str]:
    entry, criteria = piece.assignment.entry, tuple(piece.scores)
    about = [inert(piece.section), inert(entry.title), entry.set_at.astimezone().date().isoformat(), piece.note]
    if not piece.row or (sheet := ScoreSheet(criteria, ())).total(piece.row) is None:
        return [*about, "", "", ""]
    figures = [sheet.written(piece.row), score_text(criteria, top_score(criteria))]
    return [*about, *(map(inert, figures) if criteria[0].scale.labels else figures), piece.row.scored_by]


_CAPTION = (
    "Each dot is one essay, as read by software that does not know its grade; higher is stronger. A bar shows how far "
    "off that may be. A filled dot is an essay that the teacher graded. The chart makes no comparison with anyone else."
)
_NOT_FINAL = "Not graded yet"
_COMMENTS_SHOWN = 3


def save_pages(
    year: YearIndex,
    growth: Growth,
    students: Sequence[Enrolment],
    paper: PaperSize,
    target: Path,
    progress: Progress = silent,
) -> list[str]:
    """One file, in which each student starts on a new leaf of a two-sided print. Returns notes for the teacher."""
    pages, withheld, growth = [], 0, growth.of_final_work(year)
    listed = (name for student in year.students for name in names_of(student))
    everyone = NameFinder([*listed, *(name for indexed in year.assignments for name in every_name(indexed.state))])
    on_names: list[str] = []
    for student in reported(students, "Setting the pages", progress):
        found = _for_family(portfolio(year, student), everyone, on_names)
        pages.append(typeset("student", contents(found, growth), paper))
        withheld += sum(any(piece.scores.values()) and not piece.is_final for piece in found.pieces)
    inputs = [indexed.entry.path for indexed in year.assignments]
    with LIBRARY.writing(target):
        write_whole(target, joined((page.pdf for page in pages), both_sides=True), inputs)
    held = f"Scores that you have not accepted or exported print as “{_NOT_FINAL}”: {counted(withheld, 'essay')}."
    return [held] * bool(withheld) + unprinted_notes(*pages) + list(dict.fromkeys(on_names))


def _for_family(found: Portfolio, everyone: NameFinder, notes: list[str]) -> Portfolio:
    """The page is one child's, so it names no other member of a group either. `notes` gains those for the teacher."""
    pieces, student = [], found.student
    shown = [piece.place for piece in found.pieces if piece.comment][-_COMMENTS_SHOWN:]
    for piece in found.pieces:
        if piece.key is not None and piece.row:
            writer = piece.assignment.attendance.writer_of(student.id) or student.identity
            reader = family(piece.assignment.state, piece.key, everyone, [writer.name, *names_of(student)])
            row = piece.row if piece.place in shown else replace(piece.row, comment="")
            piece = replace(piece, row=reader.row(row))
            notes += reader.notes(student.name)
        pieces.append(piece)
    return replace(found, pieces=tuple(pieces))


def contents(found: Portfolio, growth: Growth) -> dict[str, Any]:
    student, points = found.student, growth.points(found)
    # Round the student's own middle: the measure's 0 is no norm for this age or these tasks.
    middle = fmean(point.value for point in points) if points else 0
    points = [replace(point, value=point.value - middle) for point in points]
    rows = [row for piece in found.pieces for row in _rows(piece)]
    tables = [{"criteria": names, "rows": list(own)} for names, own in groupby(rows, lambda row: row["criteria"])]
    return {
        "name": student.name,
        "section": student.section,
        "tables": tables,
        "has_machine_scores": any(row["by_machine"] for table in tables for row in table["rows"]),
        "points": [vars(point) for point in points],
        "range": value_range(points),
        "growth": growth.sentence(student.id),
        "meaning": _CAPTION,
        "strengths": list(map(str, found.strengths)),
        "needs": list(map(str, found.needs)),
        "comments": [(piece.assignment.entry.title, piece.comment) for piece in found.pieces if piece.comment],
    }


def _rows(piece: Coursework) -> list[dict[str, Any]]:
    """One for each draft that has a grade to show, and always one for the latest."""
    blank = ScoreRow("", "", (None,) * len(piece.scores))
    if not (piece.row and piece.row.drafts):
        return [_row(piece, DraftScore(1, tuple(piece.scores), piece.row or blank, piece.is_final), piece.note)]
    drafts = [replace(each, is_final=piece.is_final) if each.counts else each for each in piece.row.drafts]
    return [
        _row(piece, each, f"{piece.note}, counts" if each.counts else f"Draft {each.number}")
        for each in drafts
        if each is drafts[-1] or (each.is_final and each.written)
    ]


def _row(piece: Coursework, draft: DraftScore, note: str) -> dict[str, Any]:
    shown = draft.is_final and any(draft.row.marks)
    cells = [
        written(criterion, mark) + ("*" if mark.scored_by == "model" else "") if mark else "–"
        for criterion, mark in zip(draft.criteria, draft.row.marks, strict=True)
    ]
    return {
        "criteria": [each.name for each in draft.criteria],
        "number": piece.place + 1,
        "title": piece.assignment.entry.title,
        "note": note if shown or (piece.row and piece.row.drafts) else "",
        "cells": cells if shown else [],
        "instead": draft.row.off_scale or (_NOT_FINAL if piece.has_work else piece.note),
        "by_machine": shown and draft.row.scored_by == "model",
    }
