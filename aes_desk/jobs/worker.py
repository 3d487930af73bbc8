"""The one way to run work in the background: a thread, and a process for heavy work. Of each kind the newest wins."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from itertools import count
from typing import Any, Generic, TypeVar

from aes_desk.jobs.process import SecondProcess
from aes_desk.jobs.serving import Failure, failure_of, throttled
from aes_desk.support.messages import Cancelled, Progress

T = TypeVar("T")
Post = Callable[[Callable[[], None]], None]
"""Called on the worker thread; it has its argument run on the main thread."""


@dataclass(frozen=True)
class Reply(Generic[T]):
    """Where a request's outcome goes. These run on the main thread, and only while the request is the newest."""

    done: Callable[[T], object]
    failed: Callable[[Failure], object]
    progress: Callable[[str, int, int], object] | None = None


class Superseded(Cancelled):
    """A newer request of the same kind is waiting."""


class Worker:
    """Call its methods from the main thread."""

    owns_process = True

    def __init__(self, post: Post, process: SecondProcess[Any] | None = None) -> None:
        """The process starts with the first work submitted, and stays, so that what it loads serves the next."""
        self._post, self.process = post, process or SecondProcess(object)
        self._executor = ThreadPoolExecutor(1, thread_name_prefix="aes-desk-worker")
        self._numbers = count()
        self._newest: dict[str, tuple[int, Reply[Any]]] = {}
        self._closed = False

    def run(self, kind: str, work: Callable[[Progress], T], reply: Reply[T]) -> None:
        """Queue `work`, which must read nothing that the main thread may change."""
        if not self._closed:
            number = next(self._numbers)
            self._newest[kind] = (number, reply)
            self._executor.submit(self._perform, kind, number, work)

    def submit(self, kind: str, work: Callable[[Progress], T], reply: Reply[T]) -> None:
        """As `run`, but in the process. `work` and its result must be picklable."""
        self.run(kind, partial(self.process.run, partial(_without_host, work)), reply)

    def rest(self) -> None:
        """Give back the process's memory, once what is queued has been done."""
        if not self._closed:
            self._executor.submit(self.process.stop)

    def cancel(self, kind: str) -> None:
        """The work stops when it next reports progress, and nothing more is heard of it."""
        self._newest.pop(kind, None)

    def busy(self, kind: str | None = None) -> bool:
        """Whether a reply is still to come."""
        return bool(self._newest) if kind is None else kind in self._newest

    def stop(self) -> None:
        """Cancel everything, for good and without waiting."""
        self._closed = True
        self._newest.clear()
        if self.owns_process:
            self.process.close()

    def close(self) -> None:
        """Stop, and wait for the thread to end. After `stop`, any thread may call this."""
        self.stop()
        self._executor.shutdown(cancel_futures=True)
        if self.owns_process:
            self.process.stop()

    def _perform(self, kind: str, number: int, work: Callable[[Progress], Any]) -> None:
        report = throttled(lambda *news: self._post(lambda: self._report(kind, number, *news)))

        def progress(stage: str, done: int, total: int) -> None:
            if self.busy(kind):
                report(stage, done, total)
            self._require_newest(kind, number)

        try:
            self._require_newest(kind, number)
            outcome = work(progress)
        except Cancelled:
            return
        except Exception as error:
            outcome = failure_of(error)
        if not self._closed:
            self._post(lambda: self._deliver(kind, number, outcome))

    def _require_newest(self, kind: str, number: int) -> None:
        newest = self._newest.get(kind)
        if newest is None:
            raise Cancelled
        if newest[0] != number:
            raise Superseded

    def _report(self, kind: str, number: int, stage: str, done: int, total: int) -> None:
        """Requests that wait in line hear of the work ahead of them, so that none looks stuck."""
        for other, (newest, reply) in list(self._newest.items()):
            if reply.progress and newest >= number and (other == kind or self.busy(kind)):
                reply.progress(stage, done, total)

    def _deliver(self, kind: str, number: int, outcome: Any) -> None:
        # Checked here, on the main thread, because a newer request may have come while this was on its way.
        if kind in self._newest and self._newest[kind][0] == number:
            _, reply = self._newest.pop(kind)
            (reply.failed if isinstance(outcome, Failure) else reply.done)(outcome)


def _without_host(work: Callable[[Progress], T], host: object, progress: Progress) -> T:
    return work(progress)
