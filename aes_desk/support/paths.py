"""Comparing, renaming and replacing files, in ways that hold on Windows and its network drives."""

import os
import secrets
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

_PAUSES = (0.01, 0.02, 0.05, 0.1, 0.2, 0.4, 0.8)


def resolved(path: Path) -> Path:
    """`path.resolve()`, which Windows refuses on some virtual drives (WinError 1005)."""
    try:
        return path.resolve()
    except OSError:
        return path.absolute()


def same_file(one: Path, other: Path) -> bool:
    """False if either is absent. On WebDAV and some cloud drives every file has the id 0, so there the paths decide."""
    try:
        first, second = one.stat(), other.stat()
    except OSError:
        return False
    return os.path.samestat(first, second) if first.st_ino and second.st_ino else resolved(one) == resolved(other)


def rename(source: Path, target: Path) -> None:
    """`source.replace(target)`, tried for a second or two, as virus scanners hold a new file for a moment."""
    for pause in _PAUSES:
        try:
            source.replace(target)
            return
        except PermissionError:
            time.sleep(pause)
    source.replace(target)


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """An unused name to write to. That file takes the place of `path` if the block ends well, and else is deleted."""
    draft = path.with_name(f".aes-desk-{secrets.token_hex(4)}.part")
    try:
        yield draft
        rename(draft, path)
    finally:
        with suppress(OSError):
            draft.unlink()
