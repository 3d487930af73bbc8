"""Work on several cores. ONNX Runtime lets go of the interpreter's lock, so threads are enough."""

import os
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import cache, partial
from typing import TypeVar

_T = TypeVar("_T")
_R = TypeVar("_R")

_MOST_THREADS = 8


def thread_limit() -> int:
    """From OMP_NUM_THREADS, or 0 for none."""
    asked = os.environ.get("OMP_NUM_THREADS", "")
    return int(asked) if asked.isdecimal() else 0


@contextmanager
def ahead(work: Callable[[_T], _R], items: Sequence[_T], most: int = _MOST_THREADS) -> Iterator[list[Callable[[], _R]]]:
    """For each item, a call that gives its result. Other threads begin at once, and drop what is left at the end."""
    cores = thread_limit() or os.cpu_count() or 1
    if cores == 1 or len(items) < 2:
        yield [partial(work, item) for item in items]
        return
    pool = ThreadPoolExecutor(min(cores, most), thread_name_prefix="aes-desk-model")
    try:
        yield [pool.submit(work, item).result for item in items]
    finally:
        pool.shutdown(cancel_futures=True)


def in_parallel(work: Callable[[_T], _R], items: Sequence[_T]) -> list[_R]:
    with ahead(work, items) as results:
        return [result() for result in results]


def once(load: Callable[..., _R]) -> Callable[..., _R]:
    """As `functools.cache`, but a second thread waits for the first one's result."""
    cached, lock = cache(load), threading.Lock()

    def call(*arguments: object) -> _R:
        with lock:
            return cached(*arguments)

    return call
