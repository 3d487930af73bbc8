"""From a file or the clipboard to the tables in it that may be rubrics."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby
from pathlib import Path

from aes_desk.exchange.documents.extracted import DocumentTable, laid_out
from aes_desk.exchange.documents.formats import checked_package, ending, markup_source, read_document
from aes_desk.exchange.documents.html import html_tables, html_text, is_html, markdown_html
from aes_desk.exchange.documents.word.reader import WordReader
from aes_desk.exchange.files.content import (
    Format,
    Oversized,
    Unreadable,
    damage_reported,
    decode,
    format_of,
    read_bytes,
)
from aes_desk.exchange.rubrics.parsing import read_rubric, rubrics_among
from aes_desk.exchange.rubrics.systems import each_rubric
from aes_desk.exchange.rubrics.written import Grid, RubricSheet
from aes_desk.exchange.tables.delimited import split_text
from aes_desk.exchange.tables.workbooks import workbook_grids
from aes_desk.support.errors import MAX_DOCUMENT_BYTES, MAX_RUBRIC_CHARACTERS, InputError
from aes_desk.support.folders import RESOURCES

ENDINGS = (".docx", ".xlsx", ".xls", ".ods", ".csv", ".tsv", ".html", ".htm", ".md", ".txt")
_PASTED = "the pasted text"
_MARKDOWN = re.compile(r"^#+ |\| ?:?---", re.MULTILINE)
# An East Asian keyboard types wide digits and brackets.
_NARROW = {code + 0xFEE0: code for code in range(0x21, 0x7F)}
_RULING = re.compile(r"(?::?[-=_]{3,}:?)?")


def rubrics_in_file(path: Path) -> list[RubricSheet]:
    """At least one sheet, the likeliest first."""
    name = path.name
    data = read_bytes(path, MAX_DOCUMENT_BYTES, name)
    kind = format_of(data)
    if kind is Format.WORKBOOK:
        grids = workbook_grids(data, name)[0]
        return _candidates([(name if len(grids) == 1 else f"{name}, {sheet}", grid) for sheet, grid in grids.items()])
    if kind is Format.DOCX:
        with damage_reported(name):
            tables = WordReader(checked_package(data, name)).tables()
        return _candidates([*_of_document(tables, name), (name, _lines(read_document(data, name, name).text))])
    if kind is not Format.OTHER:
        remedy = "Copy its table and paste it, or save it as docx, xlsx or CSV."
        raise Unreadable(name, "A rubric cannot be read from this kind of file.", remedy)
    text = markup_source(data, name)
    if is_html(text) or ending(name) in (".html", ".htm"):
        sheets = _of_page(text, name)
    else:
        sheets = _of_text(text, name, is_table=ending(name) in (".csv", ".tsv"))
    doubt = decode(data, name).doubt
    return [replace(sheet, doubt=doubt) for sheet in sheets]


def templates() -> list[RubricSheet]:
    """The rubrics that come with the program."""
    paths = sorted((RESOURCES / "rubrics").glob("*.csv"))
    return [RubricSheet(path.stem.replace("-", " ").capitalize(), rubrics_in_file(path)[0].grid) for path in paths]


def rubrics_pasted(text: str, html: str = "") -> list[RubricSheet]:
    """A word processor's table keeps its cells apart only in the clipboard's HTML."""
    if re.search("<t[rd][ >]", html, re.IGNORECASE):
        return _of_page(markup_source(html.encode(errors="replace"), _PASTED), _PASTED)
    if not text.strip():
        raise InputError("The clipboard holds no text. Copy the rubric's table, and paste again.")
    return _of_text(text, _PASTED, is_table=False)


def _of_page(html: str, where: str) -> list[RubricSheet]:
    with damage_reported(where):
        return _candidates([*_of_document(html_tables(html), where), (where, _lines(html_text(html)))], where)


def _of_document(tables: Sequence[DocumentTable], where: str) -> list[tuple[str, Grid]]:
    """Tables of one width that follow each other may be one rubric, cut by a page's end or into criteria."""
    grids = [
        (number, table.caption, grid) for number, table in enumerate(tables, 1) if (grid := _tidied(laid_out(table)))
    ]
    found = []
    for _, alike in groupby(grids, lambda each: len(each[2][0])):
        numbers, captions, run = zip(*alike, strict=True)
        if len(run) > 1:
            whole = _one_criterion_each(captions, run) or [cells for grid in run for cells in grid]
            found.append((f"{where}, tables {numbers[0]} to {numbers[-1]}", whole))
        found += [
            (f"{where}, table {n}" if len(grids) > 1 else where, grid) for n, grid in zip(numbers, run, strict=True)
        ]
    return found


def _one_criterion_each(captions: Sequence[str], grids: Sequence[Grid]) -> Grid:
    """As one table, if each has only levels and stands under its criterion's name."""
    whole = [["Criterion", "Level", "Descriptor"]]
    for caption, grid in zip(captions, grids, strict=True):
        parsed = read_rubric(RubricSheet(caption, grid))
        criteria = parsed.criteria
        if len(criteria) != 1 or not caption or parsed.criterion_name:
            return []
        whole += [[caption, band.grades, band.description] for band in criteria[0].bands()]
    return whole


def _of_text(text: str, where: str, is_table: bool) -> list[RubricSheet]:
    if len(text) > MAX_RUBRIC_CHARACTERS:
        raise Oversized(where, f"{MAX_RUBRIC_CHARACTERS:,} characters for a rubric", "Copy the rubric by itself.")
    if _MARKDOWN.search(text) and not is_table:
        return _of_page(markdown_html(text), where)
    return _candidates([(where, split_text(text, where).grid if is_table else _grid_or_lines(text, where))])


def _grid_or_lines(text: str, where: str) -> Grid:
    # A tab after a number is only a list's indent.
    lines = _lines(re.sub(r"(?m)^(\d\d?[.)]|•)\t", r"\1 ", text))
    if sum("\t" in line for (line,) in lines) > 1:
        return split_text(f"sep=\t\n{text}", where).grid
    try:
        grid = [cells for cells in split_text(text, where).grid if cells]
    except InputError:
        return lines
    # Running text has commas too, but not the same number on every line, and a space follows each.
    is_even = len(set(map(len, grid))) == 1 and re.search(r"[,;][^\s\d]", text)
    return grid if is_even else lines


def _lines(text: str) -> Grid:
    return [[line] for line in text.splitlines() if line.strip()]


def _candidates(grids: Sequence[tuple[str, Grid]], where: str = "the file") -> list[RubricSheet]:
    sheets = [sheet for title, grid in grids for sheet in each_rubric(RubricSheet(title, _tidied(grid)))]
    return rubrics_among(sheets or [RubricSheet(where, [])])


def _tidied(grid: Grid) -> Grid:
    """A rectangle with no empty row or column."""
    rows = [list(map(_tidied_cell, row)) for row in grid]
    rows = [row for row in rows if not all(map(_RULING.fullmatch, row))]
    used = sorted({at for row in rows for at, cell in enumerate(row) if cell})
    return [[row[at] if at < len(row) else "" for at in used] for row in rows]


def _tidied_cell(cell: str) -> str:
    lines = unicodedata.normalize("NFC", cell).translate(_NARROW).splitlines()
    return "\n".join(" ".join(line.split()) for line in lines if line.strip())
