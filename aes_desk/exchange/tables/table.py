"""A sheet of text cells under a header, found among the titles and empty rows that people put round it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from aes_desk.exchange.tables.choices import ChoiceNeeded
from aes_desk.exchange.tables.headers import HeaderRole, exact_role, meaning, squashed
from aes_desk.support.messages import counted, listed, quoted
from aes_desk.values.identity import Identity

_HEADER_DEPTH = 30
_NUMBER_OR_LETTER_GRADE = re.compile(r"[\d.,]*\d|[A-F][-+]?")
_RULING = re.compile(r"(?:[-=_`*]{3,}|\x1a)?")
_UNIT = re.compile(r"[(\[]?(?:[-–—%#]|points|pts|marks|percent|words|years|text|number)?[)\]]?", re.IGNORECASE)
_POINTS_ROW = {"pointspossible", "maxpoints", "maximum", "maxscore", "outof", "points"}
_SUMMARY_ROW = re.compile(r"(?:class|overall|group|grand)?(?:totals?|average|avg|mean|median)(?:score|grade|mark)?")
_NO_STUDENT = re.compile(
    r"(?:co|lead|head|nonediting|district|site|system)?(?:teacher|instructor|admin(?:istrator)?)|ta|teachingassistant|"
    r"aide|proctor|counsell?or|principal|staff|faculty|designer|observer|grader|parent|guardian|relative"
)
# OneRoster's `grades` is the school year.
_ONEROSTER_FACTS = {
    "grades",
    "userids",
    "orgsourcedids",
    "agentsourcedids",
    "primaryorgsourcedid",
    "usermasteridentifier",
}
_PROSE_WORDS = 8


@dataclass(frozen=True)
class Row:
    number: int
    """As a spreadsheet shows it: from 1, counting the header and empty rows."""
    cells: tuple[str, ...]


@dataclass(frozen=True)
class Table:
    """Every row is as wide as the header. Cells are stripped."""

    file: str
    sheet: str
    """Empty for a text file."""
    header: tuple[str, ...]
    rows: tuple[Row, ...]
    header_number: int = 0
    """0 when the table has no header row."""
    points: tuple[str, ...] = ()
    """A gradebook's "Points Possible" row."""
    warnings: tuple[str, ...] = ()

    @property
    def key(self) -> str:
        """What tells it from the other tables of an import."""
        return f"{self.file}: {self.sheet}" if self.sheet else self.file

    @property
    def title(self) -> str:
        return f"{self.file}, sheet {quoted(self.sheet)}" if self.sheet else self.file

    def place(self, row: Row) -> str:
        return f"{self.title}, row {row.number}"

    @cached_property
    def labels(self) -> tuple[str, ...]:
        """A different name for each column."""
        names = [" ".join(header.split()) for header in self.header]
        folded = [name.casefold() for name in names]
        return tuple(
            f"Column {letter(at)}" if not name else name if folded.count(folded[at]) == 1 else f"{name} ({letter(at)})"
            for at, name in enumerate(names)
        )

    def column(self, name: str, choice: str) -> int:
        """The column that a user named by label, by a part of its label that no other has, or by letter."""
        wanted = " ".join(name.split()).casefold()
        labels = [label.casefold() for label in self.labels]
        for found in (
            [at for at, label in enumerate(labels) if label == wanted],
            [at for at in range(len(labels)) if letter(at).casefold() == wanted],
            [at for at, label in enumerate(labels) if re.search(rf"(?<![^\W_]){re.escape(wanted)}(?![^\W_])", label)],
        ):
            if len(found) == 1:
                return found[0]
        message = f"{self.title} has no single column called {quoted(name)}. Choose from {listed(self.labels)}."
        raise ChoiceNeeded(message, choice)

    def values(self, column: int) -> list[str]:
        """The column's cells that are not empty."""
        return [cell for row in self.rows if (cell := row.cells[column])]

    @cached_property
    def plain_header(self) -> list[str]:
        return [squashed(header[:200]) for header in self.header]

    @cached_property
    def is_oneroster(self) -> bool:
        return "sourcedid" in self.plain_header

    def role(self, column: int) -> HeaderRole | None:
        if self.is_oneroster and self.plain_header[column] in _ONEROSTER_FACTS:
            return HeaderRole.OTHER
        return meaning(self.header[column][:200])[0]

    def having(self, role: HeaderRole) -> list[int]:
        """The columns whose header has this role, best first."""
        columns = [at for at in range(len(self.header)) if self.role(at) is role]
        return sorted(columns, key=lambda at: meaning(self.header[at][:200])[1])


def letter(column: int) -> str:
    return (letter(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)


def is_prose(cell: str) -> bool:
    return len(cell.split(maxsplit=_PROSE_WORDS)) > _PROSE_WORDS


def known_headers(cells: Sequence[str]) -> int:
    return len({exact_role(cell) for cell in cells if cell} - {None})


def find_header(grid: Sequence[Sequence[str]]) -> tuple[int, bool]:
    """The index of the table's first row, and whether that row is a header rather than data."""
    filled = [at for at, cells in enumerate(grid[: 10 * _HEADER_DEPTH]) if any(map(str.strip, cells))][:_HEADER_DEPTH]
    if not filled:
        return 0, False
    widths = {at: sum(1 for cell in grid[at] if cell.strip()) for at in filled}
    usual = sorted(widths.values())[len(widths) // 2]
    # A title such as "Class, English 9" is narrower than the table, or has fewer known words than its header.
    wide = [at for at in filled if widths[at] >= usual or known_headers(grid[at]) > 1]
    best = max(wide, key=lambda at: (weight := _header_weight(grid[at]), widths[at] if weight else 0))
    if known_headers(grid[best]) and (best == wide[0] or not _is_data(grid[best]) or known_headers(grid[best]) > 1):
        return best, True
    if not _is_data(grid[wide[0]]):
        return wide[0], True
    return next(at for at in filled if _is_data(grid[at]) or sum(map(bool, grid[at])) > 1), False


def _header_weight(cells: Sequence[str]) -> int:
    roles = {meaning(cell[:200])[0] for cell in cells} - {None}
    return len(roles) + len({exact_role(cell) for cell in cells} - {None, HeaderRole.OTHER})


def _is_data(cells: Sequence[str]) -> bool:
    return any(
        _NUMBER_OR_LETTER_GRADE.fullmatch(cell.strip()) or (is_prose(cell) and "?" not in cell[-40:]) for cell in cells
    )


def make_table(grid: Sequence[Sequence[str]], file: str, sheet: str = "") -> Table | None:
    """None if the grid is empty."""
    start, has_header = find_header(grid)
    stripped = ((number, [cell.strip() for cell in cells]) for number, cells in enumerate(grid[start:], start + 1))
    filled = [(number, cells) for number, cells in stripped if not all(map(_RULING.fullmatch, cells))]
    if not filled:
        return None
    width = max(max(at for at, cell in enumerate(cells) if cell) for _, cells in filled) + 1
    rows = [Row(number, (*cells[:width], *[""] * (width - len(cells)))) for number, cells in filled]
    if not has_header:
        warning = (
            f"{file} seems to have no header row, so it was read from row {rows[0].number} and its columns were told "
            "apart by what they hold. Check them."
        )
        return Table(file, sheet, ("",) * width, tuple(rows), warnings=(warning,))
    header, *rows = rows
    if len(rows) > 1 and rows[1].cells[0].startswith('{"ImportId"'):
        del rows[:2]  # Qualtrics has two more header rows: each question's text, and its own id for the column.
    if rows and width > 1 and all(map(_UNIT.fullmatch, rows[0].cells)) and not _is_points_row(rows[0]):
        del rows[0]
    points = next((row.cells for row in rows[:3] if _is_points_row(row)), ())
    # Lists that were pasted one under another repeat their header.
    folded = [cell.casefold() for cell in header.cells]
    body = tuple(
        row
        for row in rows
        if row.cells is not points
        and not _is_summary(row)
        and any(cell.casefold() != name for cell, name in zip(row.cells, folded, strict=True))
    )
    return _current_students(Table(file, sheet, header.cells, body, header.number, points))


def _current_students(table: Table) -> Table:
    """A school's list of users has staff, families and deleted rows too. A row that holds an essay always stays."""
    roles = [at for at, header in enumerate(table.plain_header) if header in ("role", "roles", "rolename", "usertype")]
    statuses = [at for at, header in enumerate(table.plain_header) if header == "status" and table.is_oneroster]
    causes = {}
    for row in table.rows:
        found = [row.cells[at] for at in roles if _NO_STUDENT.fullmatch(squashed(row.cells[at][:40]))]
        found += [row.cells[at] for at in statuses if squashed(row.cells[at][:40]) in ("tobedeleted", "inactive")]
        if found and not any(map(is_prose, row.cells)):
            causes[row.number] = found[0]
    warnings = []
    if causes:
        marks = listed(dict.fromkeys(causes.values()))
        warnings.append(f"{table.title}: passed over {counted(len(causes), 'row')}, marked {marks}.")
    if table.is_oneroster and not roles:
        warnings.append(f"{table.title} has no column “role”, so it may list staff and families as students.")
    return replace(table, rows=tuple(row for row in table.rows if row.number not in causes), warnings=tuple(warnings))


def _is_points_row(row: Row) -> bool:
    return "(read only)" in row.cells or squashed(row.cells[0][:40]) in _POINTS_ROW


def _is_summary(row: Row) -> bool:
    """A label such as "Average" and figures, with no second text that would make it a student's row."""
    if row.cells[0][:1].isdigit():
        return False
    texts = [cell for cell in row.cells if any(map(str.isalpha, cell))]
    return len(texts) == 1 and _SUMMARY_ROW.fullmatch(squashed(texts[0][:40])) is not None


def pick_sheet(tables: Sequence[Table], name: str, choice: str) -> Table:
    for table in tables:
        if name.strip().casefold() in (table.key.casefold(), table.sheet.casefold()):
            return table
    keys = listed(table.key for table in tables)
    raise ChoiceNeeded(f"{tables[0].file} has no sheet called {quoted(name)}. Choose from {keys}.", choice)


@dataclass(frozen=True)
class Student:
    """A student as a row of a table lists them."""

    row: Row
    keys: tuple[str, ...]
    """One for each of the table's columns of ids, logins and addresses; a key may be empty."""
    name: str
    surname: str = ""
    """Where it has a column of its own."""

    @property
    def identity(self) -> Identity:
        return Identity(self.name, self.keys, self.surname, f"row {self.row.number}")

    @property
    def label(self) -> str:
        return Identity(self.name, self.keys).label
