"""Derived numbers kept between runs, so that reopening a project repeats no analysis."""

import contextlib
import zipfile
from pathlib import Path

import numpy as np

from aes_desk import __version__


class Store:
    """Named sets of arrays in a folder, or with no folder nowhere. Losing one costs only time."""

    def __init__(self, folder: Path | None) -> None:
        self._folder = folder

    def load(self, name: str) -> dict[str, np.ndarray]:
        """Empty if the set is absent, damaged or from another version, whose features may differ."""
        if self._folder is None:
            return {}
        try:
            with (self._folder / f"{name}.npz").open("rb") as file, np.load(file) as saved:
                return dict(saved) if saved["version"] == __version__ else {}
        except (OSError, ValueError, KeyError, EOFError, zipfile.BadZipFile):
            return {}

    def save(self, name: str, arrays: dict[str, np.ndarray]) -> None:
        if self._folder is not None:
            with contextlib.suppress(OSError):
                self._folder.mkdir(parents=True, exist_ok=True)
                np.savez(self._folder / f"{name}.npz", version=__version__, allow_pickle=False, **arrays)
