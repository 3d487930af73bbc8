"""What is particular to the tables that Canvas, Moodle, Blackboard and the forms tools export."""

import re

from aes_desk.exchange.grades.written import NUMBER, number_in
from aes_desk.exchange.tables.headers import HeaderRole, squashed
from aes_desk.exchange.tables.table import Row, Table

_CANVAS_ASSIGNMENT = re.compile(r"(.+) \(\d+\)")
_CANVAS_QUESTION = re.compile(r"\d+: ")
_BLACKBOARD_COLUMN = re.compile(rf"(.+) \[[^\]:]+: (up to )?({NUMBER})[^\]]*\] ?\|\d+", re.IGNORECASE)
_BLACKBOARD_TOTALS = {"total", "weightedtotal", "overallgrade"}
_MOODLE_PARTICIPANT = re.compile(r"(\D+?) ?(\d+)")
_PARTICIPANT_WORDS = ("participant", "teilnehmer", "partecipante", "deelnemer")
_MOODLE_RESPONSE = re.compile(r"response (\d+)", re.IGNORECASE)
_OUT_OF = re.compile(rf"(?:/|\bout of|\bmax\.?|\(\d+ ?[-–]) ?({NUMBER})\s*[)\]]?$|({NUMBER}) ?(?:points|pts|marks)\)?$")
_WORKSHEET_COLUMNS = 7


def assignments(table: Table) -> dict[int, str]:
    """A Canvas or Blackboard gradebook's assignment columns, with their titles. Totals are left out."""
    is_canvas = bool(table.points) or "sisloginid" in map(squashed, table.header)
    found = {}
    for at, label in enumerate(table.labels):
        if (match := _BLACKBOARD_COLUMN.fullmatch(label)) and not match[2]:
            if squashed(match[1]) not in _BLACKBOARD_TOTALS:
                found[at] = match[1]
        elif is_canvas and (match := _CANVAS_ASSIGNMENT.fullmatch(label)):
            found[at] = match[1]
    return found


def participant_column(table: Table) -> int | None:
    """The column of a Moodle worksheet that holds "Participant 5501", in whatever language."""
    for at in range(min(len(table.header), 2)):
        matches = [_MOODLE_PARTICIPANT.fullmatch(cell[:60]) for cell in table.values(at)]
        prefixes = {match[1].casefold() if match else "" for match in matches}
        if len(prefixes) == 1 and (prefix := prefixes.pop()):
            by_shape = table.role(at) is None and _before_constant(table) is not None
            if by_shape or (prefix.startswith(_PARTICIPANT_WORDS) and len(table.header) > 3):
                return at
    return None


def participant_number(cell: str) -> str:
    return re.sub(r"^\D+", "", cell)


def worksheet_grade(table: Table) -> int | None:
    """A Moodle worksheet's grade column, found by its place: just before the maximum, which never varies."""
    return None if table.having(HeaderRole.SCORE) or participant_column(table) is None else _before_constant(table)


def _before_constant(table: Table) -> int | None:
    if len(table.header) < _WORKSHEET_COLUMNS:
        return None
    for at in reversed(range(3, len(table.header))):
        cells = {row.cells[at] for row in table.rows}
        if len(cells) == 1 and re.fullmatch(r"\d+[.,]\d\d+", cells.pop()):
            return at - 1
    return None


def is_moodle(table: Table) -> bool:
    return participant_column(table) is not None or any(map(_MOODLE_RESPONSE.fullmatch, table.labels))


def is_microsoft_form(table: Table) -> bool:
    return {"starttime", "completiontime"} <= set(map(squashed, table.header))


def is_canvas_question(table: Table, column: int) -> bool:
    """In a quiz's Student Analysis a question is followed by a column headed by its points."""
    return bool(_CANVAS_QUESTION.match(table.header[column]) and number_in("".join(table.header[column + 1 :][:1])))


def question_score(table: Table, question: int) -> int | None:
    """In a form or quiz, the column that holds this question's own points."""
    if is_canvas_question(table, question):
        return question + 1
    title = " ".join(table.header[question].split()).casefold()
    response = _MOODLE_RESPONSE.fullmatch(title)
    # Two questions may have one title, so the search starts at the question.
    for at in (*range(question + 1, len(table.header)), *range(question)):
        header = " ".join(table.header[at].split()).casefold()
        if title and (header.startswith(f"{title} [") or header.endswith(f" - {title}")):
            if not table.values(at) or any(re.search(r"\d", cell) and len(cell) < 20 for cell in table.values(at)):
                return at
        elif response and re.match(rf"q\. ?{response[1]} ?/", header):
            return at
    return None


def is_question(table: Table, column: int) -> bool:
    """Whether a column holds answers, even though its header reads like "Name a book that changed you"."""
    title = table.header[column]
    followed = "".join(table.header[column + 1 :][:1])
    return is_canvas_question(table, column) or followed.startswith(f"{title} [") or followed.endswith(f" - {title}")


def has_only_quiz_total(table: Table) -> bool:
    return sum(map(bool, map(_MOODLE_RESPONSE.fullmatch, table.labels))) > 1


def column_maximum(table: Table, column: int, row: Row) -> float | None:
    """What the file says that a grade in this cell is out of."""
    header = table.header[column][-200:]
    if table.points:
        stated = table.points[column]
    elif match := _BLACKBOARD_COLUMN.fullmatch(header):
        stated = match[3]
    elif column and is_canvas_question(table, column - 1):
        stated = header
    elif match := _OUT_OF.search(header.lower()):
        stated = match[1] or match[2]
    elif column + 1 < len(table.header) and table.role(column + 1) is HeaderRole.MAXIMUM:
        stated = row.cells[column + 1]
    else:
        stated = "100" if "%" in header else ""
    number = number_in(stated)
    return number.value if number and number.value > 0 else None
