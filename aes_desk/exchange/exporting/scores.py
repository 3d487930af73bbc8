"""A class's scores as CSV, as a workbook, or as text to paste into a spreadsheet."""

import csv
import io
from collections.abc import Iterable
from pathlib import Path

from aes_desk.exchange.exporting.readers import for_staff
from aes_desk.exchange.files.atomic import write_whole
from aes_desk.support.errors import ExportError
from aes_desk.values.scales import Scale
from aes_desk.values.score_sheet import PENALTY, CriterionScore, ScoreRow, ScoreSheet

Cell = str | float

_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r", "\n")
_MARK_FIELDS = ("scored_by", "low", "high")
_OTHER_FORMATS = (".xls", ".ods", ".pdf", ".docx", ".json", ".aesdesk")
_WIDEST_COLUMN = 60


def write_scores(sheet: ScoreSheet, target: Path, inputs: Iterable[Path] = ()) -> None:
    """Write a workbook if the name ends in .xlsx, else separated text with the mark by which Excel knows UTF-8."""
    suffix, rows = checked_suffix(target), _rows(sheet)
    data = _workbook(rows) if suffix == ".xlsx" else _text(rows, "\t" if suffix == ".tsv" else ",").encode("utf-8-sig")
    write_whole(target, data, inputs)


def checked_suffix(target: Path) -> str:
    suffix = target.suffix.lower()
    if suffix in _OTHER_FORMATS:
        raise ExportError(f"{target}: scores cannot be written as {suffix}. End the name with .csv or .xlsx.")
    return suffix


def clipboard_text(sheet: ScoreSheet) -> str:
    """Tab-separated, one line for each essay."""
    rows = [[" ".join(cell.split()) if isinstance(cell, str) else cell for cell in row] for row in _rows(sheet)]
    return _text(rows, "\t", line_end="\n")


def _rows(sheet: ScoreSheet) -> list[list[Cell]]:
    header: list[Cell] = ["id", "name", "score", *_MARK_FIELDS, "flags", "reviewed", "comment"]
    if len(sheet.criteria) > 1:
        for criterion in sheet.criteria:
            # A program that reads the file by header must still find the total under "score".
            name = f"{criterion.name} (criterion)" if criterion.name in header else criterion.name
            header += [name, *(f"{name}_{field}" for field in _MARK_FIELDS)]
    return [header, *(_row(sheet, row) for row in for_staff(sheet).by_student().rows)]


def _row(sheet: ScoreSheet, row: ScoreRow) -> list[Cell]:
    marks = [_mark(mark, criterion.scale) for mark, criterion in zip(row.marks, sheet.criteria, strict=True)]
    flags = [*dict.fromkeys(flag.kind.label for flag in row.flags), *([PENALTY] if row.is_penalty else [])]
    notes = ["; ".join(flags), "yes" if row.reviewed else "no", row.comment]
    if len(marks) == 1:
        return [row.id, row.name, *marks[0], *notes]
    total = sheet.total(row)
    # The criteria's 80% ranges do not add up to an 80% range, so the total has none.
    overall: list[Cell] = ["", ""] if total is None else [total, row_scored_by(row)]
    return [row.id, row.name, *overall, "", "", *notes, *(cell for mark in marks for cell in mark)]


def row_scored_by(row: ScoreRow) -> str:
    """A total is the model's if any part of it is."""
    return "model" if any(mark and mark.scored_by == "model" for mark in row.marks) else "teacher"


def _mark(mark: CriterionScore | None, scale: Scale) -> list[Cell]:
    def level(value: float | None) -> Cell:
        return "" if value is None else scale.format(value) if scale.labels else value

    return [level(mark.score), mark.scored_by, level(mark.low), level(mark.high)] if mark else ["", "", "", ""]


def _text(rows: list[list[Cell]], delimiter: str, line_end: str = "\r\n") -> str:
    output = io.StringIO()
    writer = csv.writer(output, delimiter=delimiter, lineterminator=line_end)
    writer.writerows([inert(cell) if isinstance(cell, str) else f"{cell:.10g}" for cell in row] for row in rows)
    return output.getvalue()


def inert(text: str) -> str:
    """An apostrophe stops a spreadsheet from running a student's text as a formula."""
    return f"'{text}" if text.startswith(_FORMULA_STARTS) else text


def _workbook(rows: list[list[Cell]]) -> bytes:
    import xlsxwriter

    output = io.BytesIO()
    with xlsxwriter.Workbook(output, {"in_memory": True}) as workbook:
        worksheet = workbook.add_worksheet("Scores")
        bold = workbook.add_format({"bold": True, "bottom": 1})
        for down, row in enumerate(rows):
            for across, cell in enumerate(row):
                if not isinstance(cell, str):
                    worksheet.write_number(down, across, cell)
                elif len(cell) > worksheet.xls_strmax:
                    raise ExportError(f"A comment on {row[0]} is longer than a spreadsheet cell. Export as CSV.")
                elif cell:
                    worksheet.write_string(down, across, cell, None if down else bold)
        for across, column in enumerate(zip(*rows, strict=True)):
            worksheet.set_column(across, across, min(max(len(str(cell)) for cell in column) + 4, _WIDEST_COLUMN))
        worksheet.freeze_panes(1, 2)
        worksheet.autofilter(0, 0, len(rows) - 1, len(rows[0]) - 1)
    return output.getvalue()
