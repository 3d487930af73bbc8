"""Comparing paths."""

from pathlib import Path


def resolved(path: Path) -> Path:
    """`path.resolve()`, which Windows refuses on some virtual drives (WinError 1005)."""
    try:
        return path.resolve()
    except OSError:
        return path.absolute()
