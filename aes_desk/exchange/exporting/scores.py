"""A class's scores as CSV, as a workbook, or as text to paste into a spreadsheet."""

import csv
import io
from collections.abc import Iterable
from pathlib import Path

from aes_desk.exchange.exporting.readers import for_staff
from aes_desk.exchange.files.atomic import write_whole
from aes_desk.support.errors import ExportError
from aes_desk.values.scales import Scale
from aes_desk.values.score_sheet import CriterionScore, DraftScore, ScoreRow, ScoreSheet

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
    rows = for_staff(sheet).by_student().rows
    if not (most := max((len(row.drafts) for row in rows), default=0)):
        return [header, *(_row(sheet, row) for row in rows)]
    header += ["counted_draft", *(f"draft_{n}{ending}" for n in range(1, most + 1) for ending in ("", "_scored_by"))]
    return [header, *(_row(sheet, row) + _drafts(sheet, row, most) for row in rows)]


def _row(sheet: ScoreSheet, row: ScoreRow) -> list[Cell]:
    marks = [_mark(mark, criterion.scale) for mark, criterion in zip(row.marks, sheet.criteria, strict=True)]
    flags = [*dict.fromkeys(flag.kind.label for flag in row.flags), *([row.penalty] if row.penalty else [])]
    notes = ["; ".join(flags), "yes" if row.reviewed else "no", row.comment]
    # The criteria's 80% ranges do not add up to an 80% range, so the total has none.
    overall: list[Cell] = [*_total(sheet, row), "", ""]
    marks = [overall] * len(marks) if row.off_scale else marks
    if len(marks) == 1:
        return [row.id, row.name, *marks[0], *notes]
    return [row.id, row.name, *overall, *notes, *(cell for mark in marks for cell in mark)]


def _total(sheet: ScoreSheet, row: ScoreRow) -> list[Cell]:
    """With who gave it. Missing work has no number."""
    if not row.is_complete:
        return ["", ""]
    is_label = len(sheet.criteria) == 1 and sheet.criteria[0].scale.labels and not row.off_scale
    total = sheet.total(row)
    return [sheet.written(row) if is_label else "" if total is None else total, row.scored_by]


def _drafts(sheet: ScoreSheet, row: ScoreRow, most: int) -> list[Cell]:
    """A student who has not revised has only a first draft."""
    drafts = row.drafts or (DraftScore(1, sheet.criteria, row, row.reviewed, counts=True),)
    cells = [cell for each in drafts for cell in _total(ScoreSheet(each.criteria, ()), each.row)]
    return [next(each.number for each in drafts if each.counts), *cells, *[""] * 2 * (most - len(drafts))]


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
