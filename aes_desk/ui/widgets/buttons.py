"""Buttons, icons and menu entries."""

from collections.abc import Callable

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu, QPushButton, QToolButton, QWidget

from aes_desk.ui.theme import set_icon
from aes_desk.ui.widgets.layout import column, frame, row
from aes_desk.ui.widgets.text import OneLine, label, shorten, tooltip

_ICON_COLOURS = {"primary": "on_accent", "quiet": "accent", "danger": "danger"}


def button(text: str, on_click: Callable[[], object] | None = None, role: str = "", icon: str = "") -> QPushButton:
    """Roles: primary (one to a screen), quiet, danger."""
    widget = QPushButton(text)
    widget.setProperty("role", role)
    widget.setAutoDefault(True)
    # A click leaves the keyboard where it was, so that grading keys keep working.
    widget.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    if icon:
        set_icon(widget, icon, _ICON_COLOURS.get(role, "muted"))
        widget.setIconSize(QSize(22 if text else 18, 18))
    if on_click:
        widget.clicked.connect(lambda: on_click())
    return widget


def tool_button(icon: str, name: str, on_click: Callable[[], object] | None = None) -> QPushButton:
    """An icon alone; `name` is its tooltip and what a screen reader says."""
    widget = button("", on_click, "tool", icon)
    widget.setAccessibleName(name)
    widget.setToolTip(tooltip(name))
    return widget


def glyph(icon: str, colour: str = "muted", size: int = 20) -> QToolButton:
    """A decorative icon. It is a button only because a label's pixmap follows neither theme nor screen density."""
    widget = QToolButton()
    widget.setProperty("role", "glyph")
    widget.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
    widget.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    widget.setIconSize(QSize(size, size))
    widget.setFixedSize(size + 2, size + 2)
    set_icon(widget, icon, colour)
    return widget


def entry_button(
    title: str, detail: str, on_click: Callable[[], object], badge: str = "", trailing: QWidget | None = None
) -> QPushButton:
    """Two lines that open something: an assignment, an example essay."""
    widget = button("", on_click, "entry")
    words = column(OneLine(title, "strong"), OneLine(detail, "caption"), spacing=1)
    layout = row(words, spacing=10, grow=words)
    if badge:
        layout.insertWidget(0, label(shorten(badge, 12), "badge"), 0, Qt.AlignmentFlag.AlignVCenter)
    if trailing:
        layout.addWidget(trailing, 0, Qt.AlignmentFlag.AlignVCenter)
    layout.setContentsMargins(10, 7, 10, 7)
    content = frame(layout)
    content.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
    widget.setLayout(row(content))
    widget.setAccessibleName(f"{badge} {title}".strip())
    return widget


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
