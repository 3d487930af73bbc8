"""Shows which cells of the teacher's grade file will change, and to what, before a filled copy is saved."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QCheckBox, QTabWidget, QWidget

from aes_desk.assignment.assignment import Assignment
from aes_desk.assignment.exporting import recording, sheet_of
from aes_desk.exchange.exporting.fill_plan import DIFFERING, CellOutcome, FillPlan, PlannedCell
from aes_desk.exchange.exporting.grade_column import Conversion, fillable_columns
from aes_desk.exchange.exporting.gradebook import FillChoices, conversion_for, plan_fill
from aes_desk.exchange.exporting.gradebook_file import Gradebook
from aes_desk.exchange.exporting.ownership import Owner
from aes_desk.exchange.grades.points import score_text
from aes_desk.exchange.systems.system import Display
from aes_desk.support.errors import DeskError
from aes_desk.support.messages import counted, listed, quoted
from aes_desk.ui.common.match_table import MatchTable
from aes_desk.ui.common.points_editor import PointsEditor
from aes_desk.ui.widgets import dialogs
from aes_desk.ui.widgets.buttons import button
from aes_desk.ui.widgets.fields import Picker
from aes_desk.ui.widgets.layout import column, frame, row
from aes_desk.ui.widgets.notices import Banner
from aes_desk.ui.widgets.tables import Index, TextTable, fit_columns, table_view
from aes_desk.ui.widgets.text import paragraph
from aes_desk.values.score_sheet import Penalty

_HEADERS = ("Student", "Score", "In the file", "What happens")
_WHY_LEFT = {
    CellOutcome.KEPT: "this grade did not come from here",
    CellOutcome.CHANGED: "changed since your last export",
    CellOutcome.EMPTIED: "empty, though you exported a grade",
    CellOutcome.HANDED_IN_AGAIN: "a new attempt since your last export",
}


class _Cells(TextTable):
    toggled = Signal(int)

    def __init__(self) -> None:
        super().__init__(_HEADERS, ())
        self.entries: list[PlannedCell] = []

    def flags(self, index: Index) -> Qt.ItemFlag:
        usual = super().flags(index)
        return usual | Qt.ItemFlag.ItemIsUserCheckable if self._can_tick(index) else usual

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        if role == Qt.ItemDataRole.CheckStateRole and self._can_tick(index):
            return Qt.CheckState.Checked if self.entries[index.row()].ticked else Qt.CheckState.Unchecked
        return super().data(index, role)

    def setData(self, index: Index, value: Any, role: int = Qt.ItemDataRole.EditRole) -> bool:
        self.toggled.emit(index.row())
        return True

    def _can_tick(self, index: Index) -> bool:
        return index.isValid() and not index.column() and self.entries[index.row()].outcome in DIFFERING


class CellChanges(QWidget):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.ticked: set[int] = set()
        self.model = _Cells()
        self.view = table_view(self.model, "Changes to the gradebook")
        self.tick_all = QCheckBox()
        self.setLayout(column(self.view, self.tick_all, grow=self.view))
        self.model.toggled.connect(self._toggle)
        self.tick_all.clicked.connect(self._tick_all)

    def present(self, plan: FillPlan | None) -> None:
        entries = [entry for outcome in CellOutcome for entry in plan.having(outcome)] if plan else []
        names = Counter(entry.who for entry in entries)
        rows = [_row(entry, plan, names[entry.who] > 1) for entry in entries] if plan else []
        model, same_rows = self.model, len(rows) == len(self.model.rows)
        model.entries = entries
        if rows and same_rows:
            # A reset would lose the teacher's place in the list.
            model.rows = rows
            model.dataChanged.emit(model.index(0, 0), model.index(len(rows) - 1, len(_HEADERS) - 1))
        else:
            model.replace(_HEADERS, rows)
            self.view.setCurrentIndex(model.index(0, 0))
        fit_columns(self.view, widest=240)
        differing = plan.having(*DIFFERING) if plan else []
        self.tick_all.setText(f"Tick all {len(differing):,} boxes")
        self.tick_all.setChecked(bool(differing) and all(entry.ticked for entry in differing))
        self.tick_all.setVisible(len(differing) > 1)

    def _toggle(self, at: int) -> None:
        if student := self.model.entries[at].student:
            self.ticked ^= {student.row.number}
            self.changed.emit()

    def _tick_all(self, ticked: bool) -> None:
        differing = (entry.student for entry in self.model.entries if entry.outcome in DIFFERING)
        self.ticked = {student.row.number for student in differing if student and ticked}
        self.changed.emit()


def _row(entry: PlannedCell, plan: FillPlan, has_namesake: bool) -> tuple[str, ...]:
    who = entry.student.label if has_namesake and entry.student else entry.who
    cell = f"{entry.old or 'empty'} → {entry.new}" if entry.is_written else entry.old
    if entry.ticked:
        note = "Replaced, because you ticked it"
    elif entry.outcome in DIFFERING:
        note = f"Stays: {_WHY_LEFT[entry.outcome]}. Tick to write {entry.new}"
    else:
        note = entry.outcome.capitalize()
    by = " (machine)" if entry.essay.scored_by == "model" else ""
    return (who, plan.conversion.sheet.written(entry.essay) + by * entry.essay.is_complete, cell, note)


GRADEBOOK_FILTER = "Grade files (*.csv *.xls *.tsv *.txt);;All files (*)"
_NARROW = "Only the cells that change are uploaded, so an old download cannot undo newer grades."
_WHOLE = "Uploading the whole file puts back every grade as it was when you downloaded it. Use a fresh download."


class GradebookDialog(dialogs.Dialog):
    """Once accepted, `written` is the filled copy and `plan` what was done."""

    written: Path

    def __init__(
        self,
        assignment: Assignment,
        keys: Collection[int],
        path: Path,
        inputs: Sequence[Path],
        parent: QWidget,
        draft: int = 0,
    ) -> None:
        intro = f"Check what changes, then save a copy of {quoted(path.name)} to upload."
        if len(keys) < (total := len(assignment.essays.all())):
            intro += f" Only {len(keys):,} of the {total:,} essays are exported."
        intro += f" The grades are those of draft {draft}." if draft else ""
        super().__init__(parent, "Fill in your gradebook", intro)
        self._inputs, self._sheet = inputs, sheet_of(assignment.state, None, draft)
        self._owner = Owner.of_project(assignment.id)
        self._recording = partial(recording, assignment.state, keys, draft=draft)
        self._remembered = assignment.exporting.choices(assignment.title, keys, draft)
        self.points_table, self.answers = self._remembered.points, self._remembered.answers
        self.plan: FillPlan | None = None
        self.save_button = self.add_cancel_and("Save the copy…", self._save)
        self.save_button.setEnabled(False)
        try:
            self._book = Gradebook.open(path)
        except DeskError as error:
            self.problem.say(str(error), "danger")
            return
        self._build()
        self._refresh()
        # Cancel, as the first button made, would otherwise have the keyboard and so take Enter.
        self.column.box.setFocus()

    def _build(self) -> None:
        self.column, self.points = Picker("Column"), PointsEditor()
        self.narrow = QCheckBox("Save only this assignment’s changes")
        self.narrow.setChecked(self._book.can_narrow)
        self._about_file = paragraph(role="caption")
        side = frame(column(self.column, self.points, self.narrow, self._about_file, grow=self.points))
        side.setFixedWidth(290)
        self.narrow.setVisible(self._book.can_narrow)
        self.changes, self.matches, self.tabs = CellChanges(), MatchTable(), QTabWidget()
        self.matches.answers = self.answers
        self.tabs.addTab(self.changes, "Grades")
        self.tabs.addTab(self.matches, "Who is who")
        self._match_button = button("Match them", lambda: self.tabs.setCurrentWidget(self.matches))
        self.notice = Banner(self._match_button)
        self.flagged, self.summary = QCheckBox(), paragraph(role="muted")
        self.zero_missing = QCheckBox("Write 0 for missing work")
        found = column(self.notice, self.tabs, self.flagged, self.zero_missing, self.summary, grow=self.tabs)
        self.body.addLayout(row(side, found, spacing=20, grow=found))
        self.resize(1160, 650)
        self.column.changed.connect(self._column_chosen)
        self.points.changed.connect(self._points_edited)
        self.points.refused.connect(lambda reason: self.problem.say(reason, "danger"))
        self.matches.changed.connect(self._matches_changed)
        for signal in (self.changes.changed, self.narrow.toggled, self.flagged.toggled, self.zero_missing.toggled):
            signal.connect(self._refresh)

    def _column_chosen(self) -> None:
        self.points.maximum.setText("")
        self.changes.ticked = set()
        self._refresh()

    def _points_edited(self) -> None:
        self.points_table = self.points.table
        self._refresh()

    def _matches_changed(self) -> None:
        # A tick was given for one essay's grade, and the row may now be another's.
        self.answers, self.changes.ticked = self.matches.answers, set()
        self._refresh()

    def _choices(self) -> FillChoices:
        return replace(
            self._remembered,
            column=self.column.chosen,
            maximum=self.points.typed_maximum(),
            points=self.points_table,
            answers=self.answers,
            narrow=self.narrow.isChecked(),
            hold_back_flagged=not self.flagged.isChecked(),
            zero_missing=self.zero_missing.isChecked(),
            ticked=self.changes.ticked,
        )

    def _refresh(self) -> None:
        labels, current = self._book.table.labels, self.column.chosen
        self.plan = None
        try:
            choices = self._choices()
            conversion = conversion_for(self._book, self._sheet, choices)
            current = labels[conversion.column.index]
            self._present_points(conversion)
            self.plan = plan_fill(self._book, self._sheet, choices)
            self.problem.say("")
        except DeskError as error:
            self.problem.say(str(error), "warning")
        self.column.offer([(labels[at], labels[at]) for at in fillable_columns(self._book)], current)
        self.points.setEnabled(current is not None or self.points.maximum.isModified())
        self._about_file.setText(_NARROW if self.narrow.isChecked() else _WHOLE)
        self.tabs.setEnabled(self.plan is not None)
        self.changes.present(self.plan)
        entries = self.plan.entries if self.plan else []
        self.zero_missing.setVisible(any(each.essay.penalty is Penalty.MISSING for each in entries))
        count = len(self.plan.changes) if self.plan else 0
        self.save_button.setEnabled(bool(count))
        self.save_button.setText(f"Save {counted(count, 'grade')}…" if count else "Save the copy…")
        if self.plan:
            self._present_students(self.plan)
        else:
            self.notice.say("")
            self.summary.setText("")
            self.flagged.hide()

    def _present_points(self, conversion: Conversion) -> None:
        texts = conversion.texts()
        rows = {score: (score_text(self._sheet.criteria, score), texts.get(score, "")) for score in conversion.scores}
        in_percent = conversion.column.display is Display.PERCENTAGES
        self.points.present(conversion.table, rows, conversion.in_letters, in_percent)

    def _present_students(self, plan: FillPlan) -> None:
        self.matches.present(plan.recipients.matching, "In the file")
        held, doubtful = len(plan.having(CellOutcome.HELD_BACK)), len(plan.having(CellOutcome.DOUBTFUL))
        if not self.flagged.isChecked():
            self.flagged.setText(f"Include {counted(held, 'flagged machine score')} that nobody has reviewed")
        self.flagged.setVisible(bool(held) or self.flagged.isChecked())
        notes = [f"{counted(doubtful, 'essay')} to match, and left out until you do."] if doubtful else []
        if not plan.recipients.by_writer and not doubtful:
            notes.append("This file lists none of this class’s students.")
        if any(not entry.ticked for entry in plan.having(CellOutcome.EMPTIED)):
            notes.append(
                "Grades that you exported are missing from this file. If you have uploaded them, download it again. "
                "If not, tick them."
            )
        self.notice.say(" ".join([*notes, *plan.notes, plan.book.layout.upload_note]).strip(), "warning")
        self._match_button.setVisible(bool(doubtful))
        self.summary.setText(_summary(plan))

    def _save(self) -> None:
        path = self._book.path
        suggested = path.with_name(f"{path.stem} filled{path.suffix or '.csv'}")
        if self.plan and (target := dialogs.ask_save_file(self, "Save the filled copy", suggested, "Grade file")):
            self.attempt(partial(self._write, self.plan, target))

    def _write(self, plan: FillPlan, target: Path) -> None:
        with self._owner.writing(target), self._recording(plan):
            plan.write(target, self._inputs)
        self.written = target


def _summary(plan: FillPlan) -> str:
    counts = {
        "to write": len(plan.changes),
        "already there": len(plan.having(CellOutcome.SAME)),
        "left as in the file": sum(
            not each.ticked for each in plan.having(*DIFFERING, CellOutcome.EXCUSED, CellOutcome.LOCKED)
        ),
        "missing": len(plan.having(CellOutcome.MISSING)),
        "for you to enter": len(plan.having(CellOutcome.NO_ZERO)),
        "held back": len(plan.having(CellOutcome.HELD_BACK)),
        "not matched": len(plan.having(CellOutcome.DOUBTFUL, CellOutcome.ABSENT)),
        "without a score": len(plan.having(CellOutcome.NO_SCORE)),
    }
    parts = " · ".join(f"{count:,} {what}" for what, count in counts.items() if count or what == "to write")
    others = [student.name or student.label for student in plan.recipients.without_essay]
    return f"{parts}. No essay for {listed(others)}." if others else parts
