"""Measurements collected by row and column, and their means as Markdown."""

from collections import defaultdict
from collections.abc import Mapping
from statistics import fmean
from typing import SupportsFloat

from aes_desk.experiments.tables import markdown_table


class MeanTable:
    def __init__(self, corner: str, formats: Mapping[str, str] | None = None, default: str = ".3f") -> None:
        """`formats` are by row."""
        self._corner, self._formats, self._default = corner, formats or {}, default
        self._cells: defaultdict[tuple[str, str], list[float]] = defaultdict(list)

    def add(self, row: str, column: str, value: SupportsFloat) -> None:
        self._cells[row, column].append(float(value))

    def mean(self, row: str, column: str) -> float:
        return fmean(self._cells[row, column])

    def __str__(self) -> str:
        rows, columns = (list(dict.fromkeys(cell[axis] for cell in self._cells)) for axis in (0, 1))
        lines = ([row, *(self._shown(row, column) for column in columns)] for row in rows)
        return markdown_table([self._corner, *columns], lines) + "\n"

    def _shown(self, row: str, column: str) -> str:
        is_measured = (row, column) in self._cells
        return format(self.mean(row, column), self._formats.get(row, self._default)) if is_measured else "–"
