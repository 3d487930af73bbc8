"""The second half of a preview: the overall grades and the criteria, each on its scale."""

import re
from dataclasses import replace

from aes_desk.exchange.grades.scale_guess import guess_scale
from aes_desk.exchange.grades.written import Written, is_no_grade, read_grades
from aes_desk.exchange.importing.findings import Preview
from aes_desk.exchange.importing.roster import grade_cells
from aes_desk.exchange.importing.score_column import guess_score
from aes_desk.exchange.tables.choices import NO_COLUMN, ChoiceNeeded
from aes_desk.exchange.tables.table import Row, Table
from aes_desk.support.errors import LimitError
from aes_desk.support.limits import MAX_CRITERIA
from aes_desk.support.phrases import listed, quoted
from aes_desk.values.essays import EssayBatch, GradeColumn
from aes_desk.values.rubric import OVERALL
from aes_desk.values.scales import Scale


def keep_columns(result: Preview, project: EssayBatch) -> None:
    """A project's grades come with their own scales."""
    result.columns = list(project.columns)
    if project.columns:
        first = project.columns[0]
        result.written = {essay: Written(first.scale.format(grade), essay) for essay, grade in first.grades.items()}
        if result.used.scale not in (None, first.scale):
            result.warnings.append(f"The project's own scale, {first.scale}, was used in place of {result.used.scale}.")
        result.used = replace(result.used, scale=first.scale)


def read_columns(result: Preview, rows: dict[str, Row], assignment: str) -> None:
    given, table = result.used, result.grade_table
    if len(given.criteria) > MAX_CRITERIA:
        raise LimitError(f"A rubric can have at most {MAX_CRITERIA} criteria. Choose fewer columns.")
    if table is None and (given.score_column or given.criteria):
        raise ChoiceNeeded("Documents have no columns of grades. Add a grade sheet.", "grades")
    graded_rows = {essay: s.row for essay, s in result.join.matched.items()} if result.join else rows
    score = None if table is None else _score_column(result, table, assignment)
    if table and score is not None:
        result.written = _cells(table, score, graded_rows)
    if result.join and result.table and score is not None:
        _add_grades_beside_essays(result, result.table, rows)
    scale = given.scale or guess_scale(result.written.values(), "scale")
    result.scale_guessed = given.scale is None and scale is not None
    result.used = replace(result.used, scale=scale)
    if scale and (score is not None or not given.criteria):
        _add_column(result, OVERALL, result.written, scale, result.scale_guessed, "scale")
    for name, stated in given.criteria.items():
        assert table is not None
        column = table.column(name, "criterion")
        cells = _cells(table, column, graded_rows)
        own = stated or guess_scale(cells.values(), "criterion") or scale
        if own is None:
            raise ChoiceNeeded(f"{table.title}: {quoted(name)} holds no grades. Give its scale.", "criterion")
        if not stated and scale and not own.labels and own.high == scale.high and all(map(scale.holds, own.levels)):
            own = scale
        result.used = replace(result.used, criteria={**result.used.criteria, name: own})
        _add_column(result, _criterion_name(table.labels[column]), cells, own, stated is None, "criterion")


def _score_column(result: Preview, table: Table, assignment: str) -> int | None:
    name, score = result.used.score_column, None
    if name is None:
        essay = None if result.join else table.column(result.used.essay_column or "", "essay_column")
        criteria = [table.column(criterion, "criterion") for criterion in result.used.criteria]
        score = guess_score(table, essay, result.warnings, assignment, result.used.scale, criteria)
        if score is None and result.join and not result.used.criteria:
            message = f"{table.title} has no column of grades. Head it “Grade”, or choose from {listed(table.labels)}."
            raise ChoiceNeeded(message, "score_column")
    elif name != NO_COLUMN:
        score = table.column(name, "score_column")
    result.used = replace(result.used, score_column=NO_COLUMN if score is None else table.labels[score])
    return score


def _cells(table: Table, column: int, rows: dict[str, Row]) -> dict[str, Written]:
    cells = grade_cells(table, column)
    return {essay: cells[row.number] for essay, row in rows.items() if row.number in cells}


def _add_grades_beside_essays(result: Preview, table: Table, rows: dict[str, Row]) -> None:
    """A grade in the essays' own table stands where the grade sheet has none."""
    essay = table.column(result.used.essay_column or "", "essay_column")
    try:
        score = guess_score(table, essay, [], scale=result.used.scale)
    except ChoiceNeeded:
        score = None
    own = {} if score is None else {e: c for e, c in _cells(table, score, rows).items() if not is_no_grade(c.text)}
    from_sheet = {essay: cell for essay, cell in result.written.items() if not is_no_grade(cell.text)}
    if own:
        result.warnings.append(f"{table.title} holds grades too. They were used only where the grade sheet has none.")
    result.written |= own | from_sheet


def _add_column(
    result: Preview, name: str, cells: dict[str, Written], scale: Scale, guessed: bool, choice: str
) -> None:
    if any(column.criterion.casefold() == name.casefold() for column in result.columns):
        raise ChoiceNeeded(f"Two columns would both be the criterion {quoted(name)}. Choose one of them.", choice)
    grades, changes = read_grades(cells, scale, guessed or result.used.round_grades, choice)
    result.warnings += changes
    result.columns.append(GradeColumn(name, scale, grades))


def _criterion_name(label: str) -> str:
    name = re.sub(r"^trait[_ ]", "", label, flags=re.IGNORECASE).replace("_", " ").strip() or label
    return name[0].upper() + name[1:]
