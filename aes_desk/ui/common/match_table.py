"""Essays and students side by side, for the teacher to check who is who and to settle what is in doubt."""

from collections.abc import Sequence

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from aes_desk.exchange.students.outcome import Matching
from aes_desk.ui.widgets.buttons import button
from aes_desk.ui.widgets.fields import Picker
from aes_desk.ui.widgets.layout import column, row
from aes_desk.ui.widgets.tables import TextTable, fit_columns, table_view
from aes_desk.ui.widgets.text import paragraph, shorten, show_or_hide
from aes_desk.values.identity import Answers

_UNMATCHED = -1


class MatchTable(QWidget):
    """Essays that need a look come first, and keep their place once settled. `changed` asks for a new matching."""

    changed = Signal()

    def __init__(self, our_title: str = "Essay", nobody: str = "Nobody") -> None:
        super().__init__()
        self._our_title, self._nobody = our_title, nobody
        self.answers: Answers = {}
        self._matching = Matching((), (), {}, {}, {})
        self._order: list[int] = []
        self._move_on = False
        self.model = TextTable((), ())
        self.view = table_view(self.model, "Matches")
        self.reason = paragraph(role="muted")
        self.picker = Picker("Whose essay this is")
        self.confirm = button("Same student", self._confirm, icon="check")
        self.picker.hide()
        self.confirm.hide()
        self.setLayout(column(self.view, self.reason, row(self.picker, self.confirm, grow=self.picker), grow=self.view))
        self.view.selectionModel().currentRowChanged.connect(self._offer)
        self.picker.changed.connect(lambda: self._answer(self.picker.chosen))

    def present(
        self, matching: Matching, their_title: str, headers: Sequence[str] = (), cells: Sequence[Sequence[str]] = ()
    ) -> None:
        """`cells`, one row for each writer, go under `headers` beside the two names."""
        current, before = self._current(), self._matching
        self._matching = matching
        if (list(before.writers), list(before.students)) != (list(matching.writers), list(matching.students)):
            writers = range(len(matching.writers))
            self._order = sorted(writers, key=lambda at: (at in matching.certain, at not in matching.proposed))
            current = None
        rows = [(matching.writers[at].label, self._found(at), *(cells[at] if cells else ())) for at in self._order]
        self.model.replace((self._our_title, their_title, *headers), rows)
        fit_columns(self.view, widest=380)
        if current is None or self._move_on:
            current = next((at for at in self._order if at in matching.proposed), current)
        self._move_on = False
        self.view.setCurrentIndex(self.model.index(0 if current is None else self._order.index(current), 0))

    def _found(self, writer: int) -> str:
        matching = self._matching
        if writer in matching.certain:
            return matching.students[matching.certain[writer]].label
        if proposal := matching.proposed.get(writer):
            return "Not sure: " + " or ".join(matching.students[at].label for at in proposal.students)
        return self._nobody

    def _current(self) -> int | None:
        index = self.view.currentIndex()
        return self._order[index.row()] if index.isValid() else None

    def _offer(self) -> None:
        if (writer := self._current()) is None:
            return
        matching = self._matching
        proposal, student = matching.proposed.get(writer), matching.certain.get(writer)
        likely = list(proposal.students) if proposal else [] if student is None else [student]
        free = set(matching.without_essay)
        others = sorted(set(range(len(matching.students))) - set(likely), key=lambda at: (at not in free, at))
        options: list[tuple[str, int | None]] = [(matching.described(at), at) for at in likely]
        options.append(("Nobody here" if self._nobody == "Nobody" else self._nobody, None))
        options += [(matching.described(at) + ("" if at in free else ", who has an essay"), at) for at in others]
        self.picker.title.setText(f"{shorten(matching.writers[writer].label, 36)} is")
        self.picker.offer(options, _UNMATCHED if proposal else student)
        show_or_hide(self.reason, f"Not matched until you say, since {proposal.reason}." if proposal else "")
        self.confirm.setVisible(proposal is not None and len(likely) == 1)

    def _confirm(self) -> None:
        if (writer := self._current()) is not None and writer in self._matching.proposed:
            self._move_on = True
            self._answer(self._matching.proposed[writer].students[0])

    def _answer(self, student: int | None) -> None:
        if (writer := self._current()) is not None:
            self.answers = self._matching.settled(writer, student, self.answers)
            self.changed.emit()
