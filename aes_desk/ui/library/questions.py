"""Dialogs that ask for one thing and make one change to the library."""

from collections.abc import Callable, Sequence

from PySide6.QtWidgets import QComboBox, QLineEdit, QWidget

from aes_desk.support.errors import DeskError
from aes_desk.ui.library.open_library import OpenLibrary
from aes_desk.ui.widgets.dialogs import Dialog
from aes_desk.ui.widgets.text import named


class Question(Dialog):
    """It stays open, saying why, if the change is refused."""

    def __init__(
        self, shared: OpenLibrary, title: str, intro: str, verb: str, field: QWidget, change: Callable[[], object]
    ) -> None:
        super().__init__(shared.owner, title, intro)
        self._shared, self._change = shared, change
        self.body.addWidget(named(field, title))
        self.add_button("Cancel", self.reject)
        self.add_button(verb, self._answer, "primary")
        field.setFocus()

    def _answer(self) -> None:
        try:
            self._change()
        except DeskError as error:
            self.problem.say(str(error), "danger")
            self._shared.catch_up()
        else:
            self.accept()
            self._shared.refresh()


class TextQuestion(Question):
    """`choices` are offered, and anything else may be typed."""

    def __init__(
        self,
        shared: OpenLibrary,
        title: str,
        intro: str,
        verb: str,
        change: Callable[[str], object],
        text: str = "",
        choices: Sequence[str] = (),
    ) -> None:
        field = QLineEdit()
        box = QComboBox(editable=True, insertPolicy=QComboBox.InsertPolicy.NoInsert) if choices else None
        if box:
            box.setLineEdit(field)
            box.addItems(list(choices))
            # It would finish "Period 1" as "Period 10", and take the first Enter for itself.
            box.setCompleter(None)  # type: ignore[arg-type]
        field.setText(text)
        field.selectAll()
        super().__init__(shared, title, intro, verb, box or field, lambda: change(field.text()))
