"""How long work reports its progress and learns that it was cancelled."""

from collections.abc import Callable

Progress = Callable[[str, int, int], None]
"""Called with (what is happening, steps done, steps in all). It raises `Cancelled` to stop the work."""


class Cancelled(Exception):
    """The work is no longer wanted."""


def silent(stage: str, done: int, total: int) -> None:
    """The `Progress` of a caller that neither watches nor cancels."""
