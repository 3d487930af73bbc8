"""Sending a blind sample to a colleague, and setting their grades beside the teacher's."""

from collections.abc import Mapping
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QTableView, QWidget

from aes_desk.assignment.moderation.returns import Returned, read_returned
from aes_desk.assignment.moderation.second_marker import Comparison, Grades
from aes_desk.jobs.requests import markers_agreement
from aes_desk.jobs.worker import Failure, Reply
from aes_desk.storage.state import SUFFIX
from aes_desk.support.messages import counted, listed
from aes_desk.ui.common.open_project import OpenProject
from aes_desk.ui.export.blind_sample import SendDialog
from aes_desk.ui.widgets import dialogs
from aes_desk.ui.widgets.background import ProgressDialog
from aes_desk.ui.widgets.dialogs import Dialog
from aes_desk.ui.widgets.fields import Picker
from aes_desk.ui.widgets.layout import column, frame, row
from aes_desk.ui.widgets.tables import TextTable, fit_columns, table_view
from aes_desk.ui.widgets.text import paragraph
from aes_desk.values.results import Estimate

if TYPE_CHECKING:
    from aes_desk.assignment.moderation.agreement import PairAgreement

_INTRO = (
    "A colleague grades a blind sample. Their grades stay beside yours, and never replace them or teach the machine."
)
_FIGURES = ("Between", "Essays", "Same grade", "Within one level", "QWK", "Mean difference")
_ABOUT_FIGURES = (
    "Brackets hold 80% intervals. A difference is the second named less the first. "
    "Your grades count as they stood before you saw your colleague’s. The machine scored each essay without its grades."
)
_KINDS = f"Sheets and projects (*.xlsx *.xls *.ods *.csv *.tsv *.txt *{SUFFIX});;All files (*)"
_TOTAL = -1


class SecondMarkerDialog(Dialog):
    settle_wanted = Signal()

    def __init__(self, parent: QWidget, project: OpenProject) -> None:
        super().__init__(parent, "Second marker", _INTRO, width=620)
        self._project, self._assignment = project, project.assignment
        self._comparisons: list[Comparison] = []
        self._machine: Mapping[int, Grades] | None = None
        self.summary = paragraph(role="strong")
        self.criterion = Picker("Compare")
        self.criterion.chosen = _TOTAL
        self.criterion.setFixedWidth(260)
        self.criterion.changed.connect(self._show_comparison)
        self._figures, self._essays = TextTable(_FIGURES, []), TextTable((), [])
        self.figures = table_view(self._figures, "Agreement", [220, 64, 155, 155, 190])
        self.figures.setFixedHeight(142)
        self.figures.setSelectionMode(QTableView.SelectionMode.NoSelection)
        self.essays = table_view(self._essays, "Both markers’ grades")
        self._about = paragraph(role="caption")
        self._results = frame(column(self.figures, self._about, self.essays, grow=self.essays))
        self.body.addLayout(row(self.summary, self.criterion, grow=self.summary))
        self.body.addWidget(self._results, 1)
        self.buttons.insertWidget(0, self.add_button("Send a blind sample…", self._send))
        self.buttons.insertWidget(1, self.add_button("Read their grades…", self._choose_file))
        self.settle_button = self.add_button("", self._settle)
        self.add_button("Close", self.accept, "primary")
        self.finished.connect(self._stop)
        project.changed.connect(self._refresh)
        self._refresh()
        self.open()

    def _refresh(self) -> None:
        marker, criteria = self._assignment.second_marker, self._assignment.rubric.criteria
        in_view = self._assignment.sections.in_view()
        comparisons, to_settle = marker.comparisons(in_view), len(marker.disagreements(in_view))
        self.settle_button.setText(f"Settle {counted(to_settle, 'disagreement')}")
        self.settle_button.setVisible(to_settle > 0)
        self._results.setVisible(bool(comparisons))
        options = [("The total", _TOTAL), *((each.name, at) for at, each in enumerate(criteria))]
        self.criterion.offer(options if comparisons and len(criteria) > 1 else [], self.criterion.chosen)
        if not comparisons:
            out = f"Waiting for your colleague’s grades on {counted(marker.waiting(), 'essay')}."
            self.summary.setText(out if marker.waiting() else "Nothing has been sent yet.")
        elif comparisons != self._comparisons:
            if not self._comparisons:
                self.resize(1000, 640)
                self.move(self.screen().availableGeometry().center() - self.rect().center())
            self._comparisons, self._machine = comparisons, None
            self._project.jobs.unseen_scores(Reply(self._scored, self._not_scored))
            self._show_comparison()

    def _scored(self, scores: Mapping[int, Grades]) -> None:
        self._machine = scores
        self._show_comparison()

    def _not_scored(self, failure: Failure) -> None:
        self.problem.say(failure.message, "warning")
        self._scored({})

    def _show_comparison(self) -> None:
        criteria, comparisons, machine = self._assignment.rubric.criteria, self._comparisons, self._machine

        at = 0 if len(criteria) == 1 else None if self.criterion.chosen == _TOTAL else self.criterion.chosen
        kept = [each.name for each in criteria if each.is_kept and at is None]
        self._about.setText(_ABOUT_FIGURES + f" Totals set beside its scores leave out {listed(kept)}." * bool(kept))

        def written(grades: Grades) -> str:
            pairs = [pair for place, pair in enumerate(zip(criteria, grades, strict=False)) if at in (None, place)]
            cells = ["–" if grade is None else criterion.scale.format(grade) for criterion, grade in pairs]
            return " · ".join(cells) if set(cells) - {"–"} else "–"

        rows = [
            (
                self._project.name(each.essay),
                written(each.teachers),
                written(each.theirs),
                "…"
                if machine is None
                else written(() if each.marking.of_earlier_text else machine.get(each.essay, ())),
                written(each.present),
                each.status,
                each.marking.note,
            )
            for each in comparisons
        ]
        self._essays.replace(("Student", "You gave", "Second marker", "Machine", "Now", "Status", "Their note"), rows)
        fit_columns(self.essays)

        work = partial(markers_agreement, comparisons, machine or {}, criteria, at)
        self._project.files.submit("agreement", work, Reply(self._show_figures, self._not_worked_out))

    def _show_figures(self, found: tuple[str, list["PairAgreement"]]) -> None:
        sentence, pairs = found
        self.summary.setText(sentence)
        rows = [
            (
                each.pair,
                "…" if place and self._machine is None else f"{each.essays:,}",
                *(_figure(share, ".0%") for share in (each.exact, each.adjacent)),
                _figure(each.qwk, "z.2f"),
                _figure(each.difference, "+z.1f"),
            )
            for place, each in enumerate(pairs)
        ]
        self._figures.replace(_FIGURES, rows)

    def _not_worked_out(self, failure: Failure) -> None:
        self.problem.say(failure.message, "danger")

    def _send(self) -> None:
        SendDialog(self, self._project).open()

    def _choose_file(self) -> None:
        if path := dialogs.ask_open_file(self, "Choose the file that your colleague sent back", _KINDS):
            state, files = self._assignment.state, self._project.files
            progress = ProgressDialog(self, "Reading their grades", lambda: files.cancel("returned"))
            files.run("returned", lambda _: read_returned(state, path), progress.reply(self._take, "No grade was read"))

    def _take(self, returned: Returned) -> None:
        def taken(_: None) -> None:
            self._project.said.emit(returned.sentence)
            self.problem.say(" ".join(returned.notes), "warning")

        self._project.attempt_large("Reading their grades", lambda own, _: own.second_marker.take(returned), taken)

    def _settle(self) -> None:
        self.accept()
        self.settle_wanted.emit()

    def _stop(self) -> None:
        self._project.changed.disconnect(self._refresh)
        self._project.jobs.cancel("unseen_scores")
        self._project.files.cancel("agreement")


def _figure(estimate: Estimate | None, form: str) -> str:
    """Where every pair differs alike, resampling gives an interval of no width, which would claim certainty."""
    if estimate is None:
        return "–"
    value, low, high = (format(each, form) for each in (estimate.value, estimate.low, estimate.high))
    return (f"{value} (no interval)" if estimate.low == estimate.high else f"{value} ({low} to {high})").replace(
        "-", "−"
    )
