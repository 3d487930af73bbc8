"""What every screen and dialog owes a teacher with a small laptop and a keyboard."""

from PySide6.QtCore import QPoint, QRect, QSize
from PySide6.QtWidgets import QAbstractButton, QAbstractScrollArea, QPushButton

from aes_desk.ui.widgets.background import ProgressDialog
from aes_desk.ui.widgets.notices import Banner

SCREEN = QSize(1280, 720)


def dialog_faults(dialog):
    needed = dialog.size().expandedTo(dialog.minimumSizeHint())
    if needed.boundedTo(SCREEN) != needed:
        yield f"needs {needed.width()} by {needed.height()}"
    if isinstance(dialog, ProgressDialog):
        return
    main, focused = dialog.main_button, dialog.focusWidget()
    if main is None or not main.isDefault():
        yield "Enter does nothing"
    elif isinstance(focused, QPushButton) and focused is not main:
        yield f"Enter presses “{focused.text()}”"


def screen_faults(window):
    """Whatever is squeezed below the room that it needs, or pushed out of reach."""
    page = window.centralWidget()
    needed = page.layout().minimumSize()
    if window.size().boundedTo(SCREEN) != window.size() or needed.boundedTo(page.size()) != needed:
        yield f"needs {needed.width()} by {needed.height()}, and has {page.width()} by {page.height()}"
    if len(banners := [each.text() for each in page.findChildren(Banner) if each.isVisible()]) > 1:
        yield f"shows several banners: {banners}"
    for button in page.findChildren(QAbstractButton):
        place = QRect(button.mapTo(page, QPoint()), button.size())
        if button.isVisible() and not _scrolls(button) and not page.rect().contains(place):
            yield f"“{button.accessibleName() or button.text()}” is off the screen"


def _scrolls(widget):
    return widget is not None and (isinstance(widget, QAbstractScrollArea) or _scrolls(widget.parentWidget()))
