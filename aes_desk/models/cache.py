"""Numbers worked out from a text, kept on disk so that no text is analysed twice. Losing them costs only time."""

import hashlib
import zipfile
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from io import BytesIO
from pathlib import Path
from typing import TYPE_CHECKING

from aes_desk.support.paths import replacing

if TYPE_CHECKING:
    import numpy as np

Arrays = dict[str, "np.ndarray"]


@dataclass(frozen=True)
class CacheKey:
    """How a set of arrays is made from a text. Raise `version` whenever the numbers would change."""

    name: str
    model: str
    version: int


@dataclass(frozen=True)
class Cache:
    """A file for each key and text, so any number of classes and runs can share the folder. With none, no cache."""

    folder: Path | None = None

    def get(self, key: CacheKey, text: str, compute: Callable[[str], Arrays]) -> Arrays:
        if not (arrays := self.load(key, text)):
            self.save(key, text, arrays := compute(text))
        return arrays

    def load(self, key: CacheKey, text: str = "") -> Arrays:
        """Empty if the file is absent or damaged. The arrays are read-only."""
        # A damaged zip can raise almost anything, and every failure has the same remedy.
        with suppress(Exception):
            if path := self._path(key, text):
                content = path.read_bytes()
                return dict((_remembered if len(content) <= _SMALL else _unpacked)(content))
        return {}

    def save(self, key: CacheKey, text: str, arrays: Arrays) -> None:
        """A reader sees the old file or the new, never part of one."""
        import numpy as np

        if path := self._path(key, text):
            with suppress(OSError):
                path.parent.mkdir(parents=True, exist_ok=True)
                with replacing(path) as draft, draft.open("wb") as file:
                    np.savez(file, allow_pickle=False, **arrays)

    def _path(self, key: CacheKey, text: str) -> Path | None:
        digest = hashlib.sha256(text.encode(errors="surrogatepass")).hexdigest()[:32]
        return self.folder and self.folder / f"{key.name}-{key.version}-{key.model}" / f"{digest}.npz"


NO_CACHE = Cache()


def _unpacked(content: bytes) -> Arrays:
    import numpy as np

    with zipfile.ZipFile(BytesIO(content)) as archive, np.load(BytesIO(content)) as saved:
        arrays = {} if archive.testzip() else dict(saved)
    for array in arrays.values():
        array.flags.writeable = False
    return arrays


# Unpacking would be most of the wait when a class is analysed again, as it is after each change to a key point.
_SMALL, _remembered = 8192, lru_cache(maxsize=8192)(_unpacked)
