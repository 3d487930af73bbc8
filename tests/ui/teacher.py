"""Works the window as a teacher does: by what is on screen, with the mouse and the keyboard."""

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QDialog, QLabel, QMenu

from aes_desk.assignment.assignment import Assignment
from aes_desk.ui.export.exports import SheetsDialog
from aes_desk.ui.shell.window import MainWindow
from aes_desk.ui.widgets import dialogs
from tests.assignment.helpers import sample_batch, sample_rows

PATIENCE_MS = 120_000
SAMPLE_GRADES = {row["id"]: row["score"] for row in sample_rows("class")}


class Teacher:
    def __init__(self, qtbot, folder, monkeypatch):
        self.qtbot, self.folder, self._monkeypatch = qtbot, folder, monkeypatch
        self.path = folder / "Year 9.aesdesk"
        self.launch()

    def launch(self):
        self.window = MainWindow()
        self.window.resize(1280, 720)
        self.window.show()

    def quit(self):
        self.window.close()
        self.window.deleteLater()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)

    def relaunch(self):
        self.quit()
        self.launch()
        self.click(self.path.stem)

    def open_class(self, batch=None, graded=0, criteria=None, source=True):
        with Assignment.create(self.path) as assignment:
            assignment.essays.add(batch or sample_batch("class", graded))
            if source:
                assignment.sources.add(sample_batch("earlier", 30))
            if criteria:
                assignment.rubric.edit([(None, criterion) for criterion in criteria])
        self.window.open_project(self.path)
        self.go("Grade")

    def open_sample(self):
        self.click("Try the sample")
        self.settle()
        self.click("Essay 3")

    @property
    def workspace(self):
        self.finish()
        return self.window.workspace

    @property
    def project(self):
        return self.workspace.project

    @property
    def assignment(self):
        return self.project.assignment

    @property
    def step(self):
        return self.workspace.shown

    @property
    def dialog(self):
        self.finish()
        shown = [dialog for dialog in self.window.findChildren(QDialog) if dialog.isVisible()]
        return QApplication.activeModalWidget() or (shown[-1] if shown else None)

    @property
    def front(self):
        self.finish()
        QApplication.processEvents()
        return self.dialog or self.window

    def finish(self):
        """Waits for a project to open or close, and for a large change to be saved."""
        self.window.opening.finish()
        if self.window.workspace:
            self.window.workspace.project.saving.finish()

    def wait(self, condition):
        self.qtbot.waitUntil(lambda: bool(condition()), timeout=PATIENCE_MS)

    def settle(self):
        self.finish()
        self.wait(lambda: not self.window.home.shared.worker.busy())
        if self.window.workspace:
            self.wait(lambda: not (self.project.jobs.busy() or self.project.files.busy()))

    def sees(self):
        """Every label's text."""
        return "\n".join(label.text() for label in self.front.findChildren(QLabel) if label.isVisible())

    def button(self, text):
        buttons = [each for each in self.front.findChildren(QAbstractButton) if each.isVisible()]
        names = {each: each.accessibleName() or each.text() for each in buttons}
        found = [each for each in buttons if names[each] == text] or [each for each in buttons if text in names[each]]
        assert found, f"no button “{text}” among {list(names.values())}"
        return found[0]

    def click(self, text):
        button = self.button(text)
        assert button.isEnabled(), f"“{text}” is disabled"
        QTest.mouseClick(button, Qt.MouseButton.LeftButton)
        self.finish()

    def go(self, step):
        QTest.mouseClick(self.workspace.step_buttons[step.lower()], Qt.MouseButton.LeftButton)

    def menu(self, text):
        menus = [
            menu
            for menu in self.window.findChildren(QMenu)
            if menu.parent().isVisible() or isinstance(menu.parent(), QMenu)
        ]
        action = next(
            each for menu in menus for each in menu.actions() if each.text().replace("&", "").startswith(text)
        )
        assert action.isEnabled(), f"“{text}” is disabled"
        action.trigger()
        self.finish()

    def press(self, *keys):
        """Each goes wherever the keyboard is, such as "4", "Return" or "Ctrl+Z"."""
        for key in keys:
            combination = QKeySequence(key)[0]
            QTest.keyClick(self._active_handle(), combination.key(), combination.keyboardModifiers())
        self.finish()

    def type(self, text):
        for character in text:
            self.press("Return") if character == "\n" else QTest.keyClick(self._active_handle(), character)

    def will_choose(self, path):
        """The system's file dialogs cannot be driven, so answer for them."""
        for name in ("ask_open_file", "ask_save_file", "ask_folder"):
            self._monkeypatch.setattr(dialogs, name, lambda *arguments, **options: path)
        self._monkeypatch.setattr(dialogs, "ask_open_files", lambda *arguments: [path])
        return path

    def finish_import(self):
        dialog = self.dialog
        self.wait(dialog.is_settled)
        dialog.controls.confirm.setChecked(True)
        self.wait(dialog.import_button.isEnabled)
        QTest.mouseClick(dialog.import_button, Qt.MouseButton.LeftButton)
        self.finish()

    def grade_as_labelled(self, count):
        for _ in range(count):
            self.type(SAMPLE_GRADES[self.assignment.essays[self.step.pane.key].id])

    def score(self):
        self.go("Score")
        self.settle()
        self.click("Score the rest")
        self.settle()

    def export(self, button, name):
        self.go("Export")
        path = self.will_choose(self.folder / name)
        self.click(button)
        if isinstance(self.dialog, SheetsDialog):
            self.dialog.forms[path.suffix].click()
            self.click("Save…")
        self.settle()
        return path

    def wait_for_marks(self):
        self.wait(lambda: not self.project.marks.busy())

    def _active_handle(self):
        # With no window manager, nothing else hands the keyboard back after a dialog.
        front = self.front
        if not front.isActiveWindow():
            front.activateWindow()
            self.wait(front.isActiveWindow)
        return front.windowHandle()


def cells(table, column):
    model = table.model()
    return [model.index(row, column).data() for row in range(model.rowCount())]


def click_row(table, row, double=False):
    index = table.model().index(row, 0)
    table.scrollTo(index)
    for act in (QTest.mouseClick, QTest.mouseDClick)[: 1 + double]:
        act(table.viewport(), Qt.MouseButton.LeftButton, pos=table.visualRect(index).center())
