"""Means over one protocol's results."""

from collections.abc import Iterable, Sequence
from statistics import fmean

from aes_desk.experiments.choices import BENCH_METHODS
from aes_desk.experiments.protocols import Case
from aes_desk.experiments.published import PUBLISHED_QWK
from aes_desk.experiments.store import ResultStore
from aes_desk.experiments.trials import Trial


class Figures:
    """A mean over several cases weighs them equally, and is None unless every one of them has its figure."""

    def __init__(self, cases: Sequence[Case], store: ResultStore) -> None:
        self.cases = cases
        self._results = {
            (case, method): result for case in cases for method in BENCH_METHODS if (result := store.read(case, method))
        }
        measured = {method for (_, method), result in self._results.items() if result.trials}
        self.methods = [method for method in BENCH_METHODS if method in measured]
        self.sizes = sorted({split.size for case in cases for split in case.draws[0].splits if split.size is not None})
        self.cpu_seconds = sum(result.cpu_seconds for result in self._results.values())

    def qwk(self, cases: Sequence[Case], method: str, size: int | None) -> float | None:
        return _mean(_mean(trial.qwk for trial in self._trials(case, method, size)) for case in cases)

    def unrounded_qwk(self, cases: Sequence[Case], method: str, size: int | None) -> float | None:
        return _mean(_mean(trial.unrounded_qwk for trial in self._trials(case, method, size)) for case in cases)

    def rho(self, case: Case, method: str, size: int) -> float | None:
        return _mean(trial.rho for trial in self._trials(case, method, size))

    def published(self, cases: Sequence[Case], method: str, size: int | None) -> float | None:
        return _mean(PUBLISHED_QWK.get((case.protocol, case.name, method, size)) for case in cases)

    def with_mean(self) -> dict[str, Sequence[Case]]:
        """All the cases together, if there are several, and then each alone."""
        together = {f"Mean of {len(self.cases)} pairs": self.cases} if len(self.cases) > 1 else {}
        return together | {case.name: [case] for case in self.cases}

    def _trials(self, case: Case, method: str, size: int | None) -> list[Trial]:
        result = self._results.get((case, method))
        return [trial for trial in result.trials if trial.size == size] if result else []


def _mean(figures: Iterable[float | None]) -> float | None:
    listed = list(figures)
    known = [figure for figure in listed if figure is not None]
    return fmean(known) if known and len(known) == len(listed) else None
