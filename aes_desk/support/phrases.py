"""Pieces of messages."""

from collections.abc import Iterable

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
