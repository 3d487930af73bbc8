"""Material Design icons that follow the theme."""

from functools import cache

import qtawesome
from PySide6.QtGui import QAction, QIcon
from PySide6.QtWidgets import QAbstractButton, QApplication

from aes_desk.support.folders import ICONS
from aes_desk.ui.theme.colours import colours

_PIXELS = 112


def app_icon() -> QIcon:
    return QIcon(str(ICONS / "aes-desk.png"))


def icon(name: str, colour: str = "muted") -> QIcon:
    """`colour` is the name of a field of `Colours`."""
    return _drawn(name, getattr(colours(), colour), colours().disabled)


@cache
def _drawn(name: str, colour: str, disabled: str) -> QIcon:
    # As pixmaps, because QtAwesome's own icons run Python at every repaint and so wait for a busy worker.
    glyph, result = qtawesome.icon(f"mdi6.{name}", color=colour, color_disabled=disabled), QIcon()
    for mode in (QIcon.Mode.Normal, QIcon.Mode.Disabled):
        result.addPixmap(glyph.pixmap(_PIXELS, mode), mode)
    result.addPixmap(result.pixmap(_PIXELS), QIcon.Mode.Selected)
    return result


def set_icon(target: QAbstractButton | QAction, name: str, colour: str = "muted") -> None:
    """Give an icon that `recolour_icons` will find again."""
    target.setProperty("themed_icon", f"{name} {colour}")
    target.setIcon(icon(name, colour))


def recolour_icons() -> None:
    for window in QApplication.topLevelWidgets():
        targets: list[QAbstractButton | QAction] = [
            *window.findChildren(QAbstractButton),
            *window.findChildren(QAction),
        ]
        for target in targets:
            if themed := target.property("themed_icon"):
                target.setIcon(icon(*themed.split()))
