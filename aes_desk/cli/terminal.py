"""What a command says on standard error: progress, notes, and whatever stops it, with an exit status."""

import argparse
import errno
import io
import os
import shutil
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager

from aes_desk.support.errors import DeskError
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


_FIXABLE, _OUR_FAULT, _INTERRUPTED, _PIPE_CLOSED = 1, 70, 130, 141
_BAD_PATH = (errno.ENAMETOOLONG, errno.EACCES)


def run_command(args: argparse.Namespace) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # A pipe on Windows would otherwise get a code page that lacks most names.
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        status: int = args.run(args)
        print(end="", flush=True)
        return status
    except DeskError as error:
        tell(f"aes-desk: {error}")
        return _FIXABLE
    except MemoryError:
        tell("aes-desk: There is not enough memory for this. Close other programs, or use fewer essays.")
        return _FIXABLE
    except KeyboardInterrupt:
        tell("aes-desk: Stopped.")
        return _INTERRUPTED
    except Exception as error:
        if _is_closed_pipe(error):
            # Python flushes again at exit, and would complain again.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            return _PIPE_CLOSED
        if isinstance(error, OSError) and error.errno in _BAD_PATH and error.filename:
            tell(f"aes-desk: {error.filename}: {error.strerror}. Give the name of a file that you can open.")
            return _FIXABLE
        from aes_desk.support.crash_log import write_crash_log

        log = write_crash_log(error)
        where = f" A log without essay text or names is in {log}" if log else ""
        tell(f"aes-desk: Unexpected error ({type(error).__name__}: {error}).{where}")
        return _OUR_FAULT


def _is_closed_pipe(error: Exception) -> bool:
    if sys.platform == "win32" and isinstance(error, OSError) and error.errno == errno.EINVAL:
        # Windows reports a bad file name in the same way, but names the file.
        return error.filename is None
    return isinstance(error, BrokenPipeError)
