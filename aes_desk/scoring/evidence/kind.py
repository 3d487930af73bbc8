"""What a kind of evidence is given, and what it may give the default scorer."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import ClassVar, Self

import numpy as np

from aes_desk.analysis.class_analysis import ClassAnalysis
from aes_desk.scoring.heads import HEAD_NAMES, Heads, head_inputs, word_counts
from aes_desk.scoring.settings import Settings
from aes_desk.support.messages import Progress
from aes_desk.text.tokens import fingerprint

_SHORTEST, _LONGEST = 0.1, 4.0
"""Of the median length."""
_STUB_WORDS = 12
_CLIP = 4.0


@dataclass(frozen=True, eq=False)
class Sample:
    """A class or a source. Its essays are in the order of their fingerprints, which is blind to the order given."""

    analysis: ClassAnalysis
    place: np.ndarray
    """Each given essay's row. One that was left out has a place beyond the rows."""
    ordinary: np.ndarray
    """The essays that stand for the class. A giant or a stub is scored, but has no say in any other score."""
    heads: Heads
    head_inputs: np.ndarray
    """Standardised."""

    @classmethod
    def of(cls, analysis: ClassAnalysis, most: int, heads: Heads, progress: Progress) -> Self:
        order = np.argsort([fingerprint(text) for text in analysis.texts], kind="stable")
        analysis = analysis.only(order[:most])
        words = word_counts(inputs := head_inputs(analysis.essays, progress))
        middle = np.quantile(words, 0.5, method="higher")
        ordinary = (words >= max(_SHORTEST * middle, min(_STUB_WORDS, middle / 2))) & (words <= _LONGEST * middle)
        return cls(analysis, np.argsort(order), ordinary, heads, heads.standardised(inputs))

    def __len__(self) -> int:
        return len(self.ordinary)

    def standardised(self, columns: np.ndarray) -> np.ndarray:
        """Each column in standard deviations from the ordinary essays' mean, clipped; a constant one becomes zeros."""
        mean, spread = columns[self.ordinary].mean(axis=0), columns[self.ordinary].std(axis=0)
        return np.clip((columns - mean) / np.where(spread > 1e-9, spread, np.inf), -_CLIP, _CLIP)


class Evidence:
    """It gives columns, on which the model is linear, or a kernel, or both. A kind overrides only what it gives."""

    columns: ClassVar[Mapping[str, str]] = {}
    """Each column's name, with the group under which a teacher sees it."""
    has_own_weights = True
    """Whether the grades may weigh each column apart from the others."""

    def values(self, sample: Sample, progress: Progress) -> np.ndarray:
        """A row for each essay, with about unit variance in a class."""
        return np.zeros((len(sample), 0))

    def head_weights(self, heads: Heads) -> np.ndarray:
        """What each head gives each column, before any grade."""
        return np.zeros((len(self.columns), len(HEAD_NAMES)))

    def chance_of_leading(self, sample: Sample, settings: Settings) -> float:
        """The chance that the teacher's grades follow the mean of its columns, in part or wholly."""
        return 0.0

    def kernel(self, samples: Sequence[Sample], anchors: int, progress: Progress) -> np.ndarray | None:
        """The likeness of every essay, the sources' first and the class's last, to the first `anchors` of them."""
        return None

    def kernel_variance(self, settings: Settings, target: Sample) -> float:
        """Relative to a standardised score."""
        return 0.0
