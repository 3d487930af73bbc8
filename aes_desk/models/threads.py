"""Work on several cores. ONNX Runtime lets go of the interpreter's lock, so threads are enough."""

import os
import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from functools import cache, partial
from itertools import zip_longest
from typing import Generic, Self, TypeVar

_T = TypeVar("_T")
_R = TypeVar("_R")

_MOST_THREADS = 8


def _cores() -> int:
    asked = os.environ.get("OMP_NUM_THREADS", "")
    return min((asked.isdecimal() and int(asked)) or os.cpu_count() or 1, _MOST_THREADS)


class Ahead(Generic[_R]):
    """Work that the other cores begin at once, in its turn, and drop at the end of the `with`.

    Whoever asks for a result joins in, so there is a thread for each core and no more, however calls are nested.
    """

    def __init__(self, work: Callable[[_T], _R], items: Iterable[_T]) -> None:
        self._tasks = [once(partial(work, item)) for item in items]
        others = _cores() - 1
        self._futures = [_pool(others).submit(task) for task in self._tasks] if others and len(self._tasks) > 1 else []

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        wait([future for future in self._futures if not future.cancel()])

    def __iter__(self) -> Iterator[_R]:
        untaken = zip(self._futures, self._tasks, strict=False)
        for own, result in zip_longest(self._futures, self._tasks):
            while own and not own.done() and (spare := next((task for each, task in untaken if each.cancel()), None)):
                spare()
            yield result()

    @property
    def is_under_way(self) -> bool:
        return bool(self._futures) and not self._futures[-1].done()


@cache
def _pool(threads: int) -> ThreadPoolExecutor:
    return ThreadPoolExecutor(threads, thread_name_prefix="aes-desk-model")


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
