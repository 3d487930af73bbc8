"""A record of an unexpected error that is safe to pass on."""

import platform
import traceback
from datetime import UTC, datetime
from pathlib import Path
from types import FrameType

from aes_desk import __version__
from aes_desk.support.folders import log_folder

_LOGS_KEPT = 20


def write_crash_log(error: BaseException) -> Path | None:
    """Log the kind of error and the lines of code that led to it. Returns None if the log cannot be written.

    An error's message may quote an essay, and a file's path holds the user's name, so neither is written.
    """
    lines = [f"AES Desk {__version__}, Python {platform.python_version()}, {platform.system()} {platform.release()}"]
    for link in _chain(error):
        lines += ["", f"{type(link).__module__}.{type(link).__qualname__}"]
        lines += [_describe(frame, line) for frame, line in traceback.walk_tb(link.__traceback__)]
    path = log_folder() / f"error {datetime.now(UTC):%Y-%m-%d %H.%M.%S.%f}.log"
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text("\n".join(lines) + "\n", encoding="utf-8")
        for old in sorted(path.parent.glob("error *.log"))[:-_LOGS_KEPT]:
            old.unlink()
    except OSError:
        return None
    return path


def _chain(error: BaseException | None) -> list[BaseException]:
    chain: list[BaseException] = []
    while error is not None and error not in chain:
        chain.append(error)
        error = error.__cause__ or error.__context__
    return chain


def _describe(frame: FrameType, line: int) -> str:
    return f"  {frame.f_globals.get('__name__')}, line {line}, in {frame.f_code.co_qualname}"
