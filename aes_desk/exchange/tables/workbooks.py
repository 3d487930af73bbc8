"""Excel and OpenDocument spreadsheets."""

import io
import re
from collections.abc import Iterator
from dataclasses import replace
from functools import reduce

from aes_desk.exchange.files.content import Oversized, Package, Unreadable, damage_reported, megabytes
from aes_desk.exchange.tables.delimited import check_size
from aes_desk.exchange.tables.table import Table, make_table
from aes_desk.support.errors import MAX_TABLE_BYTES
from aes_desk.support.messages import counted

_FILLED_CELL = re.compile(rb'<(?:\w+:)?c r="([A-Z]{1,3})(\d{1,7})"[^<>/]*>')
# calamine reads these as empty: an error other than #N/A, and a formula whose result was not saved.
_FAILED_CELL = re.compile(rb'<v>#(?!N/A)|<c [^<>]*(?<!"str")><f\b[^<]*(?:</f>)?(?:<v ?/>|<v></v>)?</c>|-type="error"')
_ODS_TAG = re.compile(rb"<table:(?:covered-)?table(-row|-cell)?([ />][^<]*)")
_ODS_REPEAT = re.compile(rb'-repeated="(\d{1,18})"')


def workbook_tables(data: bytes, file: str) -> list[Table]:
    """One for each visible sheet that holds anything."""
    grids, failed = workbook_grids(data, file)
    tables = (make_table(grid, file, name) for name, grid in grids.items())
    warning = (
        f"{file} has {counted(failed, 'cell')} with an error or a formula that was never calculated, read as empty. "
        "If a grade or an essay is missing, mend its cell in a spreadsheet."
    )
    return [replace(table, warnings=(*table.warnings, warning)) if failed else table for table in tables if table]


def workbook_grids(data: bytes, file: str) -> tuple[dict[str, list[list[str]]], int]:
    """The cells of each visible sheet, by its name, and how many hold an error."""
    from python_calamine import CalamineWorkbook, PasswordError, SheetTypeEnum, SheetVisibleEnum

    with damage_reported(file):
        failed = 0
        if data.startswith(b"PK"):
            package = Package(data)
            for xml, extent in _packed_sheets(package, file):
                # calamine lays out the whole rectangle up to the farthest cell, and aborts the process if it cannot.
                check_size(*extent, file)
                failed += sum(1 for _ in _FAILED_CELL.finditer(xml))
            data = package.standard()
        try:
            workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
        except PasswordError as error:
            raise Unreadable(file, "It is locked with a password.", "Save a copy without one.") from error
        grids = {}
        for about in workbook.sheets_metadata:
            if about.typ == SheetTypeEnum.WorkSheet and about.visible == SheetVisibleEnum.Visible:
                sheet = workbook.get_sheet_by_name(about.name)
                if sheet.end is not None:
                    check_size(sheet.end[0] + 1, sheet.end[1] + 1, file)
                    grids[about.name] = sheet.to_python(skip_empty_area=False)
    return {name: [list(map(_as_text, cells)) for cells in grid] for name, grid in grids.items()}, failed


def _packed_sheets(package: Package, file: str) -> Iterator[tuple[bytes, tuple[int, int]]]:
    """The XML of an xlsx or ods file's sheets, with how many rows and columns it spans."""
    if sum(package.sizes.values()) > MAX_TABLE_BYTES:
        raise Oversized(file, f"{megabytes(MAX_TABLE_BYTES)} unpacked", "Save the sheet that you need by itself.")
    for name in package.sizes:
        if name.startswith("xl/worksheets/") or name == "content.xml":
            xml = package.read(name)
            yield xml, _ods_extent(xml) if name == "content.xml" else _xlsx_extent(xml)


def _xlsx_extent(xml: bytes) -> tuple[int, int]:
    rows, letters = 0, {b"A"}
    for cell in _FILLED_CELL.finditer(xml):
        letters.add(cell[1])
        rows = max(rows, int(cell[2]))
    return rows, max(reduce(lambda total, code: total * 26 + code - 64, name, 0) for name in letters)


def _ods_extent(xml: bytes) -> tuple[int, int]:
    """One tag can stand for a million rows. Empty ones after the last value cost nothing."""
    rows = columns = down = across = 0
    for tag in _ODS_TAG.finditer(xml):
        count = int(repeat[1]) if (repeat := _ODS_REPEAT.search(tag[2])) else 1
        if tag[1] is None:
            down = 0
        elif tag[1] == b"-row":
            down, across = down + count, 0
        else:
            across += count
            if b"value" in tag[2]:
                rows, columns = max(rows, down), max(columns, across)
    return rows, columns


def _as_text(cell: object) -> str:
    # A spreadsheet shows 15 digits, and shows the whole number 7 without a point.
    return f"{cell:.15g}" if isinstance(cell, float) else str(cell)
