"""Every essay's score, range and flags."""

import re
from collections.abc import Callable
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFont

from aes_desk.score_sheet import ScoreRow, ScoreSheet
from aes_desk.ui.essay_table import EssayTable, Role
from aes_desk.ui.open_project import OpenProject
from aes_desk.ui.theme.colours import colours
from aes_desk.ui.theme.icons import icon
from aes_desk.ui.widgets.scale_editor import likely

STUDENT, SCORE, STATUS = range(3)
_STATUS_ICONS = {
    "You": ("account-check", "accent"),
    "Both": ("account-check-outline", "accent"),
    "Machine, accepted": ("check-circle-outline", "good"),
    "Machine": ("cog-outline", "muted"),
    "No score": ("minus-circle-outline", "muted"),
}


class ScoreTable(EssayTable):
    """After the status come the range, or under a rubric each criterion; then the flags."""

    def __init__(self, project: OpenProject) -> None:
        super().__init__(project)
        self._sheet = ScoreSheet((), ())
        self._rows: dict[int, ScoreRow] = {}
        self._listed: list[int] = []
        self._sorting = (-1, Qt.SortOrder.AscendingOrder)

    def show_sheet(self, sheet: ScoreSheet, keys: list[int]) -> None:
        self._sheet, self._listed = sheet, keys
        self._rows = dict(zip(self.desk.essays.all(), sheet.rows, strict=True))
        self.sort(*self._sorting)

    def sort(self, column: int, order: Qt.SortOrder = Qt.SortOrder.AscendingOrder) -> None:
        self._sorting = (column, order)
        criteria = self._sheet.criteria
        details = [criterion.name for criterion in criteria] if len(criteria) > 1 else ["Likely range"]
        headers = ("Student", "Total" if len(criteria) > 1 else "Score", "Scored by", *details, "Flags")
        keys = self._listed
        if 0 <= column < len(headers):
            keys = sorted(keys, key=self._sort_key(column, len(headers)), reverse=order == Qt.SortOrder.DescendingOrder)
        self.fill(keys, headers)

    def cell(self, key: int, column: int) -> str:
        row, criteria = self._rows[key], self._sheet.criteria
        if column == STUDENT:
            return self.project.name(key)
        if column == SCORE:
            total = self._sheet.total(row)
            return "–" if total is None else criteria[0].scale.format(total) if len(criteria) == 1 else f"{total:g}"
        if column == STATUS:
            return _status(row)
        if column == len(self.headers) - 1:
            return ", ".join(flag.kind.label for flag in row.flags).capitalize().replace("english", "English")
        mark, scale = row.marks[column - STATUS - 1], criteria[column - STATUS - 1].scale
        if len(criteria) > 1:
            return scale.format(mark.score) if mark else "–"
        return likely(scale, mark.low, mark.high) if mark and mark.low is not None and mark.high is not None else ""

    def hint(self, key: int, column: int) -> str:
        row = self._rows[key]
        if column == len(self.headers) - 1:
            return "\n".join(flag.reason for flag in row.flags)
        if column > STATUS and (mark := row.marks[column - STATUS - 1]):
            if mark.low is None or mark.high is None:
                return "Your grade"
            scale = self._sheet.criteria[column - STATUS - 1].scale
            return f"Machine score. Four times in five, your own grade would be {likely(scale, mark.low, mark.high)}."
        return self.cell(key, column)

    def look(self, key: int, column: int, role: int) -> Any:
        row, is_flags = self._rows[key], column == len(self.headers) - 1
        if role == Role.DecorationRole and column == STATUS:
            return icon(*_STATUS_ICONS[_status(row)])
        if role == Role.DecorationRole and is_flags and row.flags:
            return icon("flag-outline", "muted") if row.reviewed else icon("flag", "warning")
        if role == Role.ForegroundRole and is_flags:
            return QColor(colours().muted if row.reviewed else colours().warning)
        if role == Role.FontRole and column == SCORE:
            font = QFont()
            font.setBold(True)
            return font
        return None

    def holds(self, key: int) -> bool:
        return key in self._rows and super().holds(key)

    def _sort_key(self, column: int, columns: int) -> Callable[[int], Any]:
        rows, lowest = self._rows, float("-inf")
        if column == STUDENT:
            # Padded digits put Essay 2 before Essay 10.
            return lambda key: re.sub(r"\d+", lambda digits: digits[0].zfill(12), self.project.name(key).casefold())
        if column == SCORE:
            return lambda key: lowest if (total := self._sheet.total(rows[key])) is None else total
        if column == STATUS:
            return lambda key: _status(rows[key])
        if column == columns - 1:
            return lambda key: (not rows[key].flags, [flag.kind for flag in rows[key].flags])
        place = column - STATUS - 1
        return lambda key: (
            (mark.score, mark.low or 0, mark.high or 0) if (mark := rows[key].marks[place]) else (lowest,)
        )


def _status(row: ScoreRow) -> str:
    scorers = {mark.scored_by for mark in row.marks if mark}
    if scorers == {"model"}:
        return "Machine, accepted" if row.reviewed else "Machine"
    return "No score" if not scorers else "You" if scorers == {"teacher"} else "Both"
