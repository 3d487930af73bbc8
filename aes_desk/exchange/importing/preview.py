"""Reading loaded files under a user's choices. It is quick, so that it can be redone after each correction."""

import re
from dataclasses import replace

from aes_desk.exchange.importing import columns
from aes_desk.exchange.importing.attempts import Attempts
from aes_desk.exchange.importing.findings import Preview
from aes_desk.exchange.importing.grade_sheet import join
from aes_desk.exchange.importing.loading import Loaded
from aes_desk.exchange.importing.preview_grades import keep_columns, read_columns
from aes_desk.exchange.importing.roster import students
from aes_desk.exchange.importing.submissions import Documents
from aes_desk.exchange.importing.table_essays import read_essays, rows_where
from aes_desk.exchange.tables.choices import NO_COLUMN, Choices
from aes_desk.exchange.tables.table import Row, Table, pick_sheet
from aes_desk.support.errors import InputError
from aes_desk.support.phrases import counted, listed
from aes_desk.text.not_essays import not_an_essay_note, not_essays
from aes_desk.values.essays import EssayBatch, Skipped, prompt_of

# What UTF-8, a Mac's apostrophes, Polish letters and other alphabets look like when read as Windows-1252.
_GARBLED = re.compile("â€|Ã[\xa0-\xbf]|[a-z][Õ³¹¿][a-z]|[\xc0-\xff]{4}|\ufffd")


def preview(
    loaded: Loaded,
    choices: Choices | None = None,
    grade_sheet: tuple[Table, ...] = (),
    needs_grades: bool = False,
    keeps_unread: bool = False,
) -> Preview:
    """With `keeps_unread`, a student with only a link or an unreadable file is kept, for the teacher to grade."""
    result = Preview(choices or Choices())
    try:
        rows = _read_table(result, loaded, keeps_unread) if isinstance(loaded, tuple) else {}
        if not isinstance(loaded, tuple):
            _take(result, loaded.batch if isinstance(loaded, Documents) else loaded)
        _check_texts(result)
        if keeps_unread and isinstance(loaded, Documents) and loaded.unread:
            result.essays += loaded.unread
            whose = listed(essay.name or essay.id for essay in loaded.unread)
            result.warnings.append(f"Kept without text, so that you can grade the original: {whose}.")
        if grade_sheet:
            _join(result, grade_sheet)
        if isinstance(loaded, EssayBatch) and not grade_sheet:
            keep_columns(result, loaded)
        else:
            read_columns(result, rows, loaded.assignment if isinstance(loaded, Documents) else "")
        if needs_grades and not any(column.grades for column in result.columns):
            raise InputError(
                "These essays came with no grades to learn from. Choose their column, or add a grade sheet."
            )
    except InputError as problem:
        result.problem = problem
    return result


def _take(result: Preview, batch: EssayBatch) -> None:
    result.essays, result.has_own_ids = batch.essays, batch.has_own_ids
    result.skipped += batch.skipped
    result.warnings += batch.warnings


def _read_table(result: Preview, tables: tuple[Table, ...], keeps_links: bool) -> dict[str, Row]:
    given = result.used
    with_essays = [table for table in tables if columns.essay_candidates(table)] if len(tables) > 1 else []
    whole = (with_essays or tables)[0] if given.sheet is None else pick_sheet(tables, given.sheet, "sheet")
    result.table, result.used = whole, replace(given, sheet=whole.key)
    result.warnings += whole.warnings
    reason, remedy = "Sheets are read one at a time, and this one seems to hold essays too.", "Import it next."
    result.skipped += [Skipped(table.title, reason, remedy) for table in with_essays if table is not whole]
    if not whole.rows:
        raise InputError(f"{whole.title} has a header and no essays. Add a row for each essay.")
    table = rows_where(whole, given.where, result.warnings)

    def chosen(name: str | None, choice: str) -> list[int] | None:
        return None if name is None else [table.column(name, choice)] if name != NO_COLUMN else []

    essay = (
        table.column(given.essay_column, "essay_column")
        if given.essay_column
        else columns.guess_essay(table, result.warnings)
    )
    keys, names = chosen(given.id_column, "id_column"), chosen(given.name_column, "name_column")
    guessed = [at for at in columns.key_columns(table) if at != essay] if keys is None else []
    keys = guessed[:1] if keys is None else keys
    # A second column of numbers may only count the responses, but an address says who wrote one.
    addresses = [at for at in guessed[1:] if any("@" in cell for cell in table.values(at))]
    names = [at for at in columns.name_columns(table) if at != essay] if names is None else names
    result.used = replace(
        result.used,
        essay_column=table.labels[essay],
        id_column="".join(table.labels[at] for at in keys),
        name_column=" + ".join(table.labels[at] for at in names),
    )
    attempts = Attempts(table, essay, given.date_order, result.skipped, result.warnings)
    batch, rows = read_essays(table, attempts.latest(students(table, keys + addresses, names)), essay, keeps_links)
    result.used = replace(result.used, date_order=attempts.order)
    _take(result, batch)
    return rows


def _join(result: Preview, grade_sheet: tuple[Table, ...]) -> None:
    numbered = result.table is not None and not result.has_own_ids
    named = any(essay.name for essay in result.essays)
    result.join = joined = join(result.essays, grade_sheet, result.used)
    result.essays = tuple(map(joined.named, result.essays))
    result.used = replace(result.used, grades_sheet=joined.table.key)
    result.skipped += joined.skipped()
    result.warnings += joined.warnings()
    if numbered and not named and joined.matched:
        result.warnings.append(
            f"The essays have no ids or names, so {joined.table.title} was matched by the order of their rows. "
            "Check that it has not changed."
        )


def _check_texts(result: Preview) -> None:
    if not result.essays:
        causes = [f"{skip.where}: {skip.reason} {skip.remedy}" for skip in result.skipped[:3]]
        others = [f"{len(result.skipped) - 3:,} more could not be read."] if len(result.skipped) > 3 else []
        raise InputError(" ".join(["No essay could be read.", *causes, *others]))
    if blank := [essay.name or essay.id for essay in result.essays if not essay.text]:
        result.warnings.append(f"{counted(len(blank), 'blank essay')} kept, with nothing to score: {listed(blank)}.")
    placeholders = not_essays(prompt_of(result.essays))
    for index, essay in enumerate(result.essays):
        if index in placeholders and essay.text:
            result.warnings.append(not_an_essay_note(essay.name or essay.id, placeholders[index]))
        if essay.notice and essay.text:
            result.warnings.append(f"{essay.name or essay.id}: {essay.notice}")
    if garbled := [
        e.name or e.id for e in result.essays if not (text := e.name + e.text).isascii() and _GARBLED.search(text)
    ]:
        result.warnings.append(f"Some letters look garbled in {listed(garbled)}. Save the original again as UTF-8.")
