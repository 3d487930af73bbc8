"""Every essay's score, range and flags."""

import re
from collections.abc import Callable
from dataclasses import replace
from enum import StrEnum
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFont

from aes_desk.ui.common.essay_table import EssayTable, Role
from aes_desk.ui.common.open_project import OpenProject
from aes_desk.ui.theme import colours, icon
from aes_desk.ui.widgets.scale_editor import likely
from aes_desk.values.score_sheet import ScoreRow, ScoreSheet

_NO_SCORE = "–"
_BELOW_ALL = float("-inf")
_STATUS_ICONS = {
    "You": ("account", "accent"),
    "You, penalty": ("account", "accent"),
    "Both": ("account-outline", "accent"),
    "Machine, accepted": ("check-circle-outline", "good"),
    "Machine": ("cog-outline", "muted"),
    "No score": ("minus-circle-outline", "muted"),
}


class Column(StrEnum):
    STUDENT = "Student"
    SCORE = "Score"
    TOTAL = "Total"
    RANGE = "Likely range"
    STATUS = "Scored by"
    FLAGS = "Flags"


class ScoreTable(EssayTable):
    def __init__(self, project: OpenProject) -> None:
        super().__init__(project)
        self.columns: list[Column | int] = []
        """A number is a criterion."""
        self._sheet = ScoreSheet((), ())
        self._rows: dict[int, ScoreRow] = {}
        self._listed: list[int] = []
        self._blind: set[int] = set()
        """Essays that wait in a spot check. Their scores are hidden."""
        self._sorting = (-1, Qt.SortOrder.AscendingOrder)

    def show_sheet(self, sheet: ScoreSheet, keys: list[int]) -> None:
        self._sheet, self._listed = sheet, keys
        self._rows = dict(zip(self.assignment.sections.narrowed(self.assignment.essays.all()), sheet.rows, strict=True))
        self._blind = set(self.assignment.spot_check.pending())
        for key in self._blind:
            self._rows[key] = replace(self._rows[key], marks=(None,) * len(sheet.criteria))
        if len(sheet.criteria) == 1:
            self.columns = [Column.STUDENT, Column.SCORE, Column.RANGE, Column.STATUS, Column.FLAGS]
        else:
            self.columns = [Column.STUDENT, Column.TOTAL, Column.STATUS, Column.FLAGS, *range(len(sheet.criteria))]
        self.sort(*self._sorting)

    def sort(self, column: int, order: Qt.SortOrder = Qt.SortOrder.AscendingOrder) -> None:
        self._sorting, keys = (column, order), self._listed
        if 0 <= column < len(self.columns):
            keys = sorted(keys, key=self._sort_key(self.columns[column]), reverse=order == Qt.SortOrder.DescendingOrder)
        criteria = self._sheet.criteria
        self.fill(keys, tuple(criteria[each].name if isinstance(each, int) else each.value for each in self.columns))

    def holds(self, key: int) -> bool:
        return key in self._rows and super().holds(key)

    def cell(self, key: int, column: int) -> str:
        row = self._rows[key]
        match kind := self.columns[column]:
            case Column.STUDENT:
                return self.project.name(key)
            case Column.TOTAL:
                return _NO_SCORE if (total := self._sheet.total(row)) is None else f"{total:g}"
            case Column.RANGE:
                return self._range(row, 0)
            case Column.STATUS:
                return "In the spot check" if key in self._blind else _status(row)
            case Column.FLAGS:
                labels = ", ".join(flag.kind.label for flag in row.flags)
                return labels[:1].upper() + labels[1:]
        mark = row.marks[_criterion(kind)]
        return self._sheet.criteria[_criterion(kind)].scale.format(mark.score) if mark else _NO_SCORE

    def hint(self, key: int, column: int) -> str:
        row, kind = self._rows[key], self.columns[column]
        if kind is Column.FLAGS:
            return "\n".join(flag.reason for flag in row.flags)
        is_one_score = isinstance(kind, int) or kind in (Column.SCORE, Column.RANGE)
        if is_one_score and (span := self._range(row, _criterion(kind))):
            return f"A machine score. About four times in five, your own grade would be {span}."
        return "Your grade" if _is_teachers(row, kind) else self.cell(key, column)

    def style(self, key: int, column: int, role: int) -> Any:
        row, kind = self._rows[key], self.columns[column]
        if role == Role.DecorationRole:
            if kind is Column.STATUS:
                return icon(*_STATUS_ICONS[_status(row)])
            if kind is Column.FLAGS and row.flags:
                return icon("flag-outline", "muted") if row.reviewed else icon("flag", "warning")
        elif role == Role.ForegroundRole and kind is Column.FLAGS:
            return QColor(colours().muted if row.reviewed else colours().warning)
        elif role == Role.FontRole and (kind in (Column.SCORE, Column.TOTAL) or _is_teachers(row, kind)):
            font = QFont()
            font.setBold(True)
            return font
        return None

    def _range(self, row: ScoreRow, criterion: int) -> str:
        mark = row.marks[criterion]
        if mark is None or mark.low is None or mark.high is None:
            return ""
        return likely(self._sheet.criteria[criterion].scale, mark.low, mark.high)

    def _sort_key(self, kind: Column | int) -> Callable[[int], Any]:
        rows, criterion = self._rows, _criterion(kind)
        match kind:
            case Column.STUDENT:
                # Padded digits put Essay 2 before Essay 10.
                return lambda key: re.sub(r"\d+", lambda run: run[0].zfill(12), self.project.name(key).casefold())
            case Column.TOTAL:
                return lambda key: _BELOW_ALL if (total := self._sheet.total(rows[key])) is None else total
            case Column.RANGE:
                return lambda key: (
                    (mark.low, mark.high) if (mark := rows[key].marks[0]) and mark.low is not None else ()
                )
            case Column.STATUS:
                return lambda key: _status(rows[key])
            case Column.FLAGS:
                return lambda key: (not rows[key].flags, [flag.kind for flag in rows[key].flags])
        return lambda key: mark.score if (mark := rows[key].marks[criterion]) else _BELOW_ALL


def _criterion(kind: Column | int) -> int:
    return kind if isinstance(kind, int) else 0


def _is_teachers(row: ScoreRow, kind: Column | int) -> bool:
    """Under a rubric, one row may hold both kinds of score."""
    mark = row.marks[kind] if isinstance(kind, int) else None
    return mark is not None and mark.scored_by == "teacher"


def _status(row: ScoreRow) -> str:
    scorers = {mark.scored_by for mark in row.marks if mark}
    if row.is_penalty and scorers == {"teacher"}:
        return "You, penalty"
    if scorers == {"model"}:
        return "Machine, accepted" if row.reviewed else "Machine"
    return "No score" if not scorers else "You" if scorers == {"teacher"} else "Both"
