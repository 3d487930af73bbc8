"""What the parts share: the essays, the clock and the form of a result."""

import math
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from statistics import median

from aes_desk.experiments.corpora import ASAP, Corpus, EssaySet

RELEASE = "a01c2de"


@dataclass(frozen=True)
class Material:
    data: Path
    corpora: dict[str, Corpus]
    cache: Path

    def first(self, source: int, target: int) -> tuple[EssaySet, EssaySet]:
        """So many essays of ASAP's prompts 1 and 2, about 370 words each."""
        return self.corpora[ASAP]["set1"].subset(range(source)), self.corpora[ASAP]["set2"].subset(range(target))


@dataclass(frozen=True)
class Figure:
    what: str
    value: float
    detail: str
    least: float = -math.inf
    most: float = math.inf

    @property
    def is_met(self) -> bool:
        return self.least <= self.value <= self.most

    def __str__(self) -> str:
        target = f"≥ {self.least:g}" if math.isfinite(self.least) else f"≤ {self.most:g}"
        return f"| {self.what} | {self.value:.3g} | {target}{'' if self.is_met else ' missed'} | {self.detail} |"


def seconds(work: Callable[[], object], repeats: int = 1) -> float:
    """Processor time, which leaves out the turns of other programs."""
    times = []
    for _ in range(repeats):
        start = time.process_time()
        work()
        times.append(time.process_time() - start)
    return median(times)


def plain(essays: EssaySet) -> list[str]:
    return [" ".join(text.lower().split()) for text in essays.prompt.texts]
