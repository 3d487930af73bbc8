"""A worker whose work runs in a process of its own."""

from collections.abc import Callable
from functools import partial

from aes_desk.jobs.process import SecondProcess
from aes_desk.jobs.worker import Post, Reply, T, Worker
from aes_desk.support.progress import Progress


class ProcessWorker(Worker):
    """The process stays between requests, so what it has imported and loaded serves the next."""

    def __init__(self, post: Post) -> None:
        super().__init__(post)
        self._process = SecondProcess(object)

    def submit(self, kind: str, work: Callable[[Progress], T], reply: Reply[T]) -> None:
        """As `run`, but `work` and its result must be picklable: a module's function, or a `partial` of one."""
        self.run(kind, partial(self._call, work), reply)

    def rest(self) -> None:
        """Give back the process's memory, once what is queued has been done."""
        self._executor.submit(self._process.stop)

    def close(self) -> None:
        self._process.close()
        super().close()
        self._process.stop()

    def _call(self, work: Callable[[Progress], T], progress: Progress) -> T:
        return self._process.run(partial(_without_host, work), progress)


def _without_host(work: Callable[[Progress], T], host: object, progress: Progress) -> T:
    return work(progress)
