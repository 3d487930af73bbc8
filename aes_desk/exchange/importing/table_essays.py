"""The essays in a table's rows."""

import re
from collections.abc import Callable
from dataclasses import replace

from aes_desk.exchange.documents.markup import html_text
from aes_desk.exchange.documents.reading import is_link, link_only
from aes_desk.exchange.importing.columns import split_values
from aes_desk.exchange.students.student import Student
from aes_desk.exchange.systems.known import layout_of
from aes_desk.exchange.tables.choices import ChoiceNeeded
from aes_desk.exchange.tables.headers import HeaderRole, squashed
from aes_desk.exchange.tables.table import Row, Table, is_prose
from aes_desk.support.errors import InputError, LimitError
from aes_desk.support.limits import MAX_ESSAY_CHARACTERS, MAX_ESSAYS
from aes_desk.support.phrases import listed, quoted
from aes_desk.text.normalise import tidy
from aes_desk.values.essays import Essay, EssayBatch, Skipped

_HTML_START = re.compile(r"<(p|div|h[1-6]|ul|ol)\b[^<>]*>", re.IGNORECASE)
_HTML_END = re.compile(r"(</(p|div|h[1-6]|ul|ol)>|<br ?/?>)$", re.IGNORECASE)
_FULL_CELL = 32_767


def rows_where(table: Table, where: tuple[str, str] | None, warnings: list[str]) -> Table:
    """The rows of one prompt. Essays on different prompts must not be scored as one class."""
    if where is None:
        for column in table.having(HeaderRole.PROMPT)[:1]:
            if values := split_values(table, column):
                warnings.append(
                    f"{table.title} may hold several prompts: {quoted(table.labels[column])} has {listed(values)}. "
                    "All were read; split by that column to take one."
                )
        return table
    column = table.column(where[0], "where")
    rows = tuple(row for row in table.rows if row.cells[column].casefold() == where[1].strip().casefold())
    if not rows:
        known = listed(dict.fromkeys(table.values(column)))
        message = f"{table.title}: no row has {quoted(where[1])} under {quoted(where[0])}. Choose from {known}."
        raise ChoiceNeeded(message, "where")
    return replace(table, rows=rows)


def read_essays(table: Table, writers: list[Student], column: int) -> tuple[EssayBatch, dict[str, Row]]:
    """The essays, without grades, and the row that each came from."""
    if len(writers) > MAX_ESSAYS:
        raise LimitError(f"{table.title} has more than the limit of {MAX_ESSAYS:,} essays. Split it by prompt.")
    has_ids = any(writer.keys and writer.keys[0] for writer in writers)
    says_who = has_ids or any(writer.name for writer in writers)
    essay_text = layout_of(table).essay_text
    essays: dict[str, Essay] = {}
    rows: dict[str, Row] = {}
    skipped, warnings = [], []
    for count, writer in enumerate(writers, 1):
        row, key = writer.row, "".join(writer.keys[:1])
        place = table.place(row)
        if is_prose(key):
            raise InputError(
                f"{place}: {quoted(key)} is not an id. If it is part of the essay above, put quotation marks round "
                "that whole essay; if it is a note, delete the row."
            )
        if says_who and not (key or writer.name or row.cells[column]):
            skipped.append(Skipped(place, "The row has no id, name or essay.", "If it is a student's, fill them in."))
            continue
        if is_link(row.cells[column]):
            skipped.append(link_only(f"{writer.label} in {place}" if writer.label else place).skipped)
            continue
        if has_ids and not key:
            warnings.append(f"{place} has no id, so it was given “essay-{count}”.")
        if len(row.cells[column]) == _FULL_CELL:
            warnings.append(f"{place}: the essay fills a spreadsheet cell, so its end may have been cut off.")
        essay = Essay(key or f"essay-{count}", writer.name, _text(row.cells[column], place, essay_text))
        if other := rows.get(essay.id):
            kept = _one_of(table, other, row, essay.id)
            dropped = other if kept is row else row
            reason = f"{writer.label} is in the table twice, and row {kept.number} was read."
            skipped.append(Skipped(table.place(dropped), reason, "To use this row, delete the other."))
            if kept is other:
                continue
        essays[essay.id], rows[essay.id] = essay, row
    return EssayBatch(tuple(essays.values()), (), tuple(skipped), tuple(warnings), has_ids), rows


def _text(cell: str, place: str, essay_text: Callable[[str], str]) -> str:
    if len(cell) > MAX_ESSAY_CHARACTERS:
        raise LimitError(f"{place}: the essay is past the limit of {MAX_ESSAY_CHARACTERS:,} characters. Shorten it.")
    cell = cell.replace("_x000D_", "")  # A workbook's carriage return, which some converters leave escaped.
    if _HTML_START.match(cell) and _HTML_END.search(cell[-10:]):
        return tidy(html_text(cell))
    return tidy(essay_text(cell))


def _one_of(table: Table, first: Row, second: Row, key: str) -> Row:
    """Of two rows with one id, the copy or the later attempt. Anything else may be two students."""
    if first.cells == second.cells:
        return first
    one_prompt = all(first.cells[at] == second.cells[at] for at in table.having(HeaderRole.PROMPT)[:1])
    one_name = all(first.cells[at] == second.cells[at] for at in table.having(HeaderRole.NAME)[:1])
    if one_prompt and one_name and (order := table.having(HeaderRole.WHEN)):
        return _later(first, second, order[0], numbered=squashed(table.header[order[0]]) == "attempt")
    if re.fullmatch(r"[\d.,]+E\+\d+", key, re.IGNORECASE):
        remedy = "A spreadsheet has shortened long ids: download the file again, and do not save it from there."
    else:
        remedy = "Give each essay its own id, take one prompt at a time, or choose another id column or none."
    places = f"{table.title}, rows {first.number} and {second.number}"
    raise ChoiceNeeded(f"{places} have the same id, {quoted(key)}. {remedy}", "id_column" if one_prompt else "where")


def _later(first: Row, second: Row, column: int, numbered: bool) -> Row:
    """By attempt number or year-first date. Other dates are ambiguous, and forms list responses as they arrive."""

    def moment(row: Row) -> list[int]:
        cell = row.cells[column][:60].upper()
        parts = [int(part) for part in re.findall(r"\d+", cell)]
        if len(parts) > 3 and re.search(r"\b[AP]M\b", cell):
            parts[3] = parts[3] % 12 + 12 * (" PM" in cell)
        return parts if numbered or re.match(r"\d{4}\D", cell) else []

    return first if moment(first) > moment(second) else second
