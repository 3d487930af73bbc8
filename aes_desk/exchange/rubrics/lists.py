"""Rubrics written one thing to a line: a level to a row, a criterion and its points to a row, or running text."""

from collections.abc import Sequence
from dataclasses import replace

from aes_desk.exchange.rubrics.matrix import is_level, names_levels
from aes_desk.exchange.rubrics.written import (
    Grid,
    Heading,
    Points,
    WrittenCriterion,
    WrittenLevel,
    criterion_named,
    direction_of_points,
    heading_of,
    in_descriptor,
    in_heading,
    is_short,
    is_total,
    level_described,
    one_line,
    rank_of,
    weight_in,
)
from aes_desk.support.messages import listed

_HEADER_DEPTH = 10


def from_columns(grid: Grid, notes: list[str]) -> list[WrittenCriterion]:
    """Nothing, unless the header has a column of criteria and, after it, one of points or levels."""
    for start, cells in enumerate(grid[:_HEADER_DEPTH]):
        headings = [heading_of(cell) for cell in cells]
        others = [cell for cell, heading in zip(cells, headings, strict=True) if cell and not heading]
        if names_levels(cells):
            break
        if Heading.NAME in headings and len(others) < 2:
            later = headings[headings.index(Heading.NAME) :]
            if {Heading.LEVEL, Heading.POINTS, Heading.SCORE}.isdisjoint(later) or _has_levels_beside(grid, start):
                break
            return _from_rows([_by_heading(headings, row) for row in grid[start + 1 :]], notes)
    return []


def _has_levels_beside(grid: Grid, start: int) -> bool:
    """As under Canvas's "Criteria", "Ratings" and "Pts"."""
    return any(cell and not grid[start][at] for cells in grid[start + 1 :] for at, cell in enumerate(cells))


def _by_heading(headings: Sequence[Heading | None], cells: Sequence[str]) -> dict[Heading | None, str]:
    return dict.fromkeys(Heading, "") | {each: cell for each, cell in zip(headings, cells, strict=True) if cell}


def _from_rows(rows: Sequence[dict[Heading | None, str]], notes: list[str]) -> list[WrittenCriterion]:
    found: dict[str, WrittenCriterion] = {}
    name = ""
    for row in rows:
        name = row[Heading.NAME] or name
        if is_total(name) or heading_of(name) is Heading.NAME:
            continue
        criterion = found.setdefault(name, criterion_named(name))
        criterion.weight = weight_in(row[Heading.WEIGHT]) or criterion.weight
        own, level = in_heading(row[Heading.LEVEL])
        points = in_heading((row[Heading.POINTS] or row[Heading.SCORE]).rpartition("/")[2])[0] or own
        if points or level:
            criterion.levels.append(
                WrittenLevel(level, points, one_line(row[Heading.DESCRIPTION] or row.get(None, "")))
            )
    criteria = [_with_maximum_alone(criterion) for criterion in found.values()]
    usable = [criterion for criterion in criteria if len(criterion.levels) > 1 or _is_range(criterion)]
    if usable and len(usable) < len(criteria):
        notes.append(f"Left out, for want of points: {listed(each.name for each in criteria if each not in usable)}.")
    return usable


def _with_maximum_alone(criterion: WrittenCriterion) -> WrittenCriterion:
    """A criterion with one line is marked from nothing up to its points."""
    if len(criterion.levels) != 1 or not (points := (only := criterion.levels[0]).points):
        return criterion
    whole = Points(points.low if points.low < points.high else 0, points.high)
    return replace(criterion, levels=[WrittenLevel(points=whole)], summary=criterion.summary or only.descriptor)


def _is_range(criterion: WrittenCriterion) -> bool:
    return any(level.points and level.points.low < level.points.high for level in criterion.levels)


def from_pairs(grid: Grid) -> list[WrittenCriterion]:
    """Names beside numbers, with no header. Names of levels beside theirs are a scale, not criteria."""
    pairs = [(name, *in_heading(worth)) for name, worth in grid if worth]
    if any(rest or is_level(name) for name, _, rest in pairs):
        return []
    return from_maxima([f"{name} ({points.high:g} points)" for name, points, _ in pairs if points])


def from_maxima(lines: Sequence[str]) -> list[WrittenCriterion]:
    """Such as "Thesis – 20 points". The lines under one say what it is about."""
    found: list[WrittenCriterion] = []
    for line in lines:
        criterion = criterion_named(line)
        if criterion.maximum and criterion.name and is_short(criterion.name):
            found.append(replace(criterion, levels=[WrittenLevel(points=Points(0, criterion.maximum))]))
        elif found:
            found[-1].summary = one_line(f"{found[-1].summary}\n{line}")
    found = [each for each in found if not is_total(each.name) and "rubric" not in each.name.casefold()]
    return found if len(found) > 1 else []


def from_lines(lines: Sequence[str], notes: list[str]) -> list[WrittenCriterion]:
    """Such as "4 – The claim is precise". A short line before a run of them names their criterion."""
    runs: list[tuple[list[str], list[tuple[Points | None, str]]]] = [([], [])]
    starts = [_level_start(line) for line in lines]
    for at, (line, start) in enumerate(zip(lines, starts, strict=True)):
        heading, levels = runs[-1]
        leads_in = at + 1 < len(lines) and starts[at + 1] is not None and _starts_anew(levels, starts[at + 1])
        if start:
            if levels and _starts_anew(levels, start):
                runs.append(([], []))
            runs[-1][1].append(start)
        elif not levels:
            heading.append(line)
        elif leads_in and is_short(criterion_named(line).name):
            runs.append(([line], []))
        elif not is_total(line):
            levels[-1] = (levels[-1][0], f"{levels[-1][1]}\n{line}".strip())
    found = [
        replace(criterion_named(heading[-1] if heading else ""), levels=[level_described(*each) for each in levels])
        for heading, levels in runs
        if len(levels) > 1
    ]
    if found and (lone := [levels[0][1] for _, levels in runs if len(levels) == 1]):
        notes.append(f"Left out, since it belongs to no run of levels: {listed(lone)}.")
    return found


def _level_start(line: str) -> tuple[Points | None, str] | None:
    """Points at the start, or a usual name and a colon."""
    name, colon, rest = line.partition(":")
    points, words = in_heading(name)
    if colon and is_short(name) and rank_of(words) is not None and len(words.split()) < 4:
        return points, f"{words}\n{rest.strip()}"
    points, rest = in_descriptor(line)
    opens = line[0].isdigit() or line[0] in "([" or line.casefold().startswith(("score", "level", "band"))
    return (points, rest) if points and (opens or rank_of(rest.partition("\n")[0][:30]) is not None) else None


def _starts_anew(levels: Sequence[tuple[Points | None, str]], start: tuple[Points | None, str] | None) -> bool:
    if not levels or start is None:
        return True
    if start[0] is None:
        return start[1].partition("\n")[0] in (text.partition("\n")[0] for _, text in levels)
    return not direction_of_points([*(points for points, _ in levels), start[0]])
