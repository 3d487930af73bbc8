"""Derived numbers kept between runs, so that reopening a project repeats no analysis."""

from pathlib import Path

import numpy as np

from aes_desk import __version__
from aes_desk.encoder.cache import Arrays, TextCache, read_arrays, write_arrays

FEATURE_VERSION = 1
"""Raise it whenever a stored number would change. tests/features/test_store.py watches the style features."""


class Store:
    """Named sets of arrays in a folder, or with no folder nowhere. Losing one costs only time."""

    def __init__(self, folder: Path | None) -> None:
        self._folder = folder
        self.texts = TextCache(folder)
        """For what depends on one text alone."""

    def load(self, name: str) -> Arrays:
        """Empty if the set is absent, damaged or from another version, whose features may differ."""
        saved = read_arrays(self._folder / f"{name}.npz") if self._folder else {}
        return saved if str(saved.pop("version", "")) == _version() else {}

    def save(self, name: str, arrays: Arrays) -> None:
        if self._folder:
            write_arrays(self._folder / f"{name}.npz", arrays | {"version": np.array(_version())})


def _version() -> str:
    return f"{__version__}/{FEATURE_VERSION}"
