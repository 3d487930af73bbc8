"""One prompt's place in the kernel, with the statistics of its ordinary essays."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from aes_desk.scoring.joint.design import Ways


@dataclass(frozen=True, eq=False)
class PromptRows:
    rows: slice
    place: np.ndarray
    ordinary: np.ndarray
    centre: np.ndarray
    """The columns' mean, on the heads' fixed scale."""
    covariance: np.ndarray
    kernel_variance: float
    ways: Ways

    def graded(self, grades: Mapping[int, float]) -> tuple[np.ndarray, np.ndarray]:
        """The kernel's rows for the graded essays, in the order given, and their grades."""
        rows = self.rows.start + self.place[list(grades)]
        sampled = rows < self.rows.stop
        return rows[sampled], np.array(list(grades.values()), dtype=float)[sampled]

    def spread_along(self, weights: np.ndarray) -> float:
        return float(np.sqrt(max(weights @ self.covariance @ weights, 1e-2)))
