"""What work tells the user as it goes: pieces of messages, and reports of progress."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator
from typing import TypeVar

_MOST_LISTED = 8
_LONGEST_QUOTE = 60


def quoted(text: str) -> str:
    line = " ".join(text[: 4 * _LONGEST_QUOTE].split())
    return f"“{line}”" if len(line) <= _LONGEST_QUOTE else f"“{line[:_LONGEST_QUOTE]}…”"


def listed(items: Iterable[str]) -> str:
    """A few quoted items, and how many more there are."""
    every = list(items)
    shown = ", ".join(map(quoted, every[:_MOST_LISTED]))
    return shown if len(every) <= _MOST_LISTED else f"{shown} and {len(every) - _MOST_LISTED:,} more"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def natural_order(name: str) -> list[str]:
    """Puts "Period 2" before "Period 10"."""
    return [part.zfill(20) if part.isdecimal() else part for part in re.split(r"(\d+)", name.casefold())]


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
