"""The class's language, with what is not done in it."""

from functools import partial

from PySide6.QtCore import QEvent, QObject
from PySide6.QtWidgets import QWidget

from aes_desk.assignment.essays import guess_language
from aes_desk.jobs.worker import Reply
from aes_desk.languages.identifying import NAMES
from aes_desk.languages.known import language_coded
from aes_desk.languages.language import Language
from aes_desk.ui.common.open_project import OpenProject
from aes_desk.ui.widgets.fields import narrow_box
from aes_desk.ui.widgets.notices import Note

_GUESS = "language"


class LanguageChoice(QObject):
    """Its `box` and its `note` are placed by whoever makes it."""

    def __init__(self, parent: QWidget, project: OpenProject) -> None:
        super().__init__(parent)
        self._project, self._shown = project, ""
        self.box, self.note = narrow_box("Language", 11), Note()
        self.note.setContentsMargins(0, 6, 0, 0)
        self.box.setToolTip("The language of the essays")
        self.box.setPlaceholderText("Language")
        for code, name in NAMES.items():
            self.box.addItem(name, code)
        self.box.activated.connect(self._choose)
        self.box.installEventFilter(self)

    def refresh(self) -> None:
        state, worker = self._project.assignment.state, self._project.files
        self.box.setVisible(bool(state.essays))
        worker.cancel(_GUESS)
        if not state.essays:
            self.note.say("")
        elif state.setup.language:
            self._show(language_coded(state.setup.language))
        else:
            texts = [essay.text for essay in state.essays.values()]
            worker.submit(_GUESS, partial(guess_language, texts), Reply(self._show, lambda _: None))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """A stray turn of the wheel must not end the search for concerns."""
        return event.type() == QEvent.Type.Wheel

    def _show(self, language: Language) -> None:
        self._shown = language.code
        self.box.setCurrentIndex(self.box.findData(language.code))
        self.note.say(language.limits, "warning")

    def _choose(self, at: int) -> None:
        if (code := self.box.itemData(at)) != self._shown:
            self._project.attempt(lambda: self._project.assignment.change_setup(language=code))
            self.refresh()
