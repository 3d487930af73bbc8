"""One window to a project."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from aes_desk.support.errors import ProjectError
from aes_desk.support.folders import lock_file


@contextmanager
def locked(project: Path) -> Iterator[None]:
    """The system drops this lock when the process dies, so a crash leaves none behind."""
    lock = FileLock(lock_file(project), blocking=False, thread_local=False)
    try:
        lock.acquire()
    except Timeout:
        raise ProjectError(f"“{project.name}” is already open in another window. Use that one, or close it.") from None
    except OSError as error:
        folder = lock_file(project).parent
        raise ProjectError(
            f"AES Desk cannot write to its folder “{folder}”. Check its free space and rights."
        ) from error
    try:
        yield
    finally:
        lock.release()
