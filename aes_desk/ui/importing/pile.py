"""Going through a pile page by page, and saying whose each is."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QEvent, QObject, QSize, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLineEdit, QWidget

from aes_desk.assignment.intake.comparing import Decision
from aes_desk.assignment.paper import LEFT_OUT, PilePage, Recipient, fitting
from aes_desk.exchange.documents.formats import PICTURE_ENDINGS
from aes_desk.exchange.importing.loading import load_pile
from aes_desk.support.messages import counted
from aes_desk.ui.common.open_project import OpenProject
from aes_desk.ui.common.page_view import PageView
from aes_desk.ui.importing.clashes_dialog import ClashesDialog
from aes_desk.ui.widgets import dialogs
from aes_desk.ui.widgets.background import ProgressDialog
from aes_desk.ui.widgets.buttons import button, native_keys
from aes_desk.ui.widgets.layout import column, frame, row
from aes_desk.ui.widgets.tables import TextTable, table_view
from aes_desk.ui.widgets.text import OneLine, named
from aes_desk.values.pages import Page

_FILTER = f"Scans and photographs (*{' *'.join(('.pdf', *PICTURE_ENDINGS))})"
_SIZE, _WINDOW_FRAME = QSize(1220, 660), QSize(20, 70)
_Key = Qt.Key


def split_files(parent: QWidget, project: OpenProject, report: Callable[[str], object]) -> None:
    def show(paths: list[Path], pages: tuple[Page, ...]) -> None:
        project.inputs.extend(paths)
        PileDialog(parent, project, list(map(PilePage, pages)), report).open()

    if paths := dialogs.ask_open_files(parent, "Choose the scanned pile", _FILTER):
        waiting = ProgressDialog(parent, "Reading the pile", lambda: project.files.cancel("pile"))
        reply = waiting.reply(partial(show, paths), "The pile could not be read")
        project.files.run("pile", partial(load_pile, paths), reply)


class PileDialog(dialogs.Dialog):
    """Every page takes a key of its own, so that stopping early never gives one student the rest of the pile."""

    def __init__(
        self, parent: QWidget, project: OpenProject, pile: Sequence[PilePage], report: Callable[[str], object]
    ) -> None:
        """`report` is told what was done."""
        keys = (
            "Type part of a name and press Enter. Enter alone gives the page to the same student as the one before, "
            "Delete leaves it out, and ← goes back."
        )
        super().__init__(parent, "Whose pages are these?", keys)
        self._project, self._paper, self._report = project, project.assignment.paper, report
        self.pile, self._people = list(pile), self._paper.recipients()
        self._offered: list[Recipient] = []
        self.view = PageView(project.files)
        self.name = named(QLineEdit(), "Whose page is this?")
        self.students, self.owners = TextTable(("Student", ""), ()), TextTable(("Page", "Given to"), ())
        self.student_list = table_view(self.students, "Students", [104], stretch_first=True)
        self.page_list = table_view(self.owners, "Pages", [56])
        self.page_list.setFixedWidth(240)
        for widget in (self.student_list, self.page_list, self.view.area):
            widget.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        leave_out = button("Leave out", lambda: self._give(LEFT_OUT), "quiet", "close")
        turn_all = button("Turn all pages", self._turn_all, "quiet", "rotate-right")
        for each in (leave_out, turn_all):
            each.setAutoDefault(False)
        side = frame(column(self.name, self.student_list, row(leave_out, turn_all), grow=self.student_list))
        side.setFixedWidth(350)
        page = frame(column(self.view, margin=1), "card")
        self.body.addLayout(row(self.page_list, page, side, spacing=12, grow=page))
        self.tally = OneLine(role="muted")
        self.buttons.insertWidget(0, self.tally, 4)
        self.save_button = self.add_cancel_and(f"Give out ({native_keys('Ctrl+Enter')})", self._save)
        self.name.installEventFilter(self)
        self.name.textChanged.connect(self._offer)
        self.view.turned.connect(self._turn)
        self.student_list.clicked.connect(lambda index: self._give(self._offered[index.row()]))
        self.page_list.selectionModel().currentRowChanged.connect(self._show_page)
        self.resize(_SIZE.boundedTo(self.screen().availableGeometry().size() - _WINDOW_FRAME))
        self._go_to(0)
        self.name.setFocus()

    @property
    def at(self) -> int:
        return max(self.page_list.currentIndex().row(), 0)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if self.view.area.take_zoom_key(event):
            return True
        if event.type() != QEvent.Type.KeyPress or not isinstance(event, QKeyEvent):
            return False
        key, is_typing, chosen = event.key(), bool(self.name.text()), self.student_list.currentIndex().row()
        if event.isAutoRepeat() and key in (_Key.Key_Return, _Key.Key_Enter, _Key.Key_Delete):
            return not is_typing or key != _Key.Key_Delete
        if key in (_Key.Key_Return, _Key.Key_Enter):
            if owner := self._offered[chosen] if chosen >= 0 else self._usual_owner():
                self._give(owner)
        elif key in (_Key.Key_Up, _Key.Key_Down):
            self.student_list.selectRow(max(chosen + (1 if key == _Key.Key_Down else -1), 0))
        elif key in (_Key.Key_PageUp, _Key.Key_PageDown):
            self.view.area.scroll_by(0.85 if key == _Key.Key_PageDown else -0.85)
        elif key in (_Key.Key_Left, _Key.Key_Right) and not is_typing:
            self._go_to(self.at + (1 if key == _Key.Key_Right else -1))
        elif key == _Key.Key_Delete and not is_typing:
            self._give(LEFT_OUT)
        elif key == _Key.Key_Escape and is_typing:
            self.name.clear()
        else:
            return False
        return True

    def reject(self) -> None:
        if any(each.owner for each in self.pile):
            lost = "No page has been given out yet, and the names that you chose will be lost."
            dialogs.confirm(self, "Stop without saving?", lost, "Stop", partial(self.done, 0), "danger")
        else:
            super().reject()

    def _usual_owner(self) -> Recipient | None:
        """The page's own, or else that of the last page that has one."""
        owners = (each.owner for each in reversed(self.pile[: self.at]) if each.owner not in (None, LEFT_OUT))
        return self.pile[self.at].owner or next(owners, None)

    def _give(self, owner: Recipient) -> None:
        self._people += [owner] if owner not in (*self._people, LEFT_OUT) else []
        self.pile[self.at] = replace(self.pile[self.at], owner=owner)
        self._go_to(self.at + 1)

    def _turn(self) -> None:
        self.pile[self.at] = replace(self.pile[self.at], page=self.pile[self.at].page.turned())
        self._show_page()

    def _turn_all(self) -> None:
        self.pile = [replace(each, page=each.page.turned()) for each in self.pile]
        self._show_page()

    def _go_to(self, at: int) -> None:
        scrolled = self.page_list.verticalScrollBar().value()
        rows = [(str(number), self._whose(each)) for number, each in enumerate(self.pile, 1)]
        self.owners.replace(self.owners.headers, rows)
        self.page_list.verticalScrollBar().setValue(scrolled)
        self.page_list.selectRow(max(0, min(at, len(rows) - 1)))
        owners = [each.owner for each in self.pile]
        students, left = len(set(owners) - {None, LEFT_OUT}), owners.count(None)
        rest = f"{counted(left, 'page')} to go; you can finish later" if left else "no page to go"
        self.tally.setText(f"{counted(students, 'student')} · {rest}")
        self.save_button.setEnabled(left < len(owners))

    def _whose(self, page: PilePage) -> str:
        if page.owner is None:
            return "" if page.source is None else f"(still in {self._project.name(page.source)})"
        return "Left out" if page.owner == LEFT_OUT else page.owner.label

    def _show_page(self) -> None:
        self.view.area.ahead = [each.page for each in self.pile[self.at + 1 : self.at + 3]]
        self.view.show_pages((self.pile[self.at].page,))
        usual = self._usual_owner()
        self.name.setPlaceholderText(f"Enter: {usual.label or 'leave it out'}" if usual else "Type a name")
        self.name.clear()
        self._offer()

    def _offer(self) -> None:
        """Those who have no pages yet come first."""
        given, known = Counter(each.owner for each in self.pile), set(self._people)
        self._offered = fitting(sorted(self._people, key=given.__contains__), self.name.text())

        def standing(person: Recipient) -> str:
            if person not in known:
                return "A new name"
            return counted(given[person], "page") if person in given else "" if person.key is None else "Has work"

        self.students.replace(self.students.headers, [(each.label, standing(each)) for each in self._offered])
        if self.name.text().strip():
            self.student_list.selectRow(0)

    def _save(self) -> None:
        def give(decisions: Mapping[int, Decision]) -> None:
            self._project.attempt_large("Giving out", lambda own, _: own.paper.give(self.pile, decisions), given)

        def given(report: str) -> None:
            self._report(report)
            self.accept()

        self._project.save_wanted.emit()
        if clashes := self._paper.clashes(self.pile):
            question = ClashesDialog(self, self._project.assignment.state, clashes, self._project.files)
            question.accepted.connect(lambda: give(question.decisions))
            question.open()
        else:
            give({})
