"""A second process for heavy work, which on a thread would share the interpreter with the window and stall it."""

import multiprocessing
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from multiprocessing.process import BaseProcess
from types import ModuleType
from typing import TYPE_CHECKING, Generic, TypeVar

from aes_desk.jobs.serving import FailedElsewhere, Failure, Outcome, Report, serve
from aes_desk.support.messages import Cancelled, Progress

if TYPE_CHECKING:
    from aes_desk.jobs.serving import Channel

_Host = TypeVar("_Host")
_T = TypeVar("_T")

_CRASH = Failure(
    "The work stopped before it was done, perhaps for lack of memory. Your grades are safe. "
    "Close other programs and try again."
)
_starting = threading.Lock()


class _Died(FailedElsewhere):
    """The process ended in the middle of a call."""


class SecondProcess(Generic[_Host]):
    """It starts when first needed, and again after a crash. Threads that share it take turns."""

    def __init__(self, make_host: Callable[[], _Host], background: bool = False) -> None:
        """The host lives in the process, and holds what must outlast a call. A background process yields to others."""
        self._arguments = (make_host, background)
        self._running: tuple[BaseProcess, Channel] | None = None
        self._turn = threading.RLock()
        self._closed = False
        self.starts = 0
        """Each start makes a new host, which knows nothing of earlier calls."""

    def run(self, work: Callable[[_Host, Progress], _T], progress: Progress) -> _T:
        """A turn of one call."""
        return self.take_turn(lambda: self.call(work, progress))

    def take_turn(self, calls: Callable[[], _T]) -> _T:
        """Make `calls` with the process running and no other thread's between them; once more if it dies."""
        with self._turn:
            with suppress(_Died):
                self._start()
                return calls()
            self._start()
            return calls()

    def call(self, work: Callable[[_Host, Progress], _T], progress: Progress) -> _T:
        """Only within a turn. `work` and its result must be picklable."""
        assert self._running
        try:
            outcome = _exchange(self._running[1], work, progress)
        except (EOFError, OSError) as error:
            self.stop()
            raise (Cancelled() if self._closed else _Died(_CRASH)) from error
        if outcome.failure:
            raise FailedElsewhere(outcome.failure)
        return outcome.value

    def stop(self) -> None:
        """Give back the process's memory."""
        with self._turn:
            if self._running:
                (process, channel), self._running = self._running, None
                process.kill()
                process.join()
                channel.close()

    def close(self) -> None:
        """End the process at once and for good. A call in progress raises `Cancelled`."""
        self._closed = True
        if running := self._running:
            running[0].kill()

    def _start(self) -> None:
        if not (self._closed or (self._running and self._running[0].is_alive())):
            self.stop()
            self._running = launch(*self._arguments)
            self.starts += 1
        # Asked again, as `close` may have come during the launch.
        if self._closed:
            raise Cancelled


def launch(make_host: Callable[[], object], background: bool) -> tuple[BaseProcess, "Channel"]:
    # A fork would copy the window's threads and locks in mid-use.
    context = multiprocessing.get_context("spawn")
    ours, theirs = context.Pipe()
    process = context.Process(target=serve, args=(theirs, make_host, background), daemon=True)
    with theirs, _main_module_hidden():
        process.start()
    return process, ours


def _exchange(channel: "Channel", work: object, progress: Progress) -> Outcome:
    channel.send(work)
    while isinstance(message := channel.recv(), Report):
        try:
            progress(*message)
        except Cancelled:
            channel.send(None)
            while isinstance(channel.recv(), Report):
                pass
            raise
    return message


@contextmanager
def _main_module_hidden() -> Iterator[None]:
    """A spawned process would run the program's main script again, and one that calls `main()` would open a window."""
    with _starting:
        main, sys.modules["__main__"] = sys.modules["__main__"], ModuleType("__main__")
        try:
            yield
        finally:
            sys.modules["__main__"] = main
