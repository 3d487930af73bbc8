"""Who each row of a table is, and what grade it holds."""

import re

from aes_desk.exchange.grades.written import NUMBER, Written, positive_number
from aes_desk.exchange.importing.columns import key_columns, name_columns
from aes_desk.exchange.students.student import Student
from aes_desk.exchange.systems.known import layout_of
from aes_desk.exchange.systems.layout import Display
from aes_desk.exchange.tables.cells import cell_text, unguarded
from aes_desk.exchange.tables.headers import HeaderRole, squashed
from aes_desk.exchange.tables.table import Row, Table

_OUT_OF = re.compile(rf"(?:/|\bout of|\bmax\.?|\(\d+ ?[-–]) ?({NUMBER})\s*[)\]]?$|({NUMBER}) ?(?:points|pts|marks)\)?$")


def students(table: Table, keys: list[int] | None = None, names: list[int] | None = None) -> list[Student]:
    """One for each row. The columns are guessed unless given."""
    keys = key_columns(table) if keys is None else keys
    names = name_columns(table) if names is None else names
    layout = layout_of(table)
    prefixes = dict.fromkeys(layout.keys, layout.key_prefix)
    return [
        Student(
            row,
            tuple(re.sub(f"^{prefixes.get(at, '')}", "", unguarded(row.cells[at])) for at in keys),
            " ".join(word for at in names for word in cell_text(row.cells[at]).split()),
            cell_text(row.cells[names[-1]]) if len(names) > 1 else "",
        )
        for row in table.rows
    ]


def grade_cells(table: Table, column: int) -> dict[int, Written]:
    """By row number. In a file that we exported, the model's scores are left out: they are nobody's grades."""
    headers = [squashed(header) for header in table.header]
    own = "scoredby" if headers[column] == "score" else headers[column] + "scoredby"
    scored_by = headers.index(own) if own in headers else None
    item = layout_of(table).items.get(column)
    in_percent = item and item.display is Display.PERCENTAGES
    cells = {}
    for row in table.rows:
        if scored_by is None or row.cells[scored_by].casefold() != "model":
            maximum = _maximum(table, column, row) if item is None else 100 if in_percent else item.maximum
            cells[row.number] = Written(row.cells[column], table.place(row), maximum, item.labels if item else ())
    return cells


def _maximum(table: Table, column: int, row: Row) -> float | None:
    """What a teacher's own table says that a grade in this cell is out of."""
    header = table.header[column][-200:]
    if table.points:
        return positive_number(table.points[column])
    if match := _OUT_OF.search(header.lower()):
        return positive_number(match[1] or match[2])
    if column + 1 < len(table.header) and table.role(column + 1) is HeaderRole.MAXIMUM:
        return positive_number(row.cells[column + 1])
    return 100 if "%" in header else None
