"""Text whose cells are parted by commas, semicolons, tabs or bars."""

import csv
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import islice

from aes_desk.exchange.files.content import Oversized
from aes_desk.exchange.tables.headers import meaning
from aes_desk.exchange.tables.table import Table, find_header, make_table
from aes_desk.support.errors import MAX_ESSAY_CHARACTERS, MAX_TABLE_CELLS, MAX_TABLE_COLUMNS, MAX_TABLE_ROWS, InputError

_DELIMITERS = ",;\t|"
_EXCEL_HINT = re.compile(r'"?sep=(.)"?[,;\t]*[\r\n]', re.IGNORECASE)
_LINE = re.compile(r"[^\r\n]++(?:\r\n?|\n)?|\r\n?|\n")
_LONGEST_CELL = 20 * MAX_ESSAY_CHARACTERS
_SAMPLE_CHARACTERS = 100_000
_SAMPLE_ROWS = 50
_QUOTE_REMEDY = "Close the quotation mark, or check the file in a spreadsheet and save it as xlsx."


class _BadQuotes(InputError):
    pass


@dataclass(frozen=True)
class Delimited:
    delimiter: str
    quoted: bool
    grid: list[list[str]]
    line_ends: list[int]
    """For each row of the grid, how many lines of the text have been used when it ends."""


def text_table(text: str, file: str) -> Table | None:
    return checked_table(split_text(text, file), file)


def split_text(text: str, file: str) -> Delimited:
    # Python's own limit is close to ours for an essay, which is checked later, when its column is known.
    csv.field_size_limit(_LONGEST_CELL)
    hint = _EXCEL_HINT.match(text)
    delimiter = hint[1] if hint and hint[1] in _DELIMITERS else max(_DELIMITERS, key=lambda mark: _fit(text, mark))
    # A bound for the reading itself. It is loose, since essays hold commas and spreadsheets save empty rows.
    if text.count(delimiter) + 4 * text.count("\n") > 4 * MAX_TABLE_CELLS:
        raise _too_large(file)
    split = _split(text, delimiter, file)
    if hint:
        split.grid[0] = []
    check_size(sum(map(bool, split.grid)), max(map(len, split.grid), default=0), file)
    return split


def lines_of(text: str) -> Iterator[str]:
    """With their ends. `splitlines` also breaks at characters that CSV does not, and `StringIO` copies the text."""
    return (line[0] for line in _LINE.finditer(text))


def check_size(rows: int, columns: int, where: str) -> None:
    if rows * columns > MAX_TABLE_CELLS or rows > MAX_TABLE_ROWS or columns > MAX_TABLE_COLUMNS:
        raise _too_large(where)


def _too_large(where: str) -> Oversized:
    limit = f"{MAX_TABLE_ROWS:,} rows, {MAX_TABLE_COLUMNS:,} columns or {MAX_TABLE_CELLS:,} cells"
    return Oversized(where, limit, "Copy the rows and columns that you need into a new file.")


def _fit(text: str, delimiter: str) -> tuple[int, bool, float, int]:
    """Higher for a delimiter that gives known headers and rows of one width."""
    reader = csv.reader(lines_of(text[:_SAMPLE_CHARACTERS]), delimiter=delimiter, skipinitialspace=True)
    grid = [cells[:MAX_TABLE_COLUMNS] for cells in islice(filter(any, reader), _SAMPLE_ROWS)]
    if not grid:
        return 0, True, 1, 0
    start, has_header = find_header(grid)
    width = len(grid[start])
    even = sum(len(cells) == width for cells in grid[start:]) / len(grid[start:])
    known = sum(meaning(cell[:200])[0] is not None for cell in grid[start]) if has_header else 0
    return known, width > 1 and (even > 0.5 or known > 0), even, width


def _split(text: str, delimiter: str, file: str) -> Delimited:
    """Strict about quotation marks, because a lenient reader lets a stray one swallow the rows after it."""
    with suppress(_BadQuotes):
        return _read_rows(text, delimiter, file, quoted=True)
    try:
        # Spaces after a closing quotation mark are the one liberty that is safe to allow.
        return _read_rows(re.sub(rf'(?<=")[ \xa0]+(?=[{delimiter}\r\n]|\Z)', "", text), delimiter, file, quoted=True)
    except _BadQuotes:
        # Some programs never quote, and then an essay may well begin with a quotation mark.
        split = _read_rows(text, delimiter, file, quoted=False)
        if delimiter != "\t" or len({len(cells) for cells in split.grid if cells}) > 1:
            raise
        return split


def _read_rows(text: str, delimiter: str, file: str, quoted: bool) -> Delimited:
    split, filled = Delimited(delimiter, quoted, [], []), 0
    quote = '"' if quoted else None
    reader = csv.reader(lines_of(text), delimiter=delimiter, quotechar=quote, skipinitialspace=True, strict=True)
    try:
        for cells in reader:
            filled += any(cells)
            check_size(filled, len(cells), file)
            split.grid.append(cells if any(cells) else [])
            split.line_ends.append(reader.line_num)
    except csv.Error as error:
        place = f"{file}, row {len(split.grid) + 1} (line {split.line_ends[-1] + 1 if split.line_ends else 1})"
        if "field limit" in str(error):
            limit = f"{MAX_ESSAY_CHARACTERS:,} characters for an essay"
            raise Oversized(place, limit, "Shorten it, or close its quotation mark.") from error
        raise _BadQuotes(f"{place}: a quotation mark is not closed where its cell ends. {_QUOTE_REMEDY}") from error
    return split


def checked_table(split: Delimited, file: str) -> Table | None:
    """The table, unless its cells have plainly slipped into the wrong rows or columns."""
    table = make_table(split.grid, file)
    if table is None or not table.rows:
        return table
    width = len(split.grid[(table.header_number or table.rows[0].number) - 1])
    short = []
    for row in table.rows:
        cells = split.grid[row.number - 1]
        if any(row.cells[width:]):
            raise InputError(
                f"{table.place(row)} has more cells than the table has columns. Put quotation marks round any essay "
                f"or grade that holds “{split.delimiter}”, or save the file again from a spreadsheet."
            )
        if _holds_rows(cells, split.delimiter):
            raise InputError(f"{table.place(row)}: a quotation mark joins it to the rows below. {_QUOTE_REMEDY}")
        if len(cells) < min(width, len(table.header)):
            short.append(row)
    if not short:
        return table
    warning = (
        f"{table.place(short[0])} has fewer cells than the table has columns ({len(short):,} such in all). Check that "
        "no essay is cut off at a line end: an essay of several lines needs quotation marks round it."
    )
    return replace(table, warnings=(*table.warnings, warning))


def _holds_rows(cells: list[str], delimiter: str) -> bool:
    """Whether a cell holds the end of one row and the start of another, as it does between two stray quotes."""
    mark = re.escape(delimiter)

    def like(cell: str, required: bool) -> str:
        if re.fullmatch(r"[\d.,]*", cell[:40]):
            return r"[\d.]{1,20}" if cell and required else r"[\d.]{0,20}"
        digit = rf"(?=[^{mark}\n]{{0,40}}\d)" if re.search(r"\d", cell[:40]) else ""
        return rf"{digit}[^{mark}\n]{{0,60}}"

    for at, cell in enumerate(cells):
        if "\n" in cell and delimiter in cell and len(cells) > 1:
            # A grade after the essay may be missing, but hardly an id before it.
            tail = "".join(mark + like(other, required=False) for other in cells[at + 1 :])
            head = "".join(like(other, required=True) + mark for other in cells[:at])
            # Prose, too, has commas on both sides of a line end; it takes a number or a tab to tell them apart.
            telling = delimiter == "\t" or any(re.search(r"\d", other[:40]) for other in cells[:at] + cells[at + 1 :])
            if telling and re.search(rf"{tail}\r?\n{head}(?=[^\s\d])", cell):
                return True
    return False
