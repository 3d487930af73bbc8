"""The students of a class and their sections, from a gradebook's file."""

import re
from dataclasses import dataclass, replace
from pathlib import Path

from aes_desk.exchange.importing.loading import load_grade_sheet
from aes_desk.exchange.importing.roster import students
from aes_desk.exchange.systems.known import layout_of
from aes_desk.exchange.tables.headers import squashed
from aes_desk.exchange.tables.table import Table
from aes_desk.support.errors import InputError
from aes_desk.values.identity import Identity

# The earlier is preferred: "Group" is a section only where nothing else is.
_SECTION_HEADERS = """section sections sectionmembership sectionname coursesection childcourseid period classperiod
    block class classname teachinggroup homeroom seccion klasse classe turma klas
    group groups grupo gruppe groupe groep"""


@dataclass(frozen=True)
class ListedStudent:
    identity: Identity
    sections: tuple[str, ...] = ()


def read_class_list(path: Path) -> list[ListedStudent]:
    """In a workbook with a sheet for each section and no column of them, the sheet's name is the section."""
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
    return list(found.values())


def _listed(table: Table, otherwise: str) -> list[ListedStudent]:
    layout, headers = layout_of(table), [squashed(header[:200]) for header in table.header]
    named = (headers.index(name) for name in _SECTION_HEADERS.split() if name in headers)
    column = next((at for at in named if table.values(at)), None)
    found = []
    for student in students(table):
        if student.label and student.name not in layout.stand_ins:
            cell = otherwise if column is None else student.row.cells[column]
            parts = re.split(layout.between_sections, cell) if layout.between_sections else [cell]
            found.append(ListedStudent(student.identity, tuple(filter(None, map(str.strip, parts)))))
    return found
