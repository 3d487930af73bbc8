"""Menu entries."""

from collections.abc import Callable

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu

from aes_desk.ui.theme.icons import set_icon

Keys = str | QKeySequence.StandardKey


def add_action(menu: QMenu, text: str, run: Callable[[], object], keys: Keys = "", icon: str = "") -> QAction:
    action = menu.addAction(text)
    action.triggered.connect(lambda: run())
    action.setShortcuts(QKeySequence.listFromString(keys) if isinstance(keys, str) else QKeySequence.keyBindings(keys))
    if icon:
        set_icon(action, icon)
    return action


def native_keys(keys: str) -> str:
    """As this platform writes them: Ctrl+Z is ⌘Z on a Mac."""
    return QKeySequence(keys).toString(QKeySequence.SequenceFormat.NativeText) if "Ctrl+" in keys else keys
