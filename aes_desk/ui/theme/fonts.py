"""Lends the window the fonts of the printed pages, so that a name in any script shows on a computer with few fonts."""

import sys
from functools import cache

from PySide6.QtGui import QFontDatabase

from aes_desk.support.folders import RESOURCES


@cache
def add_fallback_fonts() -> None:
    """Windows and macOS have these scripts already. Plain Noto Sans is left out, lest it replace the system's font."""
    if sys.platform not in ("win32", "darwin"):
        for path in sorted((RESOURCES / "fonts").glob("*.tt[fc]")):
            if not path.name.startswith("NotoSans-"):
                QFontDatabase.addApplicationFont(str(path))
