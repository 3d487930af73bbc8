"""What the window remembers between runs. None of it belongs to a project."""

from pathlib import Path

from PySide6.QtCore import QByteArray, QObject, QSettings, Signal

from aes_desk.support.folders import settings_folder
from aes_desk.support.paths import resolved
from aes_desk.ui.theme import CHOICES

_MOST_RECENT = 6
_SMALLEST_TEXT, _USUAL_TEXT, _LARGEST_TEXT = 11, 16, 34


class Preferences(QObject):
    changed = Signal()
    """Something that shows on the steps has changed."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._store = QSettings(str(settings_folder() / "window.ini"), QSettings.Format.IniFormat, self)
        self.hide_names = bool(self._store.value("hide_names", False, bool))
        self.show_marks = bool(self._store.value("show_machine_marks", True, bool))
        self.show_argument = bool(self._store.value("show_argument", True, bool))
        size = str(self._store.value("text_size"))
        self.text_size = int(size) if size.isdecimal() else _USUAL_TEXT

    def set_hide_names(self, hide: bool) -> None:
        self.hide_names = hide
        self._keep("hide_names", hide)

    def set_show_marks(self, show: bool) -> None:
        self.show_marks = show
        self._keep("show_machine_marks", show)

    def set_show_argument(self, show: bool) -> None:
        self.show_argument = show
        self._keep("show_argument", show)

    def zoom(self, steps: int) -> None:
        """No steps returns to the usual size."""
        self.text_size = min(max(self.text_size + steps, _SMALLEST_TEXT), _LARGEST_TEXT) if steps else _USUAL_TEXT
        self._keep("text_size", self.text_size)

    @property
    def appearance(self) -> str:
        choice = str(self._store.value("appearance"))
        return choice if choice in CHOICES else "system"

    def set_appearance(self, choice: str) -> None:
        self._keep("appearance", choice)

    @property
    def was_asked_about_encoder(self) -> bool:
        return bool(self._store.value("asked_about_encoder", False, bool))

    def set_asked_about_encoder(self) -> None:
        self._store.setValue("asked_about_encoder", True)

    @property
    def recent(self) -> list[Path]:
        return [Path(line) for line in str(self._store.value("recent", "")).split("\n") if Path(line).is_file()]

    def add_recent(self, path: Path) -> None:
        paths = dict.fromkeys([resolved(path), *self.recent])
        self._store.setValue("recent", "\n".join(map(str, list(paths)[:_MOST_RECENT])))

    def layout(self, name: str) -> QByteArray:
        state = self._store.value(f"layout/{name}")
        return state if isinstance(state, QByteArray) else QByteArray()

    def set_layout(self, name: str, state: QByteArray) -> None:
        self._store.setValue(f"layout/{name}", state)

    def flush(self) -> None:
        self._store.sync()

    def _keep(self, name: str, value: object) -> None:
        self._store.setValue(name, value)
        self.changed.emit()
