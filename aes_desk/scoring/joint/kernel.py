"""The covariance between essays: a linear kernel on the features, plus a likeness of wording and of style."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import linalg


@dataclass(frozen=True)
class Kernel:
    """Rows are the source's essays, then the class's. The leading rows are anchors, which all are compared with.

    Every essay is an anchor unless the class is very large; then time and memory grow only linearly.
    """

    features: np.ndarray  # (essays, features)
    weight_covariance: np.ndarray  # (features, features)
    likeness: np.ndarray  # (essays, anchors)
    source_count: int

    @property
    def in_class(self) -> slice:
        return slice(self.source_count, None)

    def between(self, rows: np.ndarray | slice, columns: np.ndarray) -> np.ndarray:
        linear = self.features[rows] @ (self.weight_covariance @ self.features[columns].T)
        return linear + self.likeness_between(rows, columns)

    def likeness_between(self, rows: np.ndarray | slice, columns: np.ndarray) -> np.ndarray:
        anchors = self.likeness.shape[1]
        block = self.likeness[rows][:, np.minimum(columns, anchors - 1)]
        if (beyond := columns >= anchors).any():
            # Nyström: an essay that is no anchor stands as its best mixture of the class's anchors.
            mixture = linalg.cho_solve(self._class_factor, self.likeness[columns[beyond], self.in_class].T)
            block[:, beyond] = self.likeness[rows, self.in_class] @ mixture.astype(np.float32)
        return block

    @cached_property
    def class_variance(self) -> float:
        features = self.features[self.in_class]
        linear = ((features @ self.weight_covariance) * features).sum(axis=1).mean()
        return float(linear + self.likeness.diagonal()[self.in_class].mean())

    @cached_property
    def _class_factor(self) -> tuple[np.ndarray, bool]:
        among_anchors = self.likeness[self.source_count : self.likeness.shape[1], self.in_class].astype(float)
        return linalg.cho_factor(among_anchors + 1e-4 * np.eye(len(among_anchors)))


def radial_similarities(features: np.ndarray, anchors: int) -> np.ndarray:
    """exp(−½ mean squared difference) between every essay and the anchors."""
    scaled = (features / np.sqrt(features.shape[1])).astype(np.float32)
    half_norms = (scaled**2).sum(axis=1) / 2
    table = scaled @ scaled[:anchors].T
    table -= half_norms[:, None]
    table -= half_norms[:anchors]
    return np.exp(table, out=table)


def centre_within_prompts(table: np.ndarray, source_count: int) -> np.ndarray:
    """In place, give each prompt's anchors a mean of zero and a variance of one in the kernel's feature space."""
    anchors = table.shape[1]
    prompts = [slice(source_count, None)] + ([slice(source_count)] if source_count else [])
    for prompt in prompts:
        table[prompt] -= table[:anchors][prompt].mean(axis=0, dtype=float).astype(table.dtype)
        table[:, prompt] -= table[:, prompt].mean(axis=1, keepdims=True)
    for prompt in prompts:
        variance = table.diagonal()[prompt].mean()
        factor = variance**-0.5 if variance > 1e-4 else 0  # Identical essays differ by rounding error alone.
        table[prompt] *= factor
        table[:, prompt] *= factor
    return table
