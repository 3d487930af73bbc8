"""The students of a class and their sections, from a gradebook's file."""

import re
from dataclasses import dataclass, replace
from pathlib import Path

from aes_desk.exchange.importing.columns import key_columns, name_columns, students
from aes_desk.exchange.importing.loading import load_grade_sheet
from aes_desk.exchange.systems.known import layout_of
from aes_desk.exchange.tables.headers import words
from aes_desk.exchange.tables.table import Table
from aes_desk.support.errors import InputError
from aes_desk.values.identity import Identity

# The earlier is preferred: "Group" is a section only where nothing else is.
_SECTION_HEADERS = """section sections sectionmembership sectionname coursesection childcourseid period classperiod
    block class classname teachinggroup homeroom seccion klasse classe turma klas
    group groups grupo gruppe groupe groep"""
_COUNTING_WORDS = {
    "no",
    "nr",
    "number",
    "s",
    "sl",
    "sr",
    "serial",
    "row",
    "line",
    "list",
    "roll",
    "seat",
    "class",
    "lfd",
}


@dataclass(frozen=True)
class ListedStudent:
    identity: Identity
    sections: tuple[str, ...] = ()


def read_class_list(path: Path, notes: list[str] | None = None) -> list[ListedStudent]:
    """In a workbook with a sheet for each section and no column of them, the sheet's name is the section.

    `notes` gains what the teacher should check, such as rows that were passed over.
    """
    tables = [table for table in load_grade_sheet(path) if any(student.label for student in students(table))]
    found: dict[object, ListedStudent] = {}
    for table in tables:
        for each in _listed(table, table.sheet if len(tables) > 1 else ""):
            person = each.identity
            # Without an id, two rows of one name may be two students.
            key = (person.name, person.keys) if any(person.keys) else (table.key, person.place)
            earlier = found.get(key, each)
            found[key] = replace(earlier, sections=tuple(dict.fromkeys(earlier.sections + each.sections)))
    if not found:
        raise InputError(f"{path.name} lists no students. Choose a file with a column of names or ids.")
    if notes is not None:
        notes += dict.fromkeys(warning for table in tables for warning in table.warnings)
    return list(found.values())


def _listed(table: Table, otherwise: str) -> list[ListedStudent]:
    layout, headers = layout_of(table), table.plain_header
    named = (headers.index(name) for name in _SECTION_HEADERS.split() if name in headers)
    column = next((at for at in named if table.values(at)), None)
    found = []
    keys = [at for at in key_columns(table) if not (name_columns(table) and _counts_rows(table, at))]
    for student in students(table, keys):
        if student.label and student.name not in layout.stand_ins:
            cell = otherwise if column is None else student.row.cells[column]
            parts = re.split(layout.between_sections, cell) if layout.between_sections else [cell]
            found.append(ListedStudent(student.identity, tuple(filter(None, map(str.strip, parts)))))
    return found


def _counts_rows(table: Table, column: int) -> bool:
    """Such numbers start again in each class, and shift when a student joins, so they identify nobody."""
    header, values = words(table.header[column]), table.values(column)
    if column in layout_of(table).keys or not all(re.fullmatch(r"\d{1,3}(?:\.0?|\))?", value) for value in values):
        return False
    is_called_id = any(word.startswith("id") or word.endswith("id") for word in header)
    return _COUNTING_WORDS.issuperset(header) or ("1" in values and not is_called_id)
