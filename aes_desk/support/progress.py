"""How long work reports its progress and learns that it was cancelled."""

from collections.abc import Callable, Collection, Iterator
from typing import TypeVar

_T = TypeVar("_T")

Progress = Callable[[str, int, int], None]
"""Called with (what is happening, steps done, steps in all). It raises `Cancelled` to stop the work."""


class Cancelled(Exception):
    """The work is no longer wanted."""


def silent(stage: str, done: int, total: int) -> None:
    """The `Progress` of a caller that neither watches nor cancels."""


def reported(items: Collection[_T], stage: str, progress: Progress) -> Iterator[_T]:
    """The items, with a report before each."""
    for done, item in enumerate(items):
        progress(stage, done, len(items))
        yield item
