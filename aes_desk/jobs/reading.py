"""The encoder's first reading of the essays, in a process of its own, so that the live figures never wait for it."""

from collections.abc import Callable
from functools import partial

from aes_desk.assignment.scoring.analysis import ScoringInput
from aes_desk.jobs.process import SecondProcess
from aes_desk.jobs.scoring_service import read_and_analyse
from aes_desk.jobs.serving import Failure, Report
from aes_desk.jobs.worker import Post, Reply, Worker
from aes_desk.models.cache import Cache
from aes_desk.support.messages import Progress


class BackgroundReading(Worker):
    """It does the whole analysis and keeps none of it: the cache that it leaves makes the same analysis quick."""

    def __init__(self, cache: Cache, post: Post, moved: Callable[[], object]) -> None:
        """`moved` is called at each report and at the end, and `changed` whenever there is news to show."""
        super().__init__(post, SecondProcess(object, background=True))
        self._cache, self._moved = cache, moved
        self._texts: ScoringInput | None = None
        self.report: Report | None = None
        """None when no reading is under way."""
        self.failure: Failure | None = None
        self.changed: Callable[[], object] = lambda: None

    def follow(self, texts: ScoringInput, needed: bool) -> None:
        """Give up on any other texts, and begin on these if that is `needed` and has not been done."""
        if self._texts not in (None, texts):
            self.forget()
        if needed and not self._texts:
            self._texts, self.report = texts, Report("Starting the encoder", 0, 0)
            self.submit("read", partial(_fill_cache, texts, self._cache), Reply(self._end, self._end, self._report_on))
            self.rest()
            self.changed()

    def has_read(self, texts: ScoringInput) -> bool:
        return self._texts == texts and not (self.report or self.failure)

    def forget(self) -> None:
        """So that a reading that failed is tried again."""
        self.cancel("read")
        self._texts = self.report = self.failure = None
        self.changed()

    def _report_on(self, stage: str, done: int, total: int) -> None:
        self.report = Report(stage, done, total)
        self._moved()
        self.changed()

    def _end(self, failure: Failure | None) -> None:
        self.report, self.failure = None, failure
        self._moved()
        self.changed()


def _fill_cache(texts: ScoringInput, cache: Cache, progress: Progress) -> None:
    read_and_analyse(texts, cache, progress)
