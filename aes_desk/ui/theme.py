"""Colours, fonts and icons, in light and dark.

Text colours keep a contrast of 4.5 to 1 on the grounds they are used on.
"""

import sys
from dataclasses import dataclass
from functools import cache
from string import Template

import qtawesome
from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QAction, QColor, QFontDatabase, QIcon, QPalette
from PySide6.QtWidgets import QAbstractButton, QApplication, QWidget

from aes_desk.reports import plots
from aes_desk.support.folders import ICONS, RESOURCES


@dataclass(frozen=True)
class Colours:
    window: str
    surface: str
    hover: str
    border: str
    outline: str
    text: str
    muted: str
    disabled: str
    accent: str
    accent_fill: str
    accent_hover: str
    accent_soft: str
    on_accent: str
    good: str
    good_soft: str
    warning: str
    warning_soft: str
    danger: str
    danger_soft: str
    marker: str
    chart: plots.ChartColours


LIGHT = Colours(
    window="#f4f5f9",
    surface="#ffffff",
    hover="#eceef5",
    border="#e0e3eb",
    outline="#c6cbd8",
    text="#1b2233",
    muted="#566074",
    disabled="#a2a9b8",
    accent="#2f50c8",
    accent_fill="#3457d5",
    accent_hover="#2946b5",
    accent_soft="#e7ecfd",
    on_accent="#ffffff",
    good="#0b7260",
    good_soft="#e1f5ef",
    warning="#8f5000",
    warning_soft="#fdf1dc",
    danger="#b42a2a",
    danger_soft="#fde9e8",
    marker="#ffeda3",
    chart=plots.LIGHT,
)
DARK = Colours(
    window="#171a22",
    surface="#20242f",
    hover="#2b303e",
    border="#313746",
    outline="#485063",
    text="#e7eaf2",
    muted="#a3acbf",
    disabled="#626a7c",
    accent="#9db2ff",
    accent_fill="#4466e0",
    accent_hover="#3a5acd",
    accent_soft="#283156",
    on_accent="#ffffff",
    good="#5fd8be",
    good_soft="#173833",
    warning="#f3bd6e",
    warning_soft="#3b2f1a",
    danger="#ff9c96",
    danger_soft="#432325",
    marker="#5f5119",
    chart=plots.DARK,
)


def colours() -> Colours:
    """The set in use."""
    return DARK if QApplication.palette().color(QPalette.ColorRole.Window).lightness() < 128 else LIGHT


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


@cache
def add_fallback_fonts() -> None:
    """The fonts of the printed pages, so that a name in any script shows on a computer with few fonts.

    Windows and macOS have these scripts already. Plain Noto Sans is left out, lest it replace the system's font.
    """
    if sys.platform not in ("win32", "darwin"):
        for path in sorted((RESOURCES / "fonts").glob("*.tt[fc]")):
            if not path.name.startswith("NotoSans-"):
                QFontDatabase.addApplicationFont(str(path))


CHOICES = {"system": "Follow the system", "light": "Light", "dark": "Dark"}
_SCHEMES = {"system": Qt.ColorScheme.Unknown, "light": Qt.ColorScheme.Light, "dark": Qt.ColorScheme.Dark}


class Appearance(QObject):
    def __init__(self, window: QWidget, choice: str) -> None:
        super().__init__(window)
        self._window = window
        QApplication.setStyle("Fusion")
        add_fallback_fonts()
        self.choose(choice)
        QApplication.styleHints().colorSchemeChanged.connect(self._apply)

    def choose(self, choice: str) -> None:
        self.choice = choice
        # For the title bar and the system's dialogs, on the platforms that honour it.
        QApplication.styleHints().setColorScheme(_SCHEMES[choice])
        self._apply()

    def _apply(self) -> None:
        system_is_dark = QApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark
        chosen = DARK if self.choice == "dark" or (self.choice == "system" and system_is_dark) else LIGHT
        template = Template((RESOURCES / "window.qss").read_text(encoding="utf-8"))
        sheet = template.substitute(vars(chosen), icons=ICONS.as_posix())
        if sheet != self._window.styleSheet():
            QApplication.setPalette(_palette(chosen))
            # Under the application's own sheet a widget is restyled each time it joins a layout: three times slower.
            self._window.setStyleSheet(sheet)
            recolour_icons()


def _palette(colours: Colours) -> QPalette:
    palette = QPalette(QColor(colours.surface), QColor(colours.window))
    role = QPalette.ColorRole
    for text in (role.WindowText, role.Text, role.ButtonText, role.ToolTipText):
        palette.setColor(text, QColor(colours.text))
        palette.setColor(QPalette.ColorGroup.Disabled, text, QColor(colours.disabled))
    for ground, colour in {
        role.Base: colours.surface,
        role.AlternateBase: colours.window,
        role.ToolTipBase: colours.surface,
        role.PlaceholderText: colours.muted,
        role.Highlight: colours.accent_fill,
        role.HighlightedText: colours.on_accent,
        role.Accent: colours.accent_fill,
        role.Link: colours.accent,
    }.items():
        palette.setColor(ground, QColor(colour))
    return palette
