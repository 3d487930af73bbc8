"""Tells the teacher that a writer may need help, and is the one place where they read why."""

from functools import partial

from PySide6.QtGui import QColor, QTextCharFormat
from PySide6.QtWidgets import QWidget

from aes_desk.assignment.people.students import masked
from aes_desk.ui.annotation.essay_view import EssayView
from aes_desk.ui.common.open_project import OpenProject
from aes_desk.ui.theme import colours
from aes_desk.ui.widgets.buttons import button
from aes_desk.ui.widgets.dialogs import Dialog
from aes_desk.ui.widgets.layout import card, row, rule
from aes_desk.ui.widgets.notices import Banner
from aes_desk.ui.widgets.tables import TextTable, table_view
from aes_desk.ui.widgets.text import paragraph, shorten
from aes_desk.values.concerns import Concern
from aes_desk.values.marks import MarkStatus

_ADVICE = "If you are worried, follow your school’s procedure. This check misses some, and the student does not see it."
_STATUS = {MarkStatus.SUGGESTED: "Unread", MarkStatus.ACCEPTED: "Read", MarkStatus.REJECTED: "Dismissed"}


class ConcernBanner(Banner):
    def __init__(self, project: OpenProject) -> None:
        read = button("Read it", lambda: ConcernsDialog(self.window(), project, self._key).open(), "danger")
        super().__init__(read)
        self._project, self._read, self._key = project, read, 0

    def show_essay(self, key: int) -> None:
        self._key = key
        own = [each for each in self._project.assignment.concerns.all() if each.essay == key]
        standing = [each for each in own if each.is_unread or not (each.is_dismissed or _place(self._project, each))]
        if not standing:
            self.say("")
            return
        first = min(standing, key=lambda each: (not each.is_unread, not each.mark.label))
        passage = _text(self._project, first)[first.mark.start : first.mark.end]
        quoted = f"“{shorten(passage, 110)}” " if first.mark.label else ""
        opening = "Read this yourself" if first.is_unread else "You have read this"
        title = f"{opening}: {_place(self._project, first) or 'it'} may tell of {first.subject}"
        self._read.setText("Read it" if first.is_unread else "Read it again")
        self.say(quoted + _ADVICE, "danger" if first.is_unread else "warning", title)


class ConcernsDialog(Dialog):
    def __init__(self, parent: QWidget, project: OpenProject, essay: int | None = None) -> None:
        """Of one essay and its earlier texts, or of every section."""
        super().__init__(parent, "Concerns", f"Each stays until you have read it. {_ADVICE}", width=760)
        self._project, self._essay, self._listed = project, essay, list[Concern]()
        self._model = TextTable(("Student", "Status"), ())
        self.table, self.view, self._about = (
            table_view(self._model, "Concerns", [180]),
            EssayView(),
            paragraph(role="strong"),
        )
        self.table.setFixedWidth(290)
        sheet = card(self._about, rule(), self.view, margin=12)
        self.body.addLayout(row(self.table, sheet, spacing=12, grow=sheet))
        self._next = button("Next unread", self._go_to_unread, icon="chevron-down")
        self.buttons.insertWidget(0, self._next)
        self.add_button("Close", self.reject)
        self._deciders = {
            status: self.add_button(text, partial(self._decide, status), role)
            for status, text, role in (
                (MarkStatus.SUGGESTED, "Mark as unread", ""),
                (MarkStatus.REJECTED, "Not a concern", ""),
                (MarkStatus.ACCEPTED, "I have read it", "primary"),
            )
        }
        self.table.selectionModel().currentRowChanged.connect(self._show_chosen)
        self.resize(1040, 620)

    def open(self) -> None:
        self._list()
        super().open()
        self._go_to_unread()

    def _list(self) -> None:
        self._listed = [each for each in self._project.assignment.concerns.all() if self._essay in (None, each.essay)]
        self._model.replace(self._model.headers, [(self._name(c), _STATUS[c.mark.status]) for c in self._listed])

    def _go_to_unread(self) -> None:
        self.table.setFocus()
        self.table.selectRow(next((at for at, each in enumerate(self._listed) if each.is_unread), 0))

    def _name(self, concern: Concern) -> str:
        # A writer whose essay has gone is named even while names are hidden, as nothing else would lead to them.
        return concern.writer if concern.essay is None else self._project.name(concern.essay)

    def _show_chosen(self) -> None:
        concern = self._listed[self.table.currentIndex().row()]
        mark, view = concern.mark, self.view
        unknown = "" if mark.label else " An earlier version of AES Desk did not keep the passage, so read all of it."
        place = _place(self._project, concern) or "this essay"
        self._about.setText(f"{self._name(concern)}: {place} may tell of {concern.subject}.{unknown}")
        view.show_text(_text(self._project, concern), self._project.preferences.text_size)
        style = QTextCharFormat()
        style.setBackground(QColor(colours().danger_soft))
        style.setFontUnderline(True)
        view.show_styles([(mark.start, mark.end if mark.label else 0, style)])
        view.scroll_to(mark.start)
        self._next.setEnabled(not concern.is_unread and any(each.is_unread for each in self._listed))
        for status, each in self._deciders.items():
            each.setEnabled(status is not mark.status)

    def _decide(self, status: MarkStatus) -> None:
        concerns, row = self._project.assignment.concerns, self.table.currentIndex().row()
        if not self._project.attempt(lambda: concerns.decide(self._listed[row], status)):
            return
        self._list()
        if not any(each.is_unread for each in self._listed):
            self.accept()
            return
        # It does not move on by itself, so that a double click cannot pass the next one as read.
        self.table.selectRow(min(row, len(self._listed) - 1))
        self._next.setFocus()


def _text(project: OpenProject, concern: Concern) -> str:
    return masked(concern.text, concern.name) if project.preferences.hide_names else concern.text


def _place(project: OpenProject, concern: Concern) -> str:
    """Empty for the present text."""
    if concern.essay is None:
        return "an essay that was removed"
    return "" if project.assignment.essays[concern.essay].text == concern.text else "another draft"
