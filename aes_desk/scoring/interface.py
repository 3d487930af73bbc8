"""The one interface behind which every scoring method sits."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Protocol

from aes_desk.models.cache import NO_CACHE, Cache
from aes_desk.models.loading import NO_MODELS, Models
from aes_desk.scoring.criteria import Trait, trait_of
from aes_desk.support.messages import Progress, silent
from aes_desk.values.results import Estimate, ScoreParts, UsualCorrelation
from aes_desk.values.rubric import Criterion
from aes_desk.values.scales import Scale

if TYPE_CHECKING:
    import numpy as np

    from aes_desk.scoring.heads import Heads


@dataclass(frozen=True)
class Options:
    vectors: Path | None = None
    """A word2vec or GloVe file for the BOSWE methods; without one they train on the essays."""
    cache: Cache = NO_CACHE
    models: Models = NO_MODELS
    heads: "Heads | None" = None
    """In place of the shipped heads, for an experiment on a prompt that those have seen."""


@dataclass(frozen=True)
class SourceGrades:
    """The teacher's grades of one earlier prompt, by essay index. With none, the source has no say."""

    scale: Scale
    grades: Mapping[int, float]


@dataclass(frozen=True)
class GradeSet:
    """The grades on one criterion, by essay index, in the order in which they were given."""

    scale: Scale
    grades: Mapping[int, float]
    sources: tuple[SourceGrades, ...] = ()
    """One for each source, in order, or none at all."""
    criterion: str = ""
    """Its name, which suggests what the teacher is looking for."""
    penalties: frozenset[int] = frozenset()
    """Essays whose grades say nothing of the writing, such as a zero for lateness."""
    described: Criterion | None = None
    """The criterion itself, where there is more to go by than its name."""
    others: tuple["GradeSet", ...] = ()
    """Those of the rubric's other criteria that are learned together with this one."""

    @property
    def trait(self) -> Trait:
        return trait_of(self.described or self.criterion)


class Fit(ABC):
    """A method fitted to one marking. Scores are in the units of the class's scale, before rounding."""

    predicted: "np.ndarray"
    """A score for every essay of the class."""
    outliers: "np.ndarray"
    """For each grade, in the marking's order, whether it lay so far out that the method did not learn from it."""

    @cached_property
    def rhos(self) -> Sequence[Estimate | None]:
        """One for each of the marking's sources, None where there is no ρ. A fixed ρ has an interval of no width."""
        return ()

    @cached_property
    def rho_is_known(self) -> bool:
        """False while the class's grades have added nothing to what was believed of ρ beforehand."""
        return True

    @cached_property
    def usual_correlation(self) -> UsualCorrelation | None:
        """The correlation with a teacher that the method is known to reach on classes like this one, if any is."""
        return None

    @cached_property
    def is_like_overall(self) -> bool:
        """Whether a criterion's scores are only the overall score under another name."""
        return False

    @abstractmethod
    def held_out(self, progress: Progress = silent) -> "np.ndarray":
        """A score for each graded essay, in the marking's order, from a fit that never saw its grade."""

    def score_parts(self) -> Sequence[ScoreParts]:
        """One for every essay of the class, or none if the method cannot tell quality from length."""
        return ()

    def contributions(self, essay: int) -> Mapping[str, float]:
        """Each group of features' share of `predicted[essay] - predicted.mean()`."""
        return {}


class Scorer(Protocol):
    """A method prepared for one class and its sources. Criteria share it, and so share the text analysis."""

    def fit(self, grade_set: GradeSet, progress: Progress = silent) -> Fit:
        """Raises `ScoringError` if the marking is too little for the method."""
