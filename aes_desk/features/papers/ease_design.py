"""The design matrix of Phandi, Chai and Ng (2015), section 5.2: the part of the features that is learnt in training."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy import sparse

from aes_desk.features.papers.ease import MEASURES, EaseFeatures

WORDING = "Choice of words and phrases"
GROUPS = tuple(MEASURES.values())
"""The group of each of the first columns. Those after them are n-grams, and the last is the constant for the bias."""


@dataclass(frozen=True)
class Domain:
    """One prompt's training essays, with the n-grams that their grades single out in each bag."""

    essays: np.ndarray
    grades: np.ndarray
    useful: tuple[np.ndarray, ...]

    @classmethod
    def select(cls, features: EaseFeatures, essays: np.ndarray, grades: np.ndarray) -> "Domain":
        return cls(essays, grades, tuple(bag.useful(essays, grades) for bag in features.bags))


def design_matrix(features: EaseFeatures, domains: Sequence[Domain]) -> sparse.csr_array:
    """Every essay's measures, scaled to 0-1 over the training essays, and log counts of any domain's n-grams."""
    training = features.measures[np.concatenate([domain.essays for domain in domains])]
    spread = np.ptp(training, axis=0)
    # A measure that never varies in training gets no weight, so it is zero for every essay.
    measures = (features.measures - training.min(axis=0)) / np.where(spread > 0, spread, np.inf)
    bags = [
        bag.log_counts(np.unique(np.concatenate([domain.useful[index] for domain in domains])))
        for index, bag in enumerate(features.bags)
    ]
    bias = np.ones((len(measures), 1))
    return sparse.hstack([sparse.csr_array(measures), *bags, sparse.csr_array(bias)], format="csr")
