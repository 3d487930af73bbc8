"""Asks what to do with each imported essay whose student has, or may have, one in the project already."""

from collections.abc import Mapping

from PySide6.QtWidgets import QButtonGroup, QRadioButton, QWidget

from aes_desk.assignment.intake.comparing import Clash, Decision, Verdict
from aes_desk.assignment.intake.placing import given_grades
from aes_desk.jobs.worker import Worker
from aes_desk.storage.state import ProjectState
from aes_desk.support.messages import counted
from aes_desk.ui.common.page_view import PageView
from aes_desk.ui.widgets.buttons import button
from aes_desk.ui.widgets.dialogs import Dialog
from aes_desk.ui.widgets.fields import Picker, read_only_text
from aes_desk.ui.widgets.layout import STRETCH, column, row
from aes_desk.ui.widgets.tables import TextTable, fit_columns, table_view
from aes_desk.ui.widgets.text import OneLine, paragraph, show_or_hide
from aes_desk.values.identity import essay_identity
from aes_desk.values.pages import extent

_CHOICES = {
    Verdict.KEEP: ("Keep the old", "The new text is left out, and nothing here changes."),
    Verdict.REVISE: (
        "Keep as a revision",
        "The old text stays as an earlier draft, with its grade and comment. The new one starts with no grade.",
    ),
    Verdict.REPLACE: ("Replace the old", "The old text is removed, with its grade, comment and marks."),
    Verdict.ADD: ("Another student’s", "The new text is added as an essay of its own."),
}
_HEADERS = ("In the import", "Already here", "Grade", "What to do")
_INTRO = "Their text differs from the essay that is here. Nothing is replaced unless you choose it."


class ClashesDialog(Dialog):
    """Once accepted, `decisions` has one for each clash."""

    def __init__(self, parent: QWidget, state: ProjectState, clashes: Mapping[int, Clash], worker: Worker) -> None:
        doubtful = any(clash.doubt for clash in clashes.values())
        verb = "may have" if doubtful else "has" if len(clashes) == 1 else "have"
        super().__init__(parent, f"{counted(len(clashes), 'student')} {verb} an essay here already", _INTRO)
        self._state, self._clashes = state, clashes
        self._order = sorted(clashes, key=lambda index: not clashes[index].doubt)
        self.decisions = {index: clash.unasked for index, clash in clashes.items()}
        self.pages = [PageView(worker, can_turn=False) for _ in range(2)]
        self._build()
        self.import_button = self.add_cancel_and("Import", self.accept)
        self.resize(1060, 640)
        self._fill(0)
        self.view.setFocus()

    def _build(self) -> None:
        self.model = TextTable(_HEADERS, ())
        self.view = table_view(self.model, "Essays to decide on")
        self.view.setFixedHeight(38 + 34 * min(len(self._order), 4))
        self.view.selectionModel().currentRowChanged.connect(self._show)
        self.doubt, self.effect = paragraph(role="strong"), paragraph(role="muted")
        self.candidates = Picker("Compare with")
        self.candidates.changed.connect(lambda: self._decide(self._decision.verdict, self.candidates.chosen))
        self._titles = OneLine(role="muted"), OneLine(role="muted")
        self.old, self.new = (read_only_text(name) for name in ("The old text", "The new text"))
        self.choices = {verdict: QRadioButton(text) for verdict, (text, _) in _CHOICES.items()}
        group = QButtonGroup(self)
        for verdict, choice in self.choices.items():
            group.addButton(choice)
            choice.clicked.connect(lambda _=False, verdict=verdict: self._decide(verdict, self._decision.key))
        self.all_button = button("The same for all", self._decide_all, "quiet")
        self.all_button.setAutoDefault(False)
        texts = row(
            *(column(*side, spacing=2) for side in zip(self._titles, (self.old, self.new), self.pages, strict=True))
        )
        choices = row(*self.choices.values(), STRETCH, self.all_button, spacing=18)
        self.body.addLayout(column(self.view, self.doubt, self.candidates, texts, choices, self.effect, grow=texts))

    @property
    def _index(self) -> int:
        return self._order[max(self.view.currentIndex().row(), 0)]

    @property
    def _decision(self) -> Decision:
        return self.decisions[self._index]

    def _held(self, key: int) -> str:
        return essay_identity(self._state.essays[key]).label

    def _fill(self, current: int) -> None:
        rows = []
        for index in self._order:
            clash, decision = self._clashes[index], self.decisions[index]
            grades = given_grades(self._state, decision.key)
            given = ", ".join(each.grade + ("" if each.scored_by == "teacher" else " (machine)") for each in grades)
            held = ("Perhaps " if clash.doubt else "") + self._held(decision.key)
            rows.append((essay_identity(clash.essay).label, held, given, _CHOICES[decision.verdict][0]))
        self.model.replace(_HEADERS, rows)
        fit_columns(self.view, widest=320)
        self.view.setCurrentIndex(self.model.index(current, 0))

    def _show(self) -> None:
        clash, decision = self._clashes[self._index], self._decision
        show_or_hide(self.doubt, f"Check that it is the same student: {clash.doubt}." if clash.doubt else "")
        self.candidates.offer([(self._held(key), key) for key in clash.keys if len(clash.keys) > 1], decision.key)
        for side in range(2):
            essay = clash.essay if side else self._state.essays[decision.key]
            view = (self.old, self.new)[side]
            self._titles[side].setText(f"{('Old', 'New')[side]} · {extent(essay.text, essay.pages)}")
            view.setPlainText(essay.text)
            view.setVisible(not essay.pages)
            self.pages[side].show_pages(essay.pages)
        self.choices[decision.verdict].setChecked(True)
        self.effect.setText(_CHOICES[decision.verdict][1])
        self.all_button.setVisible(len(self._alike()) > 1)

    def _alike(self) -> list[int]:
        """A choice for a student whom we know says nothing of one whom we only suspect, who takes a look each."""
        certain = [index for index, clash in self._clashes.items() if not clash.doubt]
        return certain if self._index in certain else [self._index]

    def _decide(self, verdict: Verdict, key: int) -> None:
        self.decisions[self._index] = Decision(verdict, key)
        self._fill(self.view.currentIndex().row())

    def _decide_all(self) -> None:
        verdict = self._decision.verdict
        self.decisions |= {index: Decision(verdict, self.decisions[index].key) for index in self._alike()}
        self._fill(self.view.currentIndex().row())
