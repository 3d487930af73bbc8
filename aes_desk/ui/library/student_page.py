"""One student's year: their essays, scores and growth."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import Signal
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QFrame, QMenu, QWidget

from aes_desk.jobs.worker import Failure, Reply
from aes_desk.library.students.portfolio import Coursework, Portfolio, portfolio, written
from aes_desk.reports.plots import draw_growth
from aes_desk.support.messages import counted
from aes_desk.ui.library import student_actions
from aes_desk.ui.library.open_library import OpenLibrary
from aes_desk.ui.widgets.background import ProgressStrip
from aes_desk.ui.widgets.buttons import add_action, button, tool_button
from aes_desk.ui.widgets.chart import Chart
from aes_desk.ui.widgets.fields import read_only_text
from aes_desk.ui.widgets.layout import STRETCH, card, column, row, scrolled
from aes_desk.ui.widgets.tables import TextTable, fit_columns, table_view
from aes_desk.ui.widgets.text import OneLine, label, paragraph
from aes_desk.values.identity import Enrolment

if TYPE_CHECKING:
    from aes_desk.library.growth.year import Growth

_CAPTION = (
    "The machine’s reading of each essay on one fixed scale, whatever grade it got. A bar shows how far off it may be. "
    "Short tasks read low, so compare a student with themselves, not with 0."
)


class GrowthCard(QFrame):
    def __init__(self, shared: OpenLibrary) -> None:
        super().__init__()
        self._shared = shared
        self.sentence = paragraph()
        self.chart = Chart(shared.charts, "The student’s essays on the absolute measure")
        self.chart.setFixedHeight(190)
        self._strip = ProgressStrip()
        self._strip.cancelled.connect(self._stop)
        meaning = paragraph(_CAPTION, "caption")
        self.setProperty("role", "card")
        self.setLayout(column(label("Growth", "heading"), self._strip, self.sentence, self.chart, meaning, margin=14))

    def present(self, found: Portfolio) -> None:
        self.sentence.clear()
        self.chart.clear()
        self._strip.start("Reading the year’s essays")
        self._shared.measure(Reply(partial(self._show, found), self._fail, self._strip.report))

    def _show(self, found: Portfolio, growth: "Growth") -> None:
        self._strip.hide()
        points = growth.points(found)
        self.sentence.setText(f"{growth.sentence(found.student.id)} {growth.figures(found.student.id)}".strip())
        self.chart.plot(partial(draw_growth, points=points))

    def _fail(self, failure: Failure) -> None:
        self._strip.hide()
        self.sentence.setText(failure.message)

    def _stop(self) -> None:
        self._shared.pause()
        self._fail(Failure("Stopped. Open this page again to go on from here."))


_NOTHING_RECURS = "Nothing yet. Marks and remarks show here once you have approved them in two essays."


class StudentPage(QWidget):
    left = Signal()

    def __init__(self, shared: OpenLibrary) -> None:
        super().__init__()
        self._shared, self._id = shared, ""
        self._portfolio: Portfolio | None = None
        self.name, self.summary = OneLine(role="title"), OneLine(role="muted")
        self.model = TextTable((), ())
        self.table = table_view(self.model, "Essays and scores")
        self.essay = read_only_text("Essay")
        self._essay_title = OneLine(role="heading")
        self._open = button("Open in the assignment", self._open_essay, "quiet", "open-in-app")
        self.growth, self.recurring = GrowthCard(shared), paragraph()
        side = scrolled(
            column(
                self.growth, card(label("Again and again", "heading"), self.recurring, margin=14), STRETCH, spacing=12
            )
        )
        side.setFixedWidth(390)
        work = column(
            self.table, row(self._essay_title, self._open, grow=self._essay_title), self.essay, grow=self.essay
        )
        body = row(work, side, spacing=16, grow=work)
        self.setLayout(column(self._header(), body, spacing=12, margin=22, grow=body))
        self.table.selectionModel().currentRowChanged.connect(self._show_essay)
        self.table.activated.connect(self._open_essay)
        QShortcut(QKeySequence("Esc"), self).activated.connect(self.left)
        self.left.connect(self._forget)
        shared.changed.connect(self._refresh)

    def show_student(self, id: str) -> None:
        self._id = id
        self._refresh()
        self.table.setFocus()

    def _header(self) -> QWidget:
        def on(action: Callable[[OpenLibrary, Enrolment], object]) -> Callable[[], object]:
            return lambda: self._portfolio and action(self._shared, self._portfolio.student)

        more, menu = tool_button("dots-vertical", "More about the student"), QMenu(self)
        more.setMenu(menu)
        add_action(menu, "Move to another section…", on(student_actions.move), icon="swap-horizontal")
        add_action(menu, "Change the name…", on(student_actions.rename), icon="account-edit-outline")
        add_action(menu, "Listed twice?…", on(student_actions.merge), icon="call-merge")
        menu.addSeparator()
        add_action(menu, "Remove from everything…", on(student_actions.ask_to_remove), icon="trash-can-outline")
        printer = button("Save for printing…", on(student_actions.save_pages), "primary", "printer-outline")
        words, header = column(self.name, self.summary, spacing=2), QWidget()
        header.setLayout(row(button("Library", self.left.emit, icon="arrow-left"), 8, words, printer, more, grow=words))
        return header

    def _refresh(self) -> None:
        if not (self._id and (year := self._shared.index)):
            return
        if (student := year.student(self._id)) is None:
            self.left.emit()
            return
        found = self._portfolio = portfolio(year, student)
        earlier = dict.fromkeys(p.section for p in found.pieces if p.section not in ("", student.section))
        parts = [student.section, f"earlier in {', '.join(earlier)}" if earlier else "", student.school_id]
        parts += (
            [f"without {counted(len(year.unavailable), 'assignment')} that cannot be read"] if year.unavailable else []
        )
        self.name.setText(student.name)
        self.summary.setText(" · ".join(filter(None, parts)))
        criteria = list(dict.fromkeys(criterion.name for piece in found.pieces for criterion in piece.scores))
        self.model.replace(("", "Assignment", "Scored by", *criteria), [_cells(p, criteria) for p in found.pieces])
        fit_columns(self.table, widest=240)
        self.table.setFixedHeight(52 + 34 * min(max(len(found.pieces), 1), 8))
        written_ones = [at for at, piece in enumerate(found.pieces) if piece.row]
        self.table.setCurrentIndex(self.model.index(written_ones[-1] if written_ones else 0, 0))
        self._show_essay()
        groups = (("Does well", found.strengths), ("To work on", found.needs))
        lists = ["\n".join([f"{title}:", *(f"•  {each}" for each in some)]) for title, some in groups if some]
        self.recurring.setText("\n\n".join(lists) or _NOTHING_RECURS)
        self.growth.present(found)

    def _forget(self) -> None:
        self._id, self._portfolio = "", None
        self._shared.pause()
        self.model.replace((), ())
        self.essay.clear()

    def _piece(self) -> Coursework | None:
        index = self.table.currentIndex()
        return self._portfolio.pieces[index.row()] if self._portfolio and index.isValid() else None

    def _show_essay(self) -> None:
        piece = self._piece()
        text, comment = (piece.text, piece.comment) if piece else ("", "")
        self._essay_title.setText(piece.assignment.entry.title if piece else "No essay yet")
        self.essay.setPlainText(f"{text}\n\nYour comment: {comment}".lstrip() if comment else text)
        self.essay.setPlaceholderText(piece.note if piece else "")
        self._open.setEnabled(piece is not None)

    def _open_essay(self) -> None:
        if piece := self._piece():
            self._shared.essay_wanted.emit(piece.assignment.entry.path, piece.key)


def _cells(piece: Coursework, criteria: list[str]) -> list[str]:
    scores = {criterion.name: (criterion, mark) for criterion, mark in piece.scores.items() if mark}
    mixed = len({mark.scored_by for _, mark in scores.values()}) > 1
    cells = {
        name: written(criterion, mark) + ("*" if mixed and mark.scored_by == "model" else "")
        for name, (criterion, mark) in scores.items()
    }
    if not scores:
        by = "Not graded yet" if piece.has_work and not (piece.row and piece.row.off_scale) else ""
    elif piece.is_teachers:
        by = "You"
    else:
        by = ("You and the machine*" if mixed else "Machine") + ("" if piece.is_final else ", not reviewed")
    status = " · ".join(filter(None, (by, piece.note, piece.drafts)))
    return [str(piece.place + 1), piece.assignment.entry.title, status, *(cells.get(name, "") for name in criteria)]
