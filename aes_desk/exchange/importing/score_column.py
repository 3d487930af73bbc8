"""Guessing which column holds the grades. Where two are equally likely, the user is asked."""

import re
from collections.abc import Collection

from aes_desk.exchange.grades.written import is_no_grade, label_levels, plain
from aes_desk.exchange.importing.columns import grade_columns
from aes_desk.exchange.systems.known import layout_of
from aes_desk.exchange.tables.choices import ChoiceNeeded
from aes_desk.exchange.tables.headers import HeaderRole, exact_role, squashed, words
from aes_desk.exchange.tables.table import Table
from aes_desk.support.messages import listed, quoted
from aes_desk.values.scales import Scale

_SURE_HEADERS = {"score", "grade", "mark"}
_SUMMING_WORDS = frozenset({"total", "overall", "final", "current", "average"})
_NUMBERED_ESSAY = re.compile(r"essay\d*")
_SCHOOL_YEAR = re.compile(r"(?:0?[1-9]|1[0-3])(?:st|nd|rd|th)?")
_MOST_YEARS_IN_A_CLASS = 3


def named_column(table: Table, name: str, choice: str) -> int:
    """In a gradebook "Essay 2" is the assignment of just that title, whatever other headers hold those words."""
    wanted = " ".join(name.split()).casefold()
    titled = [at for at, title in layout_of(table).assignments.items() if title.casefold() == wanted]
    return titled[0] if len(titled) == 1 else table.column(name, choice)


def guess_score(
    table: Table,
    essay: int | None,
    warnings: list[str],
    assignment: str = "",
    scale: Scale | None = None,
    criteria: Collection[int] = (),
) -> int | None:
    """`essay` is the column of essays, or None in a grade sheet; `assignment` is their title, if known."""
    layout = layout_of(table)
    if essay is not None and (own := layout.questions.get(essay)) is not None:
        if layout.zero_may_be_ungraded and any(not cell.strip("0.,") for cell in table.values(own)):
            warnings.append(
                f"{table.title}: {layout.system} may write 0 for an answer that is not graded yet. Clear any such 0."
            )
        return own
    if essay is not None and layout.grades_whole_quiz:
        warnings.append(f"{table.title} gives only the whole quiz's grade, so no grade was read for this question.")
        return None
    if titles := layout.assignments:
        same = [at for at, title in titles.items() if assignment and squashed(title) == squashed(assignment)]
        best = _only(table, same or list(titles)) if same or not criteria else None
        if assignment and not same and best is not None:
            read = f"{table.title}: grades were read from {quoted(titles[best])}"
            warnings.append(f"{read}, but the essays are for {quoted(assignment)}.")
        return best
    if layout.own_grade is not None:
        return layout.own_grade
    usual = grade_columns(table)
    # A scale's own words are telling, but A and B may as well be teaching groups.
    labelled = [at for at in _holding_labels(table, scale) if at not in usual] if scale and scale.labels else []
    taken = {essay, *criteria, *layout.totals, *(_totals(table) if criteria else ())}
    graded = [at for at in sorted(usual + labelled) if at not in taken]
    headed = [at for at in table.having(HeaderRole.SCORE) if at not in taken]
    if essay is None and not criteria and (numbered := _essays_beside_totals(table, headed, graded)):
        best = _only(table, numbered)
        _name_rivals(table, best, headed, graded, warnings)
        return best
    if (best := _by_header(table, headed, graded)) is not None:
        _name_rivals(table, best, headed, graded, warnings)
        return best
    if criteria:
        return None
    if labelled or (graded and (essay is None or (len(graded) == 1 and table.role(essay) is None))):
        best = _only(table, labelled or graded)
        warnings.append(f"{table.title}: grades were read from {quoted(table.labels[best])}, its one column of them.")
        return best
    if unread := [table.labels[at] for at in dict.fromkeys(headed + graded)]:
        warnings.append(f"{table.title}: no grades were read. If they are in {listed(unread)}, choose that column.")
    return None


def _essays_beside_totals(table: Table, headed: list[int], graded: list[int]) -> list[int]:
    """In a mark book with a column "Essay 2", one headed "Final grade" or "Overall" sums up all the work."""
    if any(_SUMMING_WORDS.isdisjoint(words(table.header[at])) or "essay" in _header(table, at) for at in headed):
        return []
    if all(_SUMMING_WORDS.isdisjoint(words(table.header[at])) for at in graded):
        return []
    essays = [at for at in range(len(table.header)) if _NUMBERED_ESSAY.fullmatch(_header(table, at))]
    # A bare "Essay" over numbers that all differ may be numbering them.
    own = [at for at in essays if _header(table, at) != "essay" or len(set(table.values(at))) < len(table.rows)]
    return own if set(own) & set(graded) else []


def _totals(table: Table) -> list[int]:
    """Columns that only add up a rubric's criteria, as "score" does in our own export of one."""
    exported = any(header.endswith("_scored_by") for header in table.header)
    return [
        at for at, header in enumerate(table.header) if "total" in words(header) or (exported and header == "score")
    ]


def _holding_labels(table: Table, scale: Scale) -> list[int]:
    levels = label_levels(scale)

    def fits(at: int) -> bool:
        cells = [cell for cell in table.values(at) if not is_no_grade(cell)]
        return 2 * sum(plain(cell).casefold() in levels for cell in cells) > len(cells)

    return [
        at
        for at in range(len(table.header))
        if table.role(at) in (None, HeaderRole.SCORE, HeaderRole.ESSAY) and fits(at)
    ]


def _by_header(table: Table, headed: list[int], graded: list[int]) -> int | None:
    empty = [at for at in headed if all(map(is_no_grade, table.values(at)))]
    filled = [at for at in headed if at in graded or (at not in empty and _header(table, at) in _SURE_HEADERS)]
    if not filled:
        return empty[0] if empty else None
    if any(_may_be_school_year(table, at) for at in filled):
        rivals = filled + [at for at in empty if _header(table, at) in _SURE_HEADERS]
    else:
        rivals = [at for at in filled if exact_role(table.header[at])] or filled
    if all(_header(table, at) == "total" for at in rivals):
        # In a mark book the total is that of the essay and the other work.
        rivals += [at for at in graded if table.role(at) is HeaderRole.ESSAY]
    return _only(table, [at for at in rivals if _header(table, at) == "score"] or rivals)


def _name_rivals(table: Table, best: int, headed: list[int], graded: list[int], warnings: list[str]) -> None:
    values = table.values(best)
    is_year = _may_be_school_year(table, best)
    # Beside a plain "Score", other numbers are criteria or facts about the student.
    sure = _header(table, best) in _SURE_HEADERS and not is_year
    rivals = [at for at in headed if at in graded or exact_role(table.header[at])] + ([] if sure else graded)
    if others := [table.labels[at] for at in dict.fromkeys(rivals) if at != best and (values or table.values(at))]:
        warnings.append(f"{table.title}: grades were read from {quoted(table.labels[best])}, not {listed(others)}.")
    if is_year and len(values) > 1 and len(set(values)) == 1:
        warnings.append(
            f"{table.title}: every grade is {quoted(values[0])}. If that is the school year, choose no column."
        )


def _may_be_school_year(table: Table, column: int) -> bool:
    cells = {row.cells[column] for row in table.rows}
    few = len(cells) <= _MOST_YEARS_IN_A_CLASS
    return _header(table, column) in ("grade", "grades") and few and all(map(_SCHOOL_YEAR.fullmatch, cells))


def _header(table: Table, column: int) -> str:
    return squashed(table.header[column])


def _only(table: Table, columns: list[int]) -> int:
    if len(columns) > 1:
        labels = listed(table.labels[at] for at in sorted(columns))
        raise ChoiceNeeded(f"{table.title}: the grades could be in any of {labels}. Choose one.", "score_column")
    return columns[0]
