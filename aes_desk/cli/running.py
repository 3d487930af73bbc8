"""Runs a command, turning whatever stops it into one line and an exit status."""

import argparse
import errno
import io
import os
import sys

from aes_desk.cli.progress import tell
from aes_desk.support.errors import DeskError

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
