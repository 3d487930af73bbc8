"""Rows, columns and cards."""

from typing import TypeVar

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QBoxLayout,
    QFrame,
    QHBoxLayout,
    QLayout,
    QScrollArea,
    QStackedWidget,
    QVBoxLayout,
    QWidget,
)

STRETCH = None
Item = QWidget | QLayout | int | None
"""A number is that many pixels of space."""
_Box = TypeVar("_Box", bound=QBoxLayout)


def row(*items: Item, spacing: int = 8, margin: int = 0, grow: Item = None) -> QHBoxLayout:
    """`grow` is the item that takes the spare room."""
    return _fill(QHBoxLayout(), items, spacing, margin, grow)


def column(*items: Item, spacing: int = 8, margin: int = 0, grow: Item = None) -> QVBoxLayout:
    return _fill(QVBoxLayout(), items, spacing, margin, grow)


def _fill(box: _Box, items: tuple[Item, ...], spacing: int, margin: int, grow: Item) -> _Box:
    box.setSpacing(spacing)
    box.setContentsMargins(margin, margin, margin, margin)
    for item in items:
        if item is STRETCH:
            box.addStretch(1)
        elif isinstance(item, int):
            box.addSpacing(item)
        elif isinstance(item, QLayout):
            box.addLayout(item, int(item is grow))
        else:
            box.addWidget(item, int(item is grow))
    return box


def frame(layout: QLayout | None = None, role: str = "") -> QFrame:
    widget = QFrame()
    widget.setProperty("role", role)
    if layout is not None:
        widget.setLayout(layout)
    return widget


def card(*items: Item, spacing: int = 10, margin: int = 18, grow: Item = None) -> QFrame:
    return frame(column(*items, spacing=spacing, margin=margin, grow=grow), "card")


def rule() -> QFrame:
    return frame(role="rule")


def scrolled(layout: QLayout) -> QScrollArea:
    area = QScrollArea()
    area.setWidgetResizable(True)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    area.setWidget(frame(layout, "scrolled"))
    return area


def add_page(stack: QStackedWidget, page: QWidget) -> None:
    """Unless it is there. Joining the window restyles all of a page, which takes nearly as long as building it."""
    if stack.indexOf(page) < 0:
        stack.addWidget(page)


def clear(layout: QLayout) -> None:
    while (item := layout.takeAt(0)) is not None:
        if (widget := item.widget()) is not None:
            widget.hide()
            widget.deleteLater()
        elif (inner := item.layout()) is not None:
            clear(inner)


def restyle(widget: QWidget, name: str, value: object) -> None:
    """Change a property that the style sheet selects on."""
    was = widget.property(name)
    widget.setProperty(name, value)
    if (was or value) and was != value:
        widget.style().unpolish(widget)
        widget.style().polish(widget)
        QWidget.update(widget)  # Older versions of PySide give a table only the update that takes a cell.
