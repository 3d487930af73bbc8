"""Guessing which column holds what. Where two are equally likely, the user is asked."""

from aes_desk.exchange import systems
from aes_desk.exchange.choices import ChoiceNeeded
from aes_desk.exchange.grades import is_no_grade
from aes_desk.exchange.headers import Role, exact_role, squashed
from aes_desk.exchange.phrases import listed, quoted
from aes_desk.exchange.scale_guess import looks_graded
from aes_desk.exchange.table import Table, is_prose

_SAMPLE = 300
_CLEARLY_LONGER = 2.5
_SURE_SCORE_HEADERS = {"score", "grade", "mark"}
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
    found = []
    for at, header in enumerate(table.header):
        role = table.role(at)
        if role is Role.ESSAY:
            fits = not looks_graded(_sample(table, at)) and (exact_role(header) is role or bool(table.values(at)))
        else:
            is_feedback = role is Role.OTHER or "feedback" in header.casefold() or "right answer" in header.casefold()
            excluded = (is_feedback or exact_role(header)) and not systems.is_question(table, at)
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
    named = [at for at in rivals if exact_role(table.header[at]) is Role.ESSAY]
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
    found = _personal(table, Role.ID)
    if systems.is_microsoft_form(table):
        # Its ID numbers the response, not the student.
        found = [at for at in found if squashed(table.header[at]) != "id"]
    if (participant := systems.participant_column(table)) is not None:
        return [participant, *(at for at in found if at != participant)]
    if found or _named_by_header(table):
        return found
    return [at for at in _first_unheaded(table) if all(any(map(str.isdigit, cell)) for cell in _sample(table, at))]


def name_columns(table: Table) -> list[int]:
    """One column of full names, or the first and the last name."""
    if named := _named_by_header(table):
        return named
    keys = key_columns(table)
    if systems.participant_column(table) == 0 and table.role(1) is None:
        return [1]
    return [at for at in _first_unheaded(table, besides=keys) if not looks_graded(_sample(table, at))]


def _personal(table: Table, role: Role) -> list[int]:
    """A header such as "Course ID" or "School name" has the right word, but its cells do not tell students apart."""

    def fits(at: int) -> bool:
        values = [value for value in table.values(at) if value != "anonymous"]
        varied = 2 * len(set(values)) > len(values) and not _holds_prose(table, at)
        return bool(values) and (varied or exact_role(table.header[at]) is role)

    return list(filter(fits, table.having(role)))


def _named_by_header(table: Table) -> list[int]:
    full, first, last = (_personal(table, role)[:1] for role in (Role.NAME, Role.FIRST_NAME, Role.LAST_NAME))
    if first and last:
        return first + last
    # Beside "Vorname" or "Surname", a column headed "Name" holds the other half.
    return first + full + last if full and exact_role(table.header[full[0]]) else first + last or full


def _first_unheaded(table: Table, besides: list[int] | None = None) -> list[int]:
    """The leftmost column, if its header says nothing and it has something short and different for each row."""
    for at in range(len(table.header)):
        if (values := table.values(at)) and at not in (besides or ()):
            fits = table.role(at) is None and len(set(values)) == len(table.rows) and not _holds_prose(table, at)
            return [at] if fits and len(table.header) > 1 else []
    return []


def grade_columns(table: Table) -> list[int]:
    """Every column that could be a score or a criterion."""
    if titles := systems.assignments(table):
        return list(titles)
    taken = {*key_columns(table), *name_columns(table)}
    return [
        at
        for at in range(len(table.header))
        if at not in taken and table.role(at) in (None, Role.SCORE, Role.ESSAY) and looks_graded(_sample(table, at))
    ]


def guess_score(table: Table, essay: int | None, assignment: str, warnings: list[str]) -> int | None:
    """`essay` is the column of essays, or None in a grade sheet; `assignment` is their title, if known."""
    if essay is not None and (own := systems.question_score(table, essay)) is not None:
        if systems.is_canvas_question(table, essay) and any(not cell.strip("0.,") for cell in table.values(own)):
            warnings.append(
                f"{table.title}: Canvas may write 0 for an answer that is not graded yet. Clear any such 0."
            )
        return own
    if essay is not None and systems.has_only_quiz_total(table):
        warnings.append(f"{table.title} gives only the whole quiz's grade, so no grade was read for this question.")
        return None
    if titles := systems.assignments(table):
        same = [at for at, title in titles.items() if assignment and squashed(title) == squashed(assignment)]
        return _only(table, same or list(titles))
    if (in_worksheet := systems.worksheet_grade(table)) is not None:
        return in_worksheet
    return _by_header(table, essay, warnings)


def _by_header(table: Table, essay: int | None, warnings: list[str]) -> int | None:
    graded = [at for at in grade_columns(table) if at != essay]
    headed = [at for at in table.having(Role.SCORE) if at != essay]
    filled = [
        at
        for at in headed
        if at in graded
        or (squashed(table.header[at]) in _SURE_SCORE_HEADERS and not all(map(is_no_grade, table.values(at))))
    ]
    if filled:
        exact = [at for at in filled if exact_role(table.header[at])] or filled
        best = _only(table, [at for at in exact if squashed(table.header[at]) == "score"] or exact)
        if others := [
            table.labels[at] for at in headed if at != best and (at in filled or exact_role(table.header[at]))
        ]:
            warnings.append(f"{table.title}: grades were read from {quoted(table.labels[best])}, not {listed(others)}.")
        values = table.values(best)
        if squashed(table.header[best]) == "grade" and len(set(values)) == 1 and len(values) == len(table.rows) > 1:
            warnings.append(
                f"{table.title}: every grade is {quoted(values[0])}. If that is the school year, choose no column."
            )
        return best
    if empty := [at for at in headed if all(map(is_no_grade, table.values(at)))]:
        return empty[0]
    if graded and (essay is None or (len(graded) == 1 and table.role(essay) is None)):
        best = _only(table, graded)
        warnings.append(f"{table.title}: grades were read from {quoted(table.labels[best])}, its one column of them.")
        return best
    if unread := [table.labels[at] for at in dict.fromkeys(headed + graded)]:
        warnings.append(f"{table.title}: no grades were read. If they are in {listed(unread)}, choose that column.")
    return None


def _only(table: Table, columns: list[int]) -> int:
    if len(columns) > 1:
        labels = listed(table.labels[at] for at in sorted(columns))
        raise ChoiceNeeded(f"{table.title}: the grades could be in any of {labels}. Choose one.", "score_column")
    return columns[0]


def splits(table: Table) -> list[tuple[str, str]]:
    """Each column and value that may pick out one prompt's or one class's rows, the likeliest columns first."""
    prompts, graded = table.having(Role.PROMPT), grade_columns(table)
    others = [at for at in range(len(table.header)) if table.role(at) in (None, Role.OTHER) and at not in graded]
    return [(table.labels[at], value) for at in prompts + others for value in split_values(table, at)]


def split_values(table: Table, column: int) -> list[str]:
    """The values by which a column parts the rows into groups; none if it does not."""
    values = list(dict.fromkeys(row.cells[column] for row in table.rows))
    return values if 1 < len(values) <= min(_MOST_PROMPTS, len(table.rows) - 1) else []
