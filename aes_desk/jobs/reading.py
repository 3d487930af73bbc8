"""The encoder's first reading of the essays, in a process of its own, so that the live figures never wait for it."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from functools import partial
from pathlib import Path

from aes_desk.assignment.scoring.analysis import Texts
from aes_desk.jobs.failure import FailedElsewhere, Failure, failure_of
from aes_desk.jobs.process import SecondProcess
from aes_desk.jobs.serving import Report
from aes_desk.jobs.unread import read_and_analyse
from aes_desk.jobs.worker import Post
from aes_desk.support.progress import Cancelled, Progress

_SECONDS_BETWEEN_REPORTS = 0.05


class _Run:
    def __init__(self, texts: Texts) -> None:
        self.texts = texts
        self.report = Report("Starting the encoder", 0, 0)
        self.failure: Failure | None = None
        self.ended = False
        self.future: Future[None] = Future()


class BackgroundReading:
    """It does the whole analysis and keeps none of it: the cache that it leaves makes the same analysis quick.

    `follow`, `has_read` and `wait` are for the worker thread, the rest for the main thread, on which the callbacks run.
    """

    def __init__(self, cache: Path, post: Post, finished: Callable[[Texts], object]) -> None:
        self._cache, self._post, self._finished = cache, post, finished
        self._process = SecondProcess(object, background=True)
        self._executor = ThreadPoolExecutor(1, thread_name_prefix="aes-desk-reading")
        self._run: _Run | None = None
        self.changed: Callable[[], object] = lambda: None
        """Called when `report` or `failure` may have changed."""

    @property
    def report(self) -> Report | None:
        """None when no reading is under way."""
        run = self._run
        return run.report if run and not run.ended else None

    @property
    def failure(self) -> Failure | None:
        run = self._run
        return run.failure if run else None

    def follow(self, texts: Texts, needed: bool) -> None:
        """Give up on any other texts, and begin on these if that is `needed` and has not been done."""
        if self._run and self._run.texts != texts:
            self._run = None
            self._post(self._announce)
        if needed and not self._run:
            self._run = run = _Run(texts)
            run.future = self._executor.submit(self._read, run)

    def has_read(self, texts: Texts) -> bool:
        run = self._run
        return run is not None and run.ended and not run.failure and run.texts == texts

    def wait(self, progress: Progress) -> None:
        """A failure is raised once, so that asking again reads again."""
        while (run := self._run) and wait([run.future], _SECONDS_BETWEEN_REPORTS).not_done:
            progress(*run.report)
        if run and run.failure:
            self._run = None
            raise FailedElsewhere(run.failure)

    def forget(self) -> None:
        """So that a reading that failed is tried again."""
        self._run = None
        self.changed()

    def close(self) -> None:
        self._run, self.changed = None, lambda: None
        self._process.close()
        self._executor.shutdown(cancel_futures=True)

    def _read(self, run: _Run) -> None:
        def progress(stage: str, done: int, total: int) -> None:
            if self._run is not run:
                raise Cancelled
            run.report = Report(stage, done, total)
            self._post(self._announce)

        try:
            progress(*run.report)
            self._process.run(partial(_fill_cache, run.texts, self._cache), progress)
        except Cancelled:
            return
        except Exception as error:
            run.failure = failure_of(error)
        finally:
            self._process.stop()
        self._post(partial(self._end, run))

    def _end(self, run: _Run) -> None:
        run.ended = True
        if self._run is run and not run.failure:
            self._finished(run.texts)
        self.changed()

    def _announce(self) -> None:
        self.changed()


def _fill_cache(texts: Texts, cache: Path, host: object, progress: Progress) -> None:
    read_and_analyse(texts, cache, progress)
