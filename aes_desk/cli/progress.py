"""Progress and notes on standard error."""

import shutil
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager

from aes_desk.support.messages import Progress

_SECONDS_ON_A_TERMINAL, _SECONDS_IN_A_LOG = 0.1, 10.0


def tell(line: str, end: str = "\n") -> None:
    # A windowed build has no standard error, and `print` would then use standard output.
    if sys.stderr:
        print(line, end=end, file=sys.stderr, flush=True)


@contextmanager
def terminal_progress() -> Iterator[Progress]:
    """On a terminal, one line that is redrawn and then wiped. In a log, a line for each stage and now and then."""
    live = bool(sys.stderr and sys.stderr.isatty())
    width = shutil.get_terminal_size().columns - 1
    stages: set[str] = set()
    shown_at = 0.0

    def report(stage: str, done: int, total: int) -> None:
        nonlocal shown_at
        if stage not in stages or time.monotonic() - shown_at > (_SECONDS_ON_A_TERMINAL if live else _SECONDS_IN_A_LOG):
            stages.add(stage)
            shown_at = time.monotonic()
            line = f"{stage}: {done:,} of {total:,}" if done and total else stage
            tell(f"\r{line:{width}.{width}}" if live else line, end="" if live else "\n")

    try:
        yield report
    finally:
        if live and stages:
            tell(f"\r{'':{width}}\r", end="")
