"""The sheet of grades that a second marker fills in: writing it, and reading it when it comes back."""

import io
import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from aes_desk.exchange.grades.written import OffScale, Written, is_no_grade, read_grades
from aes_desk.exchange.importing.loading import load_grade_sheet
from aes_desk.exchange.tables.headers import squashed
from aes_desk.exchange.tables.table import Row, Table
from aes_desk.support.errors import InputError
from aes_desk.support.messages import quoted
from aes_desk.text.quiz import preview_of
from aes_desk.text.tokens import fingerprint
from aes_desk.values.rubric import Criterion

CODE_LETTERS, PREFIX_LENGTH = "BDHJLMQVWXZ", 4
"""A code is such as HQXM-07. These letters hint at no rude word, and no spreadsheet takes them for a month."""
_CODE = re.compile(rf"""["'‘“]?([{CODE_LETTERS}]{{{PREFIX_LENGTH}}})\s?[-‐‑–—]\s?(\d{{1,5}})["'’”]?""", re.IGNORECASE)
_ESSAY, _BEGINS, _NOTE = "Essay", "Begins", "Your note"
_OPENING_WORDS, _LONGEST_OPENING = 7, 80
_LONGEST_LIST = 255
"""Characters, in one of Excel's drop-down lists."""


def opening_of(text: str) -> str:
    return " ".join(preview_of(text).split()[:_OPENING_WORDS])[:_LONGEST_OPENING] + "…" if text else "(on paper)"


def digest(opening: str) -> str:
    """Of what any program and encoding keep of it."""
    return fingerprint(re.sub("[^a-z0-9]", "", unicodedata.normalize("NFKD", opening).lower()))


def _title(criterion: Criterion) -> str:
    scale = criterion.scale
    return f"{criterion.name} ({scale.format(scale.low)} to {scale.format(scale.high)})"


def marking_sheet(texts: Mapping[str, str], criteria: Sequence[Criterion]) -> bytes:
    """A workbook with a row for each code."""
    import xlsxwriter

    output, header = io.BytesIO(), [_ESSAY, _BEGINS, *map(_title, criteria), _NOTE]
    with xlsxwriter.Workbook(output, {"in_memory": True}) as workbook:
        sheet, bold = workbook.add_worksheet("Grades"), workbook.add_format({"bold": True, "bottom": 1})
        # As text, a grade such as 3/4 does not become a date.
        as_text = workbook.add_format({"num_format": "@"})
        for across, title in enumerate(header):
            sheet.write_string(0, across, title, bold)
            sheet.set_column(across, across, 50 if title in (_BEGINS, _NOTE) else max(len(title) + 3, 12), as_text)
        for down, (code, text) in enumerate(texts.items(), 1):
            sheet.write_string(down, 0, code)
            sheet.write_string(down, 1, opening_of(text))
        for across, criterion in enumerate(criteria, 2):
            levels = list(map(criterion.scale.format, criterion.scale.levels))
            if len(",".join(levels)) <= _LONGEST_LIST and all(re.fullmatch(r"\w[\w +-]*", each) for each in levels):
                sheet.data_validation(1, across, len(texts), across, {"validate": "list", "source": levels})
        sheet.freeze_panes(1, 1)
    return output.getvalue()


@dataclass(frozen=True)
class MarkedRow:
    code: str
    where: str
    opening: str = ""
    grades: tuple[float | None, ...] = ()
    """One for each criterion that was sent; none for a code that was not."""
    note: str = ""


def read_marking_sheet(path: Path, sent: Mapping[str, Sequence[Criterion]]) -> tuple[list[MarkedRow], list[str]]:
    """Its rows, and warnings. `sent` has the criteria that went out with each code."""
    rows, warnings = list[MarkedRow](), list[str]()
    for table in load_grade_sheet(path):
        counts = [sum(bool(_CODE.fullmatch(cell)) for cell in table.values(at)) for at in range(len(table.header))]
        if any(counts):
            warnings += table.warnings
            rows += _rows(table, counts.index(max(counts)), sent, warnings)
    if not rows:
        raise InputError(
            f"{path.name} has no column of essay codes, such as HQXM-01. "
            "Choose the sheet or the project that you sent to your colleague."
        )
    return rows, warnings


def _rows(
    table: Table, codes: int, sent: Mapping[str, Sequence[Criterion]], warnings: list[str]
) -> Iterator[MarkedRow]:
    def cell(row: Row, *titles: str) -> str:
        at = _column(table, *titles)
        return "" if at is None else row.cells[at]

    found = {row: _CODE.fullmatch(row.cells[codes]) for row in table.rows}
    coded = {row: f"{code[1].upper()}-{int(code[2]):02}" for row, code in found.items() if code}
    for row, code in coded.items():
        grades = []
        for criterion in sent.get(code, ()):
            at = _grade_column(table, criterion)
            if stray := next((r for r in table.rows if r not in coded and not is_no_grade(r.cells[at])), None):
                raise InputError(f"{table.place(stray)} has a grade and no essay code. Put the code back, or clear it.")
            grades.append(_grade(Written(row.cells[at], table.place(row)), criterion, warnings))
        yield MarkedRow(code, table.place(row), cell(row, _BEGINS), tuple(grades), cell(row, _NOTE, "Note", "Comment"))


def _column(table: Table, *titles: str) -> int | None:
    """That of the first title which the table has."""
    for title in titles:
        found = [at for at, header in enumerate(table.header) if squashed(header) == squashed(title)]
        found = [at for at in found if table.header[at] == title] or found
        if len(found) > 1:
            raise InputError(f"{table.title} has two columns called {quoted(title)}. Delete or rename one.")
        if found:
            return found[0]
    return None


def _grade_column(table: Table, criterion: Criterion) -> int:
    if (at := _column(table, _title(criterion), criterion.name)) is None:
        raise InputError(f"{table.title} has no column “{_title(criterion)}”. Give the column that heading again.")
    return at


def _grade(cell: Written, criterion: Criterion, warnings: list[str]) -> float | None:
    scale = criterion.scale
    # Beside the top grade, a lone 1 on a scale of 100 cannot pass for a workbook's 100%.
    cells = {"own": cell, "top": Written(scale.format(scale.high), "")}
    try:
        grades, changes = read_grades(cells, scale, rounding=False, choice="")
    except OffScale as error:
        raise InputError(
            f"{cell.where}: {quoted(cell.text)} is not a grade for {quoted(criterion.name)}, whose scale is {scale}. "
            "Correct or clear it."
        ) from error
    warnings += changes
    return grades.get("own")
