"""Dresses the window in light or dark, as the system or the teacher asks."""

from string import Template

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QColor, QPalette
from PySide6.QtWidgets import QApplication, QWidget

from aes_desk.support.folders import ICONS, RESOURCES
from aes_desk.ui.theme.colours import DARK, LIGHT, Colours
from aes_desk.ui.theme.fonts import add_fallback_fonts
from aes_desk.ui.theme.icons import recolour_icons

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
        colours = DARK if self.choice == "dark" or (self.choice == "system" and system_is_dark) else LIGHT
        template = Template((RESOURCES / "window.qss").read_text(encoding="utf-8"))
        sheet = template.substitute(vars(colours), icons=ICONS.as_posix())
        if sheet != self._window.styleSheet():
            QApplication.setPalette(_palette(colours))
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
