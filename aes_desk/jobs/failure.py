"""What the window is told when work fails."""

from dataclasses import dataclass
from pathlib import Path

from aes_desk.support.crash_log import write_crash_log
from aes_desk.support.errors import DeskError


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
