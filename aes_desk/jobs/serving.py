"""What runs in a second process: it does each piece of work that it is sent, and reports on the way.

It is sent work, or None to cancel the work in hand. It answers with any number of `Report`s and then one `Outcome`.
"""

import ctypes
import multiprocessing
import os
import signal
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from aes_desk.support.crash_log import write_crash_log
from aes_desk.support.errors import DeskError
from aes_desk.support.messages import Cancelled, Progress


@dataclass(frozen=True)
class Failure:
    message: str
    unexpected: bool = False
    """A fault of ours, not something that the user can mend."""
    log: Path | None = None


class FailedElsewhere(Exception):
    """Work failed in a second process, which has already written any log."""

    def __init__(self, failure: Failure) -> None:
        super().__init__(failure.message)
        self.failure = failure


def failure_of(error: Exception) -> Failure:
    if isinstance(error, FailedElsewhere):
        return error.failure
    if isinstance(error, DeskError):
        return Failure(str(error))
    if isinstance(error, MemoryError):
        return Failure("There is not enough memory for this. Close other programs, or use fewer essays.")
    message = f"AES Desk met an unexpected error ({type(error).__name__}). Your grades are safe."
    return Failure(message, unexpected=True, log=write_crash_log(error))


if TYPE_CHECKING:
    from multiprocessing.connection import _ConnectionBase as Channel

_SECONDS_BETWEEN_REPORTS = 0.05
_WINDOWS_BELOW_NORMAL, _NICENESS, _BACKGROUND_NICENESS = 0x4000, 10, 15


class Report(NamedTuple):
    stage: str
    done: int
    total: int


class Outcome(NamedTuple):
    value: Any = None
    failure: Failure | None = None


def serve(channel: "Channel", make_host: Callable[[], object], background: bool) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C in a terminal is for the window's process to answer.
    threading.Thread(target=_end_with_parent, daemon=True).start()
    _lower_priority(background)
    answer(channel, make_host())


def answer(channel: "Channel", host: object) -> None:
    """Until the other end of the channel is closed."""
    with suppress(EOFError, ConnectionError):
        while True:
            # A request to cancel may cross with the outcome, and arrive here.
            if work := channel.recv():
                try:
                    channel.send(Outcome(work(host, throttled(partial(_send_report, channel)))))
                except Cancelled:
                    channel.send(Outcome())
                except Exception as error:
                    channel.send(Outcome(failure=failure_of(error)))


def throttled(report: Progress) -> Progress:
    """Passes on each new stage, and otherwise no more than can be shown."""
    last_stage, last_time = "", 0.0

    def progress(stage: str, done: int, total: int) -> None:
        nonlocal last_stage, last_time
        if stage != last_stage or time.monotonic() - last_time > _SECONDS_BETWEEN_REPORTS:
            last_stage, last_time = stage, time.monotonic()
            report(stage, done, total)

    return progress


def _send_report(channel: "Channel", stage: str, done: int, total: int) -> None:
    try:
        channel.send(Report(stage, done, total))
        unwanted = channel.poll()
    except ConnectionError:
        unwanted = True
    if unwanted:
        raise Cancelled


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)


def _lower_priority(background: bool) -> None:
    """The window comes first, and what nobody is waiting for comes last."""
    if sys.platform == "win32":
        this_process = ctypes.c_void_p(-1)
        ctypes.windll.kernel32.SetPriorityClass(this_process, _WINDOWS_BELOW_NORMAL)
    else:
        with suppress(OSError):
            os.nice(_BACKGROUND_NICENESS if background else _NICENESS)
