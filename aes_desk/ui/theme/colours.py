"""The two sets of colours. Text colours keep a contrast of 4.5 to 1 on the grounds they are used on."""

from dataclasses import dataclass

from PySide6.QtGui import QPalette
from PySide6.QtWidgets import QApplication

from aes_desk.reports.plots import colours as charts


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
    chart: charts.ChartColours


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
    chart=charts.LIGHT,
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
    chart=charts.DARK,
)


def colours() -> Colours:
    """The set in use."""
    return DARK if QApplication.palette().color(QPalette.ColorRole.Window).lightness() < 128 else LIGHT
