"""Who each row of a table is, and what grade it holds."""

import re
import unicodedata

from aes_desk.exchange.grades.written import Written, number_in
from aes_desk.exchange.importing.columns import key_columns, name_columns
from aes_desk.exchange.students.student import Student
from aes_desk.exchange.systems import tables as systems
from aes_desk.exchange.tables.headers import squashed
from aes_desk.exchange.tables.table import Table


def students(table: Table, keys: list[int] | None = None, names: list[int] | None = None) -> list[Student]:
    """One for each row. The columns are guessed unless given."""
    keys = key_columns(table) if keys is None else keys
    names = name_columns(table) if names is None else names
    participant = systems.participant_column(table)
    return [
        Student(
            row,
            tuple((systems.participant_number if at == participant else _unguarded)(row.cells[at]) for at in keys),
            unicodedata.normalize("NFC", " ".join(word for at in names for word in row.cells[at].split())),
            row.cells[names[-1]] if len(names) > 1 else "",
        )
        for row in table.rows
    ]


def _unguarded(key: str) -> str:
    """Exports write ="007" so that a spreadsheet keeps the zeros, and '-7 so that it runs no formula."""
    guarded = re.fullmatch(r'="(.*)"|\'([-=+@].*)', key)
    return (guarded[1] or guarded[2] or "") if guarded else key


def grade_cells(table: Table, column: int) -> dict[int, Written]:
    """By row number. In a file that we exported, the model's scores are left out: they are nobody's grades."""
    headers = [squashed(header) for header in table.header]
    own = "scoredby" if headers[column] == "score" else headers[column] + "scoredby"
    scored_by = headers.index(own) if own in headers else None
    beside_maximum = column == systems.worksheet_grade(table)
    cells = {}
    for row in table.rows:
        if scored_by is None or row.cells[scored_by].casefold() != "model":
            top = number_in(row.cells[column + 1]) if beside_maximum else None
            maximum = top.value if top else systems.column_maximum(table, column, row)
            cells[row.number] = Written(row.cells[column], table.place(row), maximum)
    return cells
