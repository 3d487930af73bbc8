"""Writing an output file whole or not at all."""

import errno
import os
import shutil
import sys
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from aes_desk.support.errors import ExportError
from aes_desk.support.paths import replacing, resolved, same_file

_UNCHANGED = "Nothing was changed."


def check_target(target: Path, inputs: Iterable[Path] = ()) -> None:
    """Refuse a target that is an input or plainly cannot be written, before any long work is spent on it."""
    try:
        if target.is_dir():
            raise ExportError(f"{target} is a folder. Give the name of a file to write.")
        if not target.parent.is_dir():
            raise ExportError(f"{target}: the folder {target.parent} does not exist. Choose one that does.")
        if not target.exists():
            return
        if any(same_file(target, source) for source in inputs):
            raise ExportError(f"{target} is one of the files that were read, and would be lost. Choose another name.")
        if not target.is_file() or not os.access(target, os.W_OK):
            raise ExportError(f"{target} is read-only or not an ordinary file. Choose another name.")
    except OSError as error:
        raise _explain(error, target) from error


def write_whole(target: Path, data: bytes, inputs: Iterable[Path] = ()) -> None:
    """After any failure, even a power cut, `target` is either as it was or complete."""
    check_target(target, inputs)
    destination, is_drafted = resolved(target), False
    try:
        with replacing(destination) as draft:
            with draft.open("xb") as file:
                file.write(data)
                file.flush()
                _sync(file.fileno())
            with suppress(OSError):  # There may be no older file, and some network drives keep no permissions.
                shutil.copymode(destination, draft)
            is_drafted = True
    except OSError as error:
        if is_drafted and isinstance(error, PermissionError):
            # The folder took the draft, so the obstacle is the file: Windows will not replace one that is open.
            raise ExportError(
                f"{target} is open in another program, such as Excel. Close it there, or choose another name. "
                + _UNCHANGED
            ) from error
        raise _explain(error, target) from error


def _sync(descriptor: int) -> None:
    os.fsync(descriptor)
    if sys.platform == "darwin":
        import fcntl

        # There fsync stops at the drive's cache. Network drives do not offer more.
        with suppress(OSError):
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)


def _explain(error: OSError, target: Path) -> ExportError:
    if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
        cause = "the disk is full. Free some space, or choose another drive."
    elif error.errno in (errno.EACCES, errno.EPERM, errno.EROFS):
        cause = "its folder is read-only. Choose another folder, such as Documents."
    else:
        cause = f"{error.strerror or error}. Choose another name or folder."
    return ExportError(f"{target} cannot be written: {cause} {_UNCHANGED}")
