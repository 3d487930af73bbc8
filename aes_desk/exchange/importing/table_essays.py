"""The essays in a table's rows."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import replace

from aes_desk.exchange.documents.formats import is_link, link_only
from aes_desk.exchange.importing.columns import split_values
from aes_desk.exchange.systems.known import layout_of
from aes_desk.exchange.systems.system import GROUP_WORD
from aes_desk.exchange.tables.cells import cell_text
from aes_desk.exchange.tables.choices import ChoiceNeeded
from aes_desk.exchange.tables.headers import HeaderRole, squashed
from aes_desk.exchange.tables.table import Row, Student, Table, is_prose
from aes_desk.support.errors import MAX_ESSAY_CHARACTERS, MAX_ESSAYS, InputError, LimitError
from aes_desk.support.messages import listed, quoted
from aes_desk.values.essays import Essay, EssayBatch, Skipped

_GROUP = re.compile(rf"{GROUP_WORD}(name)?")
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


def read_essays(
    table: Table, writers: list[Student], column: int, keeps_links: bool
) -> tuple[EssayBatch, dict[str, Row]]:
    """The essays, without grades, and the row that each came from."""
    if len(writers) > MAX_ESSAYS:
        raise LimitError(f"{table.title} has more than the limit of {MAX_ESSAYS:,} essays. Split it by prompt.")
    has_ids = any(writer.keys and writer.keys[0] for writer in writers)
    says_who = has_ids or any(writer.name for writer in writers)
    essay_text = layout_of(table).essay_text
    groups = _groups(table, [writer.row for writer in writers], column)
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
        if len(text := cell_text(row.cells[column], essay_text)) > MAX_ESSAY_CHARACTERS:
            raise LimitError(
                f"{place}: the essay is past the limit of {MAX_ESSAY_CHARACTERS:,} characters. Shorten it."
            )
        if is_link(text) and not keeps_links:
            skipped.append(link_only(f"{writer.label} in {place}" if writer.label else place).skipped)
            continue
        if has_ids and not key:
            warnings.append(f"{place} has no id, so it was given “essay-{count}”.")
        if len(row.cells[column]) == _FULL_CELL:
            warnings.append(f"{place}: the essay fills a spreadsheet cell, so its end may have been cut off.")
        own = key or f"essay-{count}"
        if own in rows:
            warnings.append(
                f"{table.title}: rows {rows[own].number} and {row.number} have the id {quoted(own)}, but seem to be "
                "two students'. Both were kept: correct the id that is wrong."
            )
            own = next(free for number in range(2, len(writers) + 2) if (free := f"{own} ({number})") not in rows)
        others, group = tuple(filter(None, writer.keys[1:])), groups.get(row.number, "")
        essays[own], rows[own] = Essay(own, writer.name, text, other_ids=others, group=group), row
    if not has_ids:
        warnings += shared_names(essays.values())
    return EssayBatch(tuple(essays.values()), (), tuple(skipped), tuple(warnings), has_ids), rows


def shared_names(essays: Iterable[Essay]) -> list[str]:
    """A warning, if essays bear one name with no id to tell their writers apart."""
    names = Counter(essay.name for essay in essays if essay.name)
    twice = listed(name for name, count in names.items() if count > 1)
    return [f"More than one essay has the name {twice}. All were kept: delete any that is a copy."] if twice else []


def _groups(table: Table, rows: list[Row], essay: int) -> dict[int, str]:
    """By row number. A column headed "Group" as often means a class, whose members wrote an essay each."""
    column = next((at for at, header in enumerate(table.header) if _GROUP.fullmatch(squashed(header[:200]))), None)
    if column is None:
        return {}
    members: dict[str, list[Row]] = defaultdict(list)
    for row in rows:
        members[row.cells[column]].append(row)
    return {
        row.number: group
        for group, own in members.items()
        if len(own) > 1 and is_prose(own[0].cells[essay]) and len({row.cells[essay] for row in own}) == 1
        for row in own
    }
