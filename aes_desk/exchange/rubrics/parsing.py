"""The criteria in a sheet, under the teacher's answers to what the sheet leaves open.

Its levels are laid on evenly stepped scales, on which every level keeps its points.
"""

import math
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from aes_desk.exchange.rubrics import lists, matrix
from aes_desk.exchange.rubrics.matrix import find_levels, find_own_words, is_criterion, plainness
from aes_desk.exchange.rubrics.systems import canvas_header, from_canvas, from_classroom
from aes_desk.exchange.rubrics.written import (
    Best,
    Grid,
    Heading,
    LevelsRun,
    Points,
    RubricSheet,
    WrittenCriterion,
    WrittenLevel,
    direction_of_names,
    direction_of_points,
    heading_of,
)
from aes_desk.exchange.tables.choices import ChoiceNeeded
from aes_desk.exchange.tables.headers import HeaderRole, exact_role
from aes_desk.support.errors import MAX_CRITERIA, MAX_RUBRIC_CELLS, MAX_SCALE_LEVELS, InputError, LimitError
from aes_desk.support.messages import listed, quoted
from aes_desk.values.rubric import OVERALL, Criterion
from aes_desk.values.scales import Scale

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
        # Only the teacher can say which end is the best where nothing tells, or names and numbers disagree.
        unclear = [criterion.levels for criterion in written if _direction(criterion.levels) is None]
        parsed.asks_best = bool(unclear)
        if unclear and best is None:
            ends = (quoted(level.name or level.descriptor) for level in (unclear[0][0], unclear[0][-1]))
            message = f"Which level is the best: {' or '.join(ends)}? The rubric does not make it plain."
            raise ChoiceNeeded(message, "best")
        parsed.criteria = _scaled([_rising(criterion, best) for criterion in written], parsed.notes)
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
    if len(starts) > 1:
        # The corner heads the first column.
        corner = heading_of(grid[starts[LevelsRun.ACROSS]][0])
        if corner in (Heading.NAME, Heading.LEVEL):
            del starts[LevelsRun.DOWN if corner is Heading.NAME else LevelsRun.ACROSS]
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


_HUNDREDTHS = 100


def _scaled(rising: Sequence[WrittenCriterion], notes: list[str]) -> list[Criterion]:
    if len(rising) == 1:
        return [replace(_labelled(rising[0]) or _criterion(rising[0], notes), name=OVERALL, weight=1.0)]
    if numbered := [each.name for each in rising if not all(level.points for level in each.levels)]:
        which = "The rubric" if len(numbered) == len(rising) else listed(numbered)
        notes.append(f"{which} gives no points, so the levels are numbered from 1 for the lowest.")
    if 0 < sum(each.weight is None and each.maximum is None for each in rising) < len(rising):
        notes.append("Only some criteria have a weight. Check the others'.")
    if sum(each.weight or 0 for each in rising) == _HUNDREDTHS:  # Percentages, without their sign.
        rising = [replace(each, weight=(each.weight or 0) / _HUNDREDTHS) for each in rising]
    return [_criterion(criterion, notes) for criterion in rising]


def _direction(levels: Sequence[WrittenLevel]) -> int | None:
    """0 where the points say all, in whatever order they stand."""
    by_names = direction_of_names([level.name for level in levels])
    if not all(level.points for level in levels):
        return by_names or None
    by_points = direction_of_points([level.points for level in levels])
    return None if by_names * by_points < 0 else by_points


def _rising(criterion: WrittenCriterion, best: Best | None) -> WrittenCriterion:
    """With the lowest level first. Where 1 is the best, the numbers change places, since more must be better."""
    levels, direction = criterion.levels, _direction(criterion.levels)
    if direction == 0:
        return replace(criterion, levels=sorted(levels, key=_top))
    levels = levels[:: direction or (1 if best is Best.LAST else -1)]
    points = [level.points for level in sorted(levels, key=_top)]
    return replace(criterion, levels=[replace(level, points=own) for level, own in zip(levels, points, strict=True)])


def _top(level: WrittenLevel) -> tuple[float, float]:
    return (level.points.high, level.points.low) if level.points else (0, 0)


def _labelled(criterion: WrittenCriterion) -> Criterion | None:
    """One overall grade with no points is given in the rubric's own words. They could not be added up."""
    names = tuple(level.name for level in criterion.levels)
    is_label = [bool(name) and not {",", ";"} & set(name) for name in names]
    if any(level.points for level in criterion.levels) or not all(is_label) or len(set(names)) < len(names):
        return None
    descriptors = tuple(level.descriptor for level in criterion.levels)
    return Criterion(OVERALL, Scale(0, len(names) - 1, 1, names), 1, descriptors, criterion.summary)


def _criterion(written: WrittenCriterion, notes: list[str]) -> Criterion:
    levels = written.levels
    points = [level.points for level in levels if level.points]
    if len(points) < len(levels):
        points = [Points(number, number) for number in range(1, len(levels) + 1)]
    scale = _scale(written.name, points)
    descriptions = [""] * len(scale.levels)
    for level, own in zip(levels, points, strict=True):
        text = ": ".join(filter(None, (level.name, level.descriptor)))
        for at, value in enumerate(scale.levels):
            if _covers(own, value):
                shares = descriptions[at] and own.low == own.high
                descriptions[at] = f"{descriptions[at]} / {text}" if shares else text
    between = "Some levels' points are unevenly spaced. They are kept, and the points between them can be given too."
    if len(points) < len(scale.levels) and all(own.low == own.high for own in points) and between not in notes:
        notes.append(between)
    weight = 1.0 if written.weight is None else written.weight
    # A row that is worth 20 on levels up to 4 counts each five times. Its share of the total then says nothing more.
    if written.maximum and not (written.maximum == scale.high and weight > 1):
        weight = written.maximum / scale.high
    return Criterion(written.name, scale, weight, tuple(descriptions) if any(descriptions) else (), written.summary)


def _scale(name: str, points: Sequence[Points]) -> Scale:
    """The longest step that reaches every level, and every whole number of a range."""
    values = sorted({round(value * _HUNDREDTHS) for own in points for value in (own.low, own.high)})
    if len(values) < 2:
        raise InputError(f"Every level of {quoted(name)} has the same points. Give each its own.")
    has_ranges = any(own.low < own.high for own in points)
    step = math.gcd(_HUNDREDTHS if has_ranges else 0, *(value - values[0] for value in values))
    if (values[-1] - values[0]) // step >= MAX_SCALE_LEVELS:
        raise InputError(f"The points of {quoted(name)} need more than {MAX_SCALE_LEVELS:,} steps. Round them.")
    return Scale(values[0] / _HUNDREDTHS, values[-1] / _HUNDREDTHS, step / _HUNDREDTHS)


def _covers(points: Points, value: float) -> bool:
    low, high = round(points.low, 2), round(points.high, 2)
    if low == high:
        return math.isclose(value, low, abs_tol=1e-6)
    return (low < value if points.excludes_low else low <= value) and (
        value < high if points.excludes_high else value <= high
    )
