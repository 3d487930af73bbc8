"""The criteria in a sheet, under the teacher's answers to what the sheet leaves open."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from aes_desk.exchange.rubrics import lists, matrix
from aes_desk.exchange.rubrics.canvas import canvas_header, from_canvas
from aes_desk.exchange.rubrics.classroom import from_classroom
from aes_desk.exchange.rubrics.headers import find_levels, find_own_words, is_criterion, plainness
from aes_desk.exchange.rubrics.scaling import needs_best, scaled
from aes_desk.exchange.rubrics.vocabulary import Heading, heading_of
from aes_desk.exchange.rubrics.written import Best, Grid, LevelsRun, RubricSheet, WrittenCriterion
from aes_desk.exchange.tables.choices import ChoiceNeeded
from aes_desk.exchange.tables.headers import HeaderRole, exact_role
from aes_desk.support.errors import MAX_CRITERIA, MAX_RUBRIC_CELLS, InputError, LimitError
from aes_desk.support.messages import listed
from aes_desk.values.rubric import Criterion

_HEAD_LEVELS = (Heading.LEVEL, Heading.POINTS, Heading.SCORE)
_DATE = re.compile(r"\d{4}-\d\d-\d\d.*|\d\d?-[A-Z][a-z]{2}|[A-Z][a-z]{2}-\d\d|\d\d?/\d\d?/\d{2,4}")
_WHAT_IS_READ = (
    "A rubric needs its levels, such as 4, 3, 2, 1, along the top or the side, or points with each descriptor."
)


@dataclass
class ParsedRubric:
    """As much as could be read before `problem`, if there is one."""

    criteria: list[Criterion] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    criterion_name: str = ""
    """What the sheet calls its only criterion, which becomes the overall grade."""
    asks_run: bool = False
    """The sheet leaves open which way its levels run, whether or not the teacher has said."""
    asks_best: bool = False
    problem: InputError | None = None


def read_rubric(sheet: RubricSheet, run: LevelsRun | None = None, best: Best | None = None) -> ParsedRubric:
    parsed = ParsedRubric(notes=[sheet.doubt] if sheet.doubt else [])
    try:
        written = _written(sheet, run, parsed)
        if not written:
            raise InputError(f"No rubric was found in {sheet.title}. {_WHAT_IS_READ}")
        _check(sheet.title, written)
        parsed.criterion_name = written[0].name if len(written) == 1 and not heading_of(written[0].name) else ""
        parsed.asks_best = needs_best(written)
        parsed.criteria = scaled(written, best, parsed.notes)
    except InputError as problem:
        parsed.problem = problem
    return parsed


def rubrics_among(sheets: Sequence[RubricSheet]) -> list[RubricSheet]:
    """Those that can be read as they are, then those that need an answer; failing both, the first."""
    problems = [read_rubric(sheet).problem for sheet in sheets]
    plain = [sheet for sheet, problem in zip(sheets, problems, strict=True) if problem is None]
    unclear = [sheet for sheet, problem in zip(sheets, problems, strict=True) if isinstance(problem, ChoiceNeeded)]
    return plain + unclear or list(sheets[:1])


def _written(sheet: RubricSheet, run: LevelsRun | None, parsed: ParsedRubric) -> list[WrittenCriterion]:
    grid, notes = sheet.grid, parsed.notes
    if not grid:
        return []
    _check_cells(sheet)
    if len(grid[0]) == 1:
        lines = [line for cells in grid for line in cells[0].splitlines()]
        return lists.from_lines(lines, notes) or lists.from_maxima(lines)
    if (start := canvas_header(grid)) is not None:
        return from_canvas(grid, start)
    if found := from_classroom(grid, notes) or lists.from_columns(grid, notes):
        return found
    if len(grid[0]) == 2 and (found := lists.from_pairs(grid)):
        return found
    return _from_matrix(grid, run, parsed)


def _from_matrix(grid: Grid, run: LevelsRun | None, parsed: ParsedRubric) -> list[WrittenCriterion]:
    notes = parsed.notes
    grids = {LevelsRun.ACROSS: grid, LevelsRun.DOWN: _transposed(grid)}
    starts = {way: start for way, each in grids.items() if (start := find_levels(each)) is not None}
    if not starts and Heading.NAME not in map(heading_of, grid[0]):
        grids[LevelsRun.DOWN].sort(key=lambda cells: heading_of(cells[0]) not in _HEAD_LEVELS)
        starts = {LevelsRun.DOWN: 0} if find_levels(grids[LevelsRun.DOWN]) == 0 else {}
    plain = {way: plainness(grids[way][start]) for way, start in starts.items()}
    starts = {way: start for way, start in starts.items() if plain[way] == max(plain.values())}
    if all(share <= 0.5 for share, _ in plain.values()) or _has_names_on_own_rows(grid):
        for each in grids.values():
            own_notes: list[str] = []
            if len(found := matrix.without_header(each, own_notes)) > bool(starts):
                notes += own_notes
                return found
    if not starts and not is_criterion(grid[0]):
        starts = {way: start for way, each in grids.items() if (start := find_own_words(each)) is not None}
    starts = _by_corner(starts, grids)
    if len(starts) > 1:
        parsed.asks_run = True
        if run is None:
            across, down = (listed(filter(None, grids[way][starts[way]][1:])) for way in LevelsRun)
            raise ChoiceNeeded(f"Which are the levels: {across} along the top, or {down} down the side?", "run")
        starts = {run: starts[run]}
    return next((matrix.under_header(grids[way], start, notes) for way, start in starts.items()), [])


def _transposed(grid: Grid) -> Grid:
    """Without the titles above the table and the remarks below it."""
    full = [at for at, cells in enumerate(grid) if sum(map(bool, cells)) > 1] or [0]
    widest = max(sum(map(bool, cells)) for cells in grid)
    first = next((at for at in full if sum(map(bool, grid[at])) >= widest - 1), full[0])
    return [list(column) for column in zip(*grid[first : full[-1] + 1], strict=True) if any(column)]


def _has_names_on_own_rows(grid: Grid) -> bool:
    named = [cells for cells in grid if cells[0]]
    return len(named) > 1 and not any(any(cells[1:]) for cells in named)


def _by_corner(starts: dict[LevelsRun, int], grids: dict[LevelsRun, Grid]) -> dict[LevelsRun, int]:
    """The corner heads the first column."""
    if LevelsRun.ACROSS not in starts:
        return starts
    corner = heading_of(grids[LevelsRun.ACROSS][starts[LevelsRun.ACROSS]][0])
    way = {Heading.NAME: LevelsRun.ACROSS, Heading.LEVEL: LevelsRun.DOWN}.get(corner) if corner else None
    return {way: starts[way]} if way in starts and way else starts


def _check_cells(sheet: RubricSheet) -> None:
    grid = sheet.grid
    if len(grid) * len(grid[0]) > MAX_RUBRIC_CELLS:
        raise LimitError(f"{sheet.title} has more than {MAX_RUBRIC_CELLS:,} cells. Copy the rubric by itself.")
    if dates := [cell for cell in (*grid[0], *(cells[0] for cells in grid)) if _DATE.fullmatch(cell)][1:]:
        raise InputError(
            f"{sheet.title} has dates such as {listed(dates[:1])} for its levels. A spreadsheet makes a date of a "
            "range such as 1-2: type it again as “1 to 2”."
        )
    roles = set(map(exact_role, grid[0]))
    if HeaderRole.NAME in roles and roles & {HeaderRole.ID, HeaderRole.ESSAY}:
        raise InputError(f"{sheet.title} lists students, and is no rubric. Choose another file.")


def _check(title: str, criteria: Sequence[WrittenCriterion]) -> None:
    if len(criteria) > MAX_CRITERIA:
        raise LimitError(f"{title} has {len(criteria):,} criteria, and a rubric can have {MAX_CRITERIA}. Remove some.")
    names = Counter(criterion.name.casefold() for criterion in criteria)
    if len(criteria) > 1 and "" in names:
        raise InputError(f"{title} has a criterion with no name. Give each one, in the first column.")
    if twice := dict.fromkeys(each.name for each in criteria if names[each.name.casefold()] > 1):
        raise InputError(f"{title} has more than one criterion called {listed(twice)}. Give each its own name.")
