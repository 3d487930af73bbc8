"""Numbers worked out from one text, kept on disk so that no text is read twice."""

import hashlib
import zipfile
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from aes_desk.support.paths import replacing

Arrays = dict[str, np.ndarray]


@dataclass(frozen=True)
class Recipe:
    """How a set of arrays is made from a text. Raise `version` whenever the numbers would change."""

    name: str
    model: str
    version: int


class TextCache:
    """A file for each text and recipe, so any number of classes and runs can share the folder. With none, no cache."""

    def __init__(self, folder: Path | None) -> None:
        self._folder = folder

    def get(self, recipe: Recipe, text: str, compute: Callable[[str], Arrays]) -> Arrays:
        if self._folder is None:
            return compute(text)
        digest = hashlib.sha256(text.encode(errors="surrogatepass")).hexdigest()[:32]
        path = self._folder / f"{recipe.name}-{recipe.version}-{recipe.model}" / f"{digest}.npz"
        arrays = read_arrays(path)
        if not arrays:
            arrays = compute(text)
            write_arrays(path, arrays)
        return arrays


def read_arrays(path: Path) -> Arrays:
    """Empty if the file is absent or damaged."""
    try:
        with zipfile.ZipFile(path) as archive:
            if archive.testzip() is None:
                with np.load(path) as saved:
                    return dict(saved)
    except Exception:  # A damaged zip can raise almost anything, and every failure has the same remedy.
        pass
    return {}


def write_arrays(path: Path, arrays: Arrays) -> None:
    """A reader sees the old file or the new, never part of one. A failure costs only time, so it is let pass."""
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        with replacing(path) as draft, draft.open("wb") as file:
            np.savez(file, allow_pickle=False, **arrays)
