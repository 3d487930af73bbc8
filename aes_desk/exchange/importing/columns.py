"""Which column of a table holds what, and so who each row is and what grade it holds."""

import re

from aes_desk.exchange.grades.scale_guess import looks_graded
from aes_desk.exchange.grades.written import NUMBER, Written, positive_number
from aes_desk.exchange.systems.known import layout_of
from aes_desk.exchange.systems.system import Display
from aes_desk.exchange.tables.cells import cell_text, unguarded
from aes_desk.exchange.tables.choices import ChoiceNeeded
from aes_desk.exchange.tables.headers import HeaderRole, exact_role, squashed
from aes_desk.exchange.tables.table import Row, Student, Table, is_prose
from aes_desk.exchange.tables.timestamps import are_dates
from aes_desk.support.messages import listed, quoted

_SAMPLE = 300
_DATES_SAMPLE = 20
_CLEARLY_LONGER = 2.5
_NOT_THE_STUDENTS = re.compile(r"feedback|\bcomments?\b(?! on)|right answer", re.IGNORECASE)
_ATTEMPT = re.compile(r"(attempt|draft|revision)[ _]*(number|no\.?|#)?", re.IGNORECASE)
_MOST_PROMPTS = 40


def _sample(table: Table, column: int) -> list[str]:
    values = table.values(column)
    return values[:: max(1, len(values) // _SAMPLE)]


def _holds_prose(table: Table, column: int) -> bool:
    sample = _sample(table, column)
    return 3 * sum(map(is_prose, sample)) > len(sample)


def _bulk(table: Table, column: int) -> int:
    """How much different text the column holds: a prompt repeated in every row counts once."""
    return sum(map(len, set(table.values(column))))


def essay_candidates(table: Table) -> list[int]:
    """Columns that may hold the essays, the one with most text first."""
    found, questions = [], layout_of(table).questions
    for at, header in enumerate(table.header):
        role = table.role(at)
        if role is HeaderRole.ESSAY:
            fits = not looks_graded(_sample(table, at)) and (exact_role(header) is role or bool(table.values(at)))
        else:
            is_feedback = _NOT_THE_STUDENTS.search(header.replace("_", " "))
            excluded = (is_feedback or exact_role(header)) and at not in questions
            fits = not excluded and _holds_prose(table, at)
        if fits:
            found.append(at)
    return sorted(found, key=lambda at: -_bulk(table, at))


def guess_essay(table: Table, warnings: list[str]) -> int:
    found = essay_candidates(table)
    if not found:
        message = f"{table.title} has no column of essays. Head it “Essay”, or choose it from {listed(table.labels)}."
        raise ChoiceNeeded(message, "essay_column")
    rivals = [at for at in found if _bulk(table, at) * _CLEARLY_LONGER > _bulk(table, found[0])] or found[:1]
    named = [at for at in rivals if exact_role(table.header[at]) is HeaderRole.ESSAY]
    if len(named or rivals) > 1:
        labels = listed(table.labels[at] for at in sorted(named or rivals))
        raise ChoiceNeeded(f"{table.title}: the essays could be in any of {labels}. Choose one.", "essay_column")
    best = (named or rivals)[0]
    if not any(map(is_prose, table.values(best))):
        warnings.append(
            f"{table.title}: {quoted(table.labels[best])} was taken for the essays, though all are very short."
        )
    if others := [table.labels[at] for at in found if at != best and table.values(at)]:
        warnings.append(f"{table.title}: essays were read from {quoted(table.labels[best])}, not {listed(others)}.")
    return best


def key_columns(table: Table) -> list[int]:
    """Columns of ids, logins and addresses, best first."""
    layout = layout_of(table)
    found = [at for at in _personal(table, HeaderRole.ID) if at not in {*layout.not_keys, *layout.items, *layout.keys}]
    if layout.keys:
        return [*layout.keys, *found]
    found += [at for at in table.having(HeaderRole.NAME) if _holds_numbers(table, at)]
    if found or _named_by_header(table):
        return found
    return [at for at in _first_unheaded(table) if all(any(map(str.isdigit, cell)) for cell in _sample(table, at))]


def name_columns(table: Table) -> list[int]:
    """One column of full names, or the first and the last name."""
    if named := _named_by_header(table):
        return named
    if (known := layout_of(table).name_column) is not None:
        return [known]
    keys = key_columns(table)
    return [at for at in _first_unheaded(table, besides=keys) if not looks_graded(_sample(table, at))]


def _personal(table: Table, role: HeaderRole) -> list[int]:
    """A header such as "Course ID" or "School name" has the right word, but its cells do not tell students apart."""

    def fits(at: int) -> bool:
        values = [value for value in table.values(at) if value != "anonymous"]
        varied = 2 * len(set(values)) > len(values) and not _holds_prose(table, at)
        return bool(values) and (varied or exact_role(table.header[at]) is role)

    return list(filter(fits, table.having(role)))


def _holds_numbers(table: Table, column: int) -> bool:
    """A column headed "Student" may hold each one's number."""
    values = table.values(column)
    return len(set(values)) == len(table.rows) and all(map(str.isdigit, values))


def _named_by_header(table: Table) -> list[int]:
    full = [at for at in _personal(table, HeaderRole.NAME) if not _holds_numbers(table, at)][:1]
    first, last = (_personal(table, role)[:1] for role in (HeaderRole.FIRST_NAME, HeaderRole.LAST_NAME))
    if first and last:
        return first + last
    # Beside "Vorname" or "Surname", a column headed "Name" holds the other half.
    return first + full + last if full and exact_role(table.header[full[0]]) else first + last or full


def _first_unheaded(table: Table, besides: list[int] | None = None) -> list[int]:
    """The leftmost column but for timestamps, if its header says nothing and its cells are short and all different."""
    for at in range(len(table.header)):
        if (values := table.values(at)) and at not in (besides or ()) and not _holds_timestamps(table, at):
            fits = table.role(at) is None and len(set(values)) == len(table.rows) and not _holds_prose(table, at)
            return [at] if fits and len(table.header) > 1 else []
    return []


def _holds_timestamps(table: Table, column: int) -> bool:
    """Under a header that we do not know. Without a time of day, "May 2" or "10-11-12" may be a name or an id."""
    sample = table.values(column)[:_DATES_SAMPLE]
    return table.role(column) is None and all(":" in cell for cell in sample) and are_dates(sample)


def grade_columns(table: Table) -> list[int]:
    """Every column that could be a score or a criterion."""
    layout = layout_of(table)
    if layout.assignments:
        return list(layout.items)
    taken = {*key_columns(table), *name_columns(table), *layout.totals}
    return [
        at
        for at in range(len(table.header))
        if at not in taken
        and table.role(at) in (None, HeaderRole.SCORE, HeaderRole.ESSAY)
        and looks_graded(_sample(table, at))
    ]


def attempt_column(table: Table) -> int | None:
    """The one that numbers a student's attempts or drafts. A column headed "Draft" may hold the essay itself."""
    headed = (at for at, header in enumerate(table.header) if _ATTEMPT.fullmatch(header.strip()))
    return next((at for at in headed if not _holds_prose(table, at)), None)


def splits(table: Table) -> list[tuple[str, str]]:
    """Each column and value that may pick out one prompt's or one class's rows, the likeliest columns first."""
    prompts, graded = table.having(HeaderRole.PROMPT), grade_columns(table)
    others = [at for at in range(len(table.header)) if table.role(at) in (None, HeaderRole.OTHER) and at not in graded]
    drafts = [at for at in [attempt_column(table)] if at is not None]
    return [
        (table.labels[at], value)
        for at in dict.fromkeys(prompts + drafts + others)
        for value in split_values(table, at)
    ]


def split_values(table: Table, column: int) -> list[str]:
    """The values by which a column parts the rows into groups; none if it does not."""
    values = list(dict.fromkeys(row.cells[column] for row in table.rows))
    return values if 1 < len(values) <= min(_MOST_PROMPTS, len(table.rows) - 1) else []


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
    scored_by = column_beside(table, column, "scored_by")
    item = layout_of(table).items.get(column)
    in_percent = item and item.display is Display.PERCENTAGES
    cells = {}
    for row in table.rows:
        if scored_by is None or row.cells[scored_by].casefold() != "model":
            maximum = _maximum(table, column, row) if item is None else 100 if in_percent else item.maximum
            cells[row.number] = Written(row.cells[column], table.place(row), maximum, item.labels if item else ())
    return cells


def column_beside(table: Table, column: int, field: str) -> int | None:
    """The column in which our own scores file says more of a score."""
    headers = [squashed(header) for header in table.header]
    wanted = squashed(field if headers[column] == "score" else f"{table.header[column]}_{field}")
    return headers.index(wanted) if wanted in headers else None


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
