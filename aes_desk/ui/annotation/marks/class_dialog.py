"""Accepting whole kinds of mark for the class."""

from collections import Counter

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QWidget

from aes_desk.support.messages import counted
from aes_desk.text.annotation import TITLES
from aes_desk.ui.annotation.marks.looks import title_of
from aes_desk.ui.common.open_project import OpenProject
from aes_desk.ui.widgets.dialogs import Dialog
from aes_desk.ui.widgets.text import named
from aes_desk.values.marks import MarkKind

_LABEL = Qt.ItemDataRole.UserRole
_EXAMPLES = 3


class ClassMarksDialog(Dialog):
    def __init__(self, parent: QWidget, project: OpenProject, ticked: str = "") -> None:
        intro = (
            "Accepted marks are printed on the students’ sheets. Some are wrong, so check a few of a kind first. "
            "Marks that you rejected stay rejected."
        )
        whom = project.assignment.sections.chosen or "the whole class"
        super().__init__(parent, f"Accept marks for {whom}", intro, width=640)
        self._project = project
        self._open = project.assignment.marks.undecided(project.marks.in_view(), MarkKind.LANGUAGE)
        self.kinds = named(QListWidget(), "Kinds of mark")
        self.kinds.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.kinds.setMinimumHeight(280)
        self.body.addWidget(self.kinds)
        for label, count in Counter(mark.label for marks in self._open.values() for mark in marks).most_common():
            item = QListWidgetItem(self._describe(label, count), self.kinds)
            item.setData(_LABEL, label)
            item.setCheckState(Qt.CheckState.Checked if label == ticked else Qt.CheckState.Unchecked)
        if waiting := project.marks.waiting:
            self.problem.say(f"This leaves out {counted(waiting, 'essay')} not yet read.", "warning")
        elif not self._open:
            self.problem.say("No mark is waiting for a decision.")
        self.add_button("Cancel", self.reject)
        self.accept_button = self.add_button("Accept", self._accept, "primary")
        self.kinds.itemChanged.connect(self._enable)
        self.kinds.setCurrentRow(0)
        self._enable()

    def _describe(self, label: str, count: int) -> str:
        found = [(key, mark) for key, marks in self._open.items() for mark in marks if mark.label == label]
        shown = Counter(title_of(self._project.text(key), mark) for key, mark in found if mark.suggestion)
        examples = "; ".join(words for words, _ in shown.most_common(_EXAMPLES))
        essays = counted(len({key for key, _ in found}), "essay")
        return f"{TITLES.get(label, label).capitalize()}: {counted(count, 'mark')} in {essays}\n{examples}".strip()

    def _ticked(self) -> set[str]:
        items = map(self.kinds.item, range(self.kinds.count()))
        return {item.data(_LABEL) for item in items if item.checkState() == Qt.CheckState.Checked}

    def _enable(self) -> None:
        self.accept_button.setEnabled(bool(self._ticked()))

    def _accept(self) -> None:
        labels, marks = self._ticked(), self._project.assignment.marks
        chosen = {key: [mark for mark in each if mark.label in labels] for key, each in self._open.items()}
        saying = f"Accepted {counted(sum(map(len, chosen.values())), 'mark')}"
        if self._project.attempt(lambda: marks.accept_unseen(chosen), saying):
            self.accept()
