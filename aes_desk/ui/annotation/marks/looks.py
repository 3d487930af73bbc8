"""How each mark is drawn and named. Lines and words differ as well as colours, so colour alone carries no meaning."""

from PySide6.QtGui import QColor, QTextCharFormat

from aes_desk.text.annotation import TITLES
from aes_desk.ui.theme.colours import colours
from aes_desk.ui.widgets.text import shorten
from aes_desk.values.marks import Mark, MarkKind, MarkStatus

_Underline = QTextCharFormat.UnderlineStyle
_SET_ASIDE = {
    "heading": "a heading",
    "references": "a list of sources",
    "task": "copied from the task",
    "repeated": "repeated from earlier",
    "off-topic": "off the topic",
}


def look_of(mark: Mark) -> QTextCharFormat | None:
    """The teacher's marks are filled, the machine's underlined: wavy until they are accepted."""
    look, palette = QTextCharFormat(), colours()
    if mark.status is MarkStatus.REJECTED or mark.kind is MarkKind.ARGUMENT:
        return None
    if mark.kind is MarkKind.LANGUAGE:
        is_accepted = mark.status is MarkStatus.ACCEPTED
        look.setUnderlineStyle(_Underline.SingleUnderline if is_accepted else _Underline.WaveUnderline)
        look.setUnderlineColor(QColor(palette.good if is_accepted else palette.danger))
        if is_accepted:
            look.setForeground(QColor(palette.good))
    elif mark.kind is MarkKind.SET_ASIDE:
        look.setForeground(QColor(palette.muted))
        look.setBackground(QColor(palette.hover))
    else:
        look.setBackground(QColor(palette.danger_soft if mark.kind is MarkKind.CONCERN else palette.marker))
    return look


def chosen_look(mark: Mark) -> QTextCharFormat:
    """Its own look as well, since a selection with a background hides those beneath it."""
    look, tint = look_of(mark) or QTextCharFormat(), QColor(colours().accent)
    tint.setAlphaF(0.25)
    look.setBackground(tint)
    return look


def copied_look() -> QTextCharFormat:
    look = QTextCharFormat()
    look.setUnderlineStyle(_Underline.DotLine)
    look.setUnderlineColor(QColor(colours().muted))
    return look


def title_of(text: str, mark: Mark) -> str:
    if mark.kind is MarkKind.LANGUAGE:
        words = shorten(text[mark.start : mark.end], 40)
        return f"{words} → {mark.suggestion}" if mark.suggestion else TITLES.get(mark.label, mark.label).capitalize()
    if mark.kind is MarkKind.SET_ASIDE:
        return f"Not scored: {_SET_ASIDE.get(mark.label, mark.label)}"
    return {MarkKind.HIGHLIGHT: "Your highlight", MarkKind.CONCERN: "A concern"}.get(mark.kind, mark.label.capitalize())
