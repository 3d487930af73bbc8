"""Work on several cores. ONNX Runtime lets go of the interpreter's lock, so threads are enough."""

import os
import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor, wait
from functools import cache, partial
from itertools import zip_longest
from typing import Generic, Self, TypeVar

_T = TypeVar("_T")
_R = TypeVar("_R")

_MOST_THREADS = 8


def _cores() -> int:
    asked = os.environ.get("OMP_NUM_THREADS", "")
    return min((asked.isdecimal() and int(asked)) or os.cpu_count() or 1, _MOST_THREADS)


class _Pool:
    """A thread for each core but one, for as long as anyone has work in it."""

    def __init__(self) -> None:
        self._lock, self._users = threading.Lock(), 0

    def submit(self, tasks: Iterable[Callable[[], _R]]) -> list[Future[_R]]:
        with self._lock:
            if not self._users:
                self._threads = ThreadPoolExecutor(_cores() - 1, thread_name_prefix="aes-desk-model")
            self._users += 1
        return list(map(self._threads.submit, tasks))

    def release(self, futures: Iterable[Future]) -> None:
        wait([future for future in futures if not future.cancel()])
        with self._lock:
            self._users -= 1
            if not self._users:
                self._threads.shutdown()


_POOL = _Pool()


class Ahead(Generic[_R]):
    """Work that the other cores begin at once, in its turn, and drop at the end of the `with`.

    Whoever asks for a result joins in, so there is a thread for each core and no more, however calls are nested.
    """

    def __init__(self, work: Callable[[_T], _R], items: Iterable[_T]) -> None:
        self._tasks = [once(partial(work, item)) for item in items]
        self._futures = _POOL.submit(self._tasks) if _cores() > 1 and len(self._tasks) > 1 else []

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._futures:
            _POOL.release(self._futures)

    def __iter__(self) -> Iterator[_R]:
        untaken = zip(self._futures, self._tasks, strict=False)
        for own, result in zip_longest(self._futures, self._tasks):
            while own and not own.done() and (spare := next((task for each, task in untaken if each.cancel()), None)):
                spare()
            yield result()

    @property
    def is_under_way(self) -> bool:
        return bool(self._futures) and not self._futures[-1].done()


def in_parallel(work: Callable[[_T], _R], items: Iterable[_T]) -> list[_R]:
    with Ahead(work, items) as results:
        return list(results)


def once(load: Callable[..., _R]) -> Callable[..., _R]:
    """As `functools.cache`, but a second thread waits for the first one's result."""
    cached, lock = cache(load), threading.Lock()

    def call(*arguments: object) -> _R:
        with lock:
            return cached(*arguments)

    return call
