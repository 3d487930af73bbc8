"""The class's scores at a glance, with every essay's score, range and flags."""

import re
from collections.abc import Callable
from dataclasses import replace
from enum import StrEnum
from functools import partial
from typing import Any

from PySide6.QtCore import QModelIndex, Qt, Signal
from PySide6.QtGui import QColor, QFont, QFontMetrics, QKeySequence, QShortcut
from PySide6.QtWidgets import QWidget

from aes_desk.assignment.essays import Show
from aes_desk.assignment.scoring.scores import tally
from aes_desk.assignment.session import Change
from aes_desk.reports.plots import draw_distribution
from aes_desk.support.messages import counted
from aes_desk.ui.annotation.concerns import ConcernsDialog
from aes_desk.ui.common.essay_table import CountingPicker, EssayTable, Role, SearchControls
from aes_desk.ui.common.open_project import OpenProject, Step
from aes_desk.ui.common.screen import AdviceBanner, Screen, page_header
from aes_desk.ui.rubrics.evidence import KeptBanner
from aes_desk.ui.theme import colours, icon
from aes_desk.ui.widgets.buttons import button
from aes_desk.ui.widgets.chart import Chart
from aes_desk.ui.widgets.dialogs import confirm
from aes_desk.ui.widgets.fields import narrow_box
from aes_desk.ui.widgets.layout import STRETCH, card, column, row, scrolled
from aes_desk.ui.widgets.notices import Banner
from aes_desk.ui.widgets.scale_editor import likely
from aes_desk.ui.widgets.tables import table_view
from aes_desk.ui.widgets.text import OneLine, label, paragraph, show_or_hide, tooltip
from aes_desk.values.score_sheet import Counting, DraftScore, ScoreRow, ScoreSheet

_NO_SCORE = "–"
_BELOW_ALL = float("-inf")
_STATUS_ICONS = {
    "You": ("account", "accent"),
    "You, penalty": ("account", "accent"),
    "Both": ("account-outline", "accent"),
    "Both, accepted": ("check-circle-outline", "good"),
    "Machine, accepted": ("check-circle-outline", "good"),
    "Machine": ("cog-outline", "muted"),
    "No score": ("minus-circle-outline", "muted"),
}


class Column(StrEnum):
    STUDENT = "Student"
    SCORE = "Score"
    TOTAL = "Total"
    EARLIER = "Before"
    COUNTS = "Counts"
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
            self._rows[key] = replace(self._rows[key], marks=(None,) * len(sheet.criteria), drafts=())
        if len(sheet.criteria) == 1:
            self.columns = [Column.STUDENT, Column.SCORE, Column.RANGE, Column.STATUS, Column.FLAGS]
        else:
            self.columns = [Column.STUDENT, Column.TOTAL, Column.STATUS, Column.FLAGS, *range(len(sheet.criteria))]
        if any(row.drafts for row in sheet.rows):
            chosen = [Column.COUNTS] * (self.assignment.revisions.counting is not Counting.LATEST)
            self.columns[1:2] = [Column.EARLIER, self.columns[1], *chosen]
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
            case Column.SCORE | Column.TOTAL:
                return self._sheet.written(row) or _NO_SCORE
            case Column.EARLIER:
                return ", ".join(each.written or _NO_SCORE for each in row.drafts[:-1])
            case Column.COUNTS:
                return self._counted(row).written or _NO_SCORE
            case Column.RANGE:
                return self._range(row, 0)
            case Column.STATUS:
                return "In the spot check" if key in self._blind else _status(row)
            case Column.FLAGS:
                labels = ", ".join(dict.fromkeys(flag.kind.label for flag in row.flags))
                return labels[:1].upper() + labels[1:]
        mark = row.marks[_criterion(kind)]
        return self._sheet.criteria[_criterion(kind)].scale.format(mark.score) if mark else _NO_SCORE

    def every_cell(self, column: int) -> set[str]:
        """Also of the essays that a search leaves out."""
        return {self.cell(key, column) for key in self._rows}

    def hint(self, key: int, column: int) -> str:
        row, kind = self._rows[key], self.columns[column]
        if kind is Column.FLAGS:
            return "\n".join(flag.reason for flag in row.flags)
        if kind in (Column.EARLIER, Column.COUNTS):
            return "\n".join(map(_described, row.drafts))
        is_one_score = isinstance(kind, int) or kind in (Column.SCORE, Column.RANGE)
        if is_one_score and (span := self._range(row, _criterion(kind))):
            return f"A machine score. About four times in five, your own grade would be {span}."
        return "Your grade" if _is_teachers(row, kind) else self.cell(key, column)

    def style(self, key: int, column: int, role: int) -> Any:
        row, kind = self._rows[key], self.columns[column]
        if role == Role.DecorationRole:
            if kind is Column.STATUS:
                return icon(*_STATUS_ICONS[_status(row)])
            shown = row.drafts[:-1] if kind is Column.EARLIER else [self._counted(row)] * (kind is Column.COUNTS)
            if any(each.row.scored_by == "model" for each in shown):
                return icon(*_STATUS_ICONS["Machine"])
            if kind is Column.FLAGS and row.flags:
                return icon("flag-outline", "muted") if row.reviewed else icon("flag", "warning")
        elif role == Role.ForegroundRole and kind is Column.FLAGS:
            return QColor(colours().muted if row.reviewed else colours().warning)
        elif role == Role.FontRole and (kind in (Column.SCORE, Column.TOTAL) or _is_teachers(row, kind)):
            font = QFont()
            font.setBold(True)
            return font
        return None

    def _counted(self, row: ScoreRow) -> DraftScore:
        only = DraftScore(1, self._sheet.criteria, row, row.reviewed)
        return next((each for each in row.drafts if each.counts), only)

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
            case Column.SCORE | Column.TOTAL:
                return lambda key: _ordered(self._sheet.total(rows[key]))
            case Column.EARLIER:
                return lambda key: [_ordered(each.total) for each in rows[key].drafts[:-1]]
            case Column.COUNTS:
                return lambda key: _ordered(self._counted(rows[key]).total)
            case Column.RANGE:
                return lambda key: (
                    (mark.low, mark.high) if (mark := rows[key].marks[0]) and mark.low is not None else ()
                )
            case Column.STATUS:
                return lambda key: _status(rows[key])
            case Column.FLAGS:
                return lambda key: (not rows[key].flags, [flag.kind for flag in rows[key].flags])
        return lambda key: mark.score if (mark := rows[key].marks[criterion]) else _BELOW_ALL


def _ordered(total: float | None) -> float:
    return _BELOW_ALL if total is None else total


def _described(draft: DraftScore) -> str:
    by = "by you" if draft.row.scored_by == "teacher" else "by the machine"
    given = f"{draft.written}, {by}" if draft.written else "no score"
    return f"Draft {draft.number}: {given}" + " (counts)" * draft.counts


def _criterion(kind: Column | int) -> int:
    return kind if isinstance(kind, int) else 0


def _is_teachers(row: ScoreRow, kind: Column | int) -> bool:
    """Under a rubric, one row may hold both kinds of score."""
    mark = row.marks[kind] if isinstance(kind, int) else None
    return mark is not None and mark.scored_by == "teacher"


def _status(row: ScoreRow) -> str:
    scorers = {mark.scored_by for mark in row.marks if mark}
    if row.is_penalty and "model" not in scorers:
        return "You, penalty"
    if "model" in scorers:
        return ("Both" if "teacher" in scorers else "Machine") + ", accepted" * row.reviewed
    return "You" if scorers else "No score"


_FLAGS_WIDTH, _NARROWEST, _LONGEST_MEASURED = 110, 52, 20
_FILTERS = (Show.ALL, Show.FLAGGED, Show.UNREVIEWED, Show.MACHINE_SCORED, Show.GRADED, Show.COMMENTED)
_SPOT_CHECK = "Grade a few essays without seeing their machine scores, and find out how well you agree."
_CONCERNS = (
    "The check for a child who needs help reads only English and misses some, so it is no substitute for reading."
)
_MISSES = "This check misses some, so it is no substitute for reading. Students and gradebooks never see it."


class Results(Screen):
    opened = Signal(int)

    def __init__(self, project: OpenProject) -> None:
        super().__init__(project)
        self._sheet = ScoreSheet((), ())
        self._needed: dict[Column | int, int] = {}
        self.summary = OneLine(role="muted")
        self.review_button = button("Review", role="primary", icon="clipboard-check-outline")
        self.spot_button = button("Spot check", icon="eye-off-outline")
        self.spot_button.setToolTip(tooltip(_SPOT_CHECK))
        onward = button("Feedback", lambda: project.step_wanted.emit(Step.FEEDBACK), icon="arrow-right")
        self.rescore_button = button("Rescore…", icon="refresh")
        self.late_button = button("Score only the new", role="primary")
        self.late_button.setToolTip(tooltip("Every score already given stays as it is."))
        self.stale = Banner(self.rescore_button, self.late_button)
        self.concern_button = button("Read them now", lambda: ConcernsDialog(self, project).open(), "danger")
        self.concern = Banner(self.concern_button)
        self.accept_button = button("Accept the rest…", self._ask_to_accept, "quiet", "check-all")
        self.kept = KeptBanner(project)
        self.caution = AdviceBanner(project, only_cautions=True)
        self.search = SearchControls(self, project, _FILTERS)
        self.search.query.setFixedWidth(220)
        self.model = ScoreTable(project)
        self.table = table_view(self.model, "Scores")
        self.table.horizontalHeader().setSortIndicator(-1, Qt.SortOrder.AscendingOrder)
        self.table.setSortingEnabled(True)
        self.table.horizontalHeader().setStretchLastSection(False)
        self.table.horizontalHeader().setTextElideMode(Qt.TextElideMode.ElideRight)
        self.table.horizontalHeader().geometriesChanged.connect(self._fit_columns)
        self._hint = OneLine(role="caption")
        self._hint.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        listing = column(
            row(self.search.query, self.search.filter, self._hint, self.accept_button, grow=self._hint), self.table
        )
        body = row(listing, self._side(), spacing=16, grow=listing)
        header = page_header("Scores", self.summary, self.spot_button, self.review_button, onward)
        self.setLayout(
            column(header, self.concern, self.stale, self.kept, self.caution, body, spacing=10, margin=22, grow=body)
        )
        self.search.changed.connect(self._list)
        self.table.doubleClicked.connect(self._open)
        for key in ("Return", "Enter"):
            shortcut = QShortcut(QKeySequence(key), self.table, context=Qt.ShortcutContext.WidgetShortcut)
            shortcut.activated.connect(lambda: self._open(self.table.currentIndex()))

    def refresh(self, change: Change) -> None:
        sections = self.assignment.sections
        to_settle = len(self.assignment.second_marker.disagreements(sections.in_view()))
        self.second_marker_button.setText(f"Second marker: {to_settle:,} to settle" if to_settle else "Second marker…")
        if change == Change.RECORD:
            return
        sheet = self._sheet = self.assignment.scores.sheet(sections.narrowed(self.assignment.essays.all()))
        counts, flagged = tally(sheet), sheet.unreviewed_flagged
        self.summary.setText(f"{counts.graded:,} graded by you · {counts.scored:,} by the machine")
        self.review_button.setText(
            f"Review {counted(flagged, 'flagged essay')}" if flagged else "Review the least certain"
        )
        unread = self.assignment.concerns.unread()
        self.review_button.setEnabled(flagged > 0 or counts.accepted < counts.scored)
        self.accept_button.setEnabled(bool(sections.narrowed(self.assignment.scores.unflagged())))
        about = f"{counted(len(unread), 'passage')} may tell of a child who needs help"
        self.concern.say(_MISSES if unread else "", "danger", about)
        self._caveat.setVisible(not unread)
        self.concern_button.setText("Read it now" if len(unread) == 1 else "Read them now")
        self.late_button.setVisible(bool(sections.narrowed(self.assignment.scores.late())))
        self.stale.say(sections.out_of_date(), "warning")
        self.kept.show_sheet(sheet)
        self.caution.refresh()
        self.counting.refresh()
        self._list()
        self._measure_columns()
        if change & (Change.RUBRIC | Change.ESSAYS):
            self.criterion.clear()
            self.criterion.addItems([criterion.name for criterion in sheet.criteria])
            self.criterion.setVisible(len(sheet.criteria) > 1)
        self._show_criterion()

    def take_keyboard(self) -> None:
        self.table.setFocus()

    def start_search(self) -> None:
        self.search.start_search()

    def _side(self) -> QWidget:
        self.criterion = narrow_box("Criterion to chart")
        self.criterion.activated.connect(self._show_criterion)
        self.chart = Chart(self.project.charts, "How many essays have each score")
        self.chart.setFixedHeight(190)
        self.spot_text = paragraph(role="muted")
        self.second_marker_button = button("", icon="account-eye")
        distribution = card(label("Distribution", "heading"), self.criterion, self.chart, margin=14)
        self._caveat = paragraph(_CONCERNS, "caption")
        self.counting = CountingPicker(self.project)
        side = scrolled(
            column(
                self.counting,
                distribution,
                self.second_marker_button,
                self.spot_text,
                self._caveat,
                STRETCH,
                spacing=12,
            )
        )
        side.setFixedWidth(260)
        return side

    def _list(self) -> None:
        found = self.search.matches() if self.search.is_narrowing else self.assignment.essays.all()
        keys = self.assignment.sections.narrowed(found)
        self.model.show_sheet(self._sheet, keys)
        self._hint.setText("Double-click to see why." if keys else "No essay matches.")

    def _measure_columns(self) -> None:
        """Qt would measure only the first rows, and "Missing" may come last."""
        self.table.ensurePolished()
        font, self._needed = self.table.font(), {}
        for section, kind in enumerate(self.model.columns):
            heading = self.fontMetrics().horizontalAdvance(self.model.headers[section]) + 24
            if isinstance(kind, int) or kind is Column.FLAGS:
                self._needed[kind] = _FLAGS_WIDTH if kind is Column.FLAGS else min(heading, 110)
                continue
            font.setBold(kind in (Column.SCORE, Column.TOTAL))
            cells = sorted(self.model.every_cell(section), key=len)[-_LONGEST_MEASURED:]
            margins = 44 if kind in (Column.EARLIER, Column.COUNTS, Column.STATUS) else 24
            widest = max(map(QFontMetrics(font).horizontalAdvance, cells), default=0)
            self._needed[kind] = min(max(heading, widest + margins), 180)
        self._fit_columns()

    def _fit_columns(self) -> None:
        """The flags take the room that the others do not need. Where there is too little, the criteria give way."""
        table, widths = self.table, dict(self._needed)
        criteria, room = [kind for kind in widths if isinstance(kind, int)], table.viewport().width()
        left = room - sum(width for kind, width in widths.items() if kind not in criteria)
        for done, kind in enumerate(sorted(criteria, key=widths.__getitem__)):
            widths[kind] = min(widths[kind], max(left // (len(criteria) - done), _NARROWEST))
            left -= widths[kind]
        spare = max(room - sum(widths.values()), 0)
        for section, (each, width) in enumerate(widths.items()):
            table.setColumnWidth(section, width + spare * (each is Column.FLAGS))

    def _show_criterion(self) -> None:
        index = max(self.criterion.currentIndex(), 0)
        scale = self._sheet.criteria[index].scale
        marks = [mark for each in self._sheet.rows if (mark := each.marks[index])]
        teacher, machine = ([mark.score for mark in marks if mark.scored_by == who] for who in ("teacher", "model"))
        self.chart.plot(partial(draw_distribution, scale=scale, teacher_scores=teacher, machine_scores=machine))
        check, among = self.assignment.spot_check, self.assignment.sections.in_view()
        result, pending = check.result(index, among), check.pending(among)
        show_or_hide(self.spot_text, result.sentence if result else "")
        self.spot_button.setText("Continue the spot check" if pending else "Spot check")

    def _ask_to_accept(self) -> None:
        scores, failure = self.assignment.scores, "Nothing was accepted"
        keys = set(scores.unflagged()).intersection(self.model.keys)
        if self.project.attempt(self.assignment.concerns.require_read, failure=failure):
            confirm(
                self,
                f"Accept {counted(len(keys), 'machine score')} unread?",
                "These are the listed essays that have no flag. They will count as reviewed, and stay the machine’s "
                "scores. The check for a child who needs help misses some, and nobody will have read these essays.",
                "Accept them",
                lambda: self.project.attempt(lambda: scores.accept_all(keys), "Accepted", failure),
            )

    def _open(self, index: QModelIndex) -> None:
        if index.isValid():
            self.opened.emit(self.model.keys[index.row()])
