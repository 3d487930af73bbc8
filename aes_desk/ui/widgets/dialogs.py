"""Dialogs. They are opened, never executed: a nested event loop would let results arrive in the middle of a slot."""

from collections.abc import Callable, Iterator
from pathlib import Path

from PySide6.QtCore import QStandardPaths, Qt, QUrl
from PySide6.QtGui import QDesktopServices, QKeySequence, QShortcut
from PySide6.QtWidgets import QDialog, QFileDialog, QPushButton, QWidget

from aes_desk.support.errors import DeskError
from aes_desk.ui.widgets.buttons import button
from aes_desk.ui.widgets.layout import STRETCH, column, restyle, row
from aes_desk.ui.widgets.notices import Banner
from aes_desk.ui.widgets.text import paragraph

FAULT_TITLE = "Something went wrong"


class Dialog(QDialog):
    """A title, a `body` to fill, a `problem` banner and a row of buttons. It deletes itself once closed.

    Enter presses the main button, unless the teacher has tabbed to another or is in a box that takes several lines.
    Ctrl+Enter presses it from anywhere.
    """

    def __init__(self, parent: QWidget, title: str, intro: str = "", width: int = 480) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        # Not a sheet on macOS, where wide dialogs would lose their title bar.
        self.setWindowModality(Qt.WindowModality.ApplicationModal)
        self.setMinimumWidth(width)
        self.heading = paragraph(title, "title")
        self.intro = paragraph(intro, "muted")
        self.intro.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.body = column(spacing=10)
        self.problem = Banner()
        self.buttons = row(STRETCH)
        top = column(self.heading, self.intro, spacing=4)
        self.setLayout(column(top, self.body, self.problem, self.buttons, spacing=14, margin=22, grow=self.body))
        self.intro.setVisible(bool(intro))
        self.main_button: QPushButton | None = None
        for keys in ("Ctrl+Return", "Ctrl+Enter"):
            QShortcut(QKeySequence(keys), self).activated.connect(self._confirm_by_key)

    def add_button(self, text: str, on_click: Callable[[], object], role: str = "") -> QPushButton:
        """The main button is the primary one or, where there is none, the dangerous one that the dialog asks about."""
        widget = button(text, on_click, role)
        self.buttons.addWidget(widget)
        if role == "primary" or (role == "danger" and self.main_button is None):
            self.main_button = widget
        return widget

    def add_cancel_and(self, text: str, on_click: Callable[[], object], role: str = "primary") -> QPushButton:
        self.add_button("Cancel", self.reject)
        return self.add_button(text, on_click, role)

    def attempt(self, action: Callable[[], object]) -> bool:
        """Make a change and close. If it is refused, stay open, say why and return False."""
        try:
            action()
        except DeskError as error:
            self.problem.say(str(error), "danger")
            return False
        self.accept()
        return True

    def open_to_read(self, width: int = 0, height: int = 0) -> None:
        """With Close for its only button."""
        self.add_button("Close", self.accept, "primary")
        if width:
            self.resize(width, height)
        self.open()

    def open(self) -> None:
        if self.body.isEmpty():
            # With nothing below it, the introduction is the message itself.
            restyle(self.intro, "role", "")
        if not self.testAttribute(Qt.WidgetAttribute.WA_Resized):
            # Left to itself, Qt sizes wrapped text for a narrower dialog than it then shows.
            width = max(self.minimumWidth(), self.minimumSizeHint().width())
            self.resize(width, self.heightForWidth(width))
        if self.main_button:
            self.main_button.setDefault(True)
        self._place_keyboard()
        self.show()

    def focusNextPrevChild(self, forward: bool) -> bool:
        """Qt also moves on from a widget that is hidden or disabled, and then nobody has chosen the next button."""
        left = self.focusWidget()
        moved = super().focusNextPrevChild(forward)
        if left and left is not self and not (left.isEnabled() and left.isVisible()):
            self._place_keyboard()
        return moved

    def _place_keyboard(self) -> None:
        """Qt would give it to the first widget, and if that is a button, Enter would press that one."""
        first = self.focusWidget() or next(filter(self._takes_keyboard, _tab_order(self)), None)
        if isinstance(first, QPushButton):
            (self.main_button if self.main_button and self.main_button.isEnabled() else self).setFocus()

    def _takes_keyboard(self, widget: QWidget) -> bool:
        return bool(widget.focusPolicy() & Qt.FocusPolicy.TabFocus) and widget.isEnabled() and widget.isVisibleTo(self)

    def _confirm_by_key(self) -> None:
        if self.main_button:
            # A field that is left hands over what was typed in it.
            self.main_button.setFocus()
            self.main_button.click()


def _tab_order(dialog: QDialog) -> Iterator[QWidget]:
    widget = dialog.nextInFocusChain()
    while widget and widget is not dialog:
        yield widget
        widget = widget.nextInFocusChain()


def tell(parent: QWidget, title: str, text: str) -> Dialog:
    dialog = Dialog(parent, title, text)
    dialog.add_button("OK", dialog.accept, "primary")
    dialog.open()
    return dialog


def report_fault(parent: QWidget, message: str, log: Path | None) -> None:
    """For an error that is ours, not the user's."""
    written = f"If you report it, please attach “{log.name}”. It holds no essay text and no names." if log else ""
    dialog = Dialog(parent, FAULT_TITLE, f"{message}\n\n{written}".strip())
    if log:
        dialog.add_button("Show the log", lambda: show_folder(log.parent))
    dialog.add_button("OK", dialog.accept, "primary")
    dialog.open()


def show_folder(folder: Path) -> None:
    QDesktopServices.openUrl(QUrl.fromLocalFile(folder))


def documents_folder() -> Path:
    folder = Path(QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation))
    return folder if folder.is_dir() else Path.home()


def confirm(
    parent: QWidget, title: str, text: str, verb: str, on_yes: Callable[[], object], role: str = "primary"
) -> Dialog:
    dialog = Dialog(parent, title, text)
    dialog.add_cancel_and(verb, dialog.accept, role)
    dialog.accepted.connect(on_yes)
    dialog.open()
    return dialog


def ask_open_file(parent: QWidget, title: str, kinds: str) -> Path | None:
    name, _ = QFileDialog.getOpenFileName(parent, title, "", kinds)
    return Path(name) if name else None


def ask_open_files(parent: QWidget, title: str, kinds: str) -> list[Path]:
    return [Path(name) for name in QFileDialog.getOpenFileNames(parent, title, "", kinds)[0]]


def ask_folder(parent: QWidget, title: str) -> Path | None:
    name = QFileDialog.getExistingDirectory(parent, title)
    return Path(name) if name else None


def ask_save_file(parent: QWidget, title: str, suggested: Path, kind: str, may_replace: bool = True) -> Path | None:
    """The dialog itself adds a missing suffix, so that its question about replacing a file is about the right one."""
    dialog = QFileDialog(parent, title, str(suggested.parent), f"{kind} (*{suggested.suffix})")
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setOption(QFileDialog.Option.DontConfirmOverwrite, not may_replace)
    dialog.setDefaultSuffix(suggested.suffix)
    dialog.selectFile(suggested.name)
    chosen = Path(dialog.selectedFiles()[0]) if dialog.exec() else None
    dialog.deleteLater()
    return chosen
