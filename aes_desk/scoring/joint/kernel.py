"""The covariance between essays: a linear kernel on the columns, plus a likeness of wording and of embeddings."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import linalg


@dataclass(frozen=True, eq=False)
class Kernel:
    """Rows are the sources' essays, then the class's. The leading rows are anchors, which all are compared with.

    Every essay is an anchor unless the class is very large; then time and memory grow only linearly.
    """

    features: np.ndarray  # (essays, columns)
    weight_covariance: np.ndarray  # (columns, columns)
    likeness: np.ndarray  # (essays, anchors)
    class_start: int

    @property
    def in_class(self) -> slice:
        return slice(self.class_start, None)

    def between(self, rows: np.ndarray | slice, columns: np.ndarray) -> np.ndarray:
        linear = self.features[rows] @ (self.weight_covariance @ self.features[columns].T)
        return linear + self.likeness_between(rows, columns)

    def broad_between(self, rows: np.ndarray | slice, columns: np.ndarray) -> np.ndarray:
        """For a teacher whose weights may be anything."""
        return self.features[rows] @ self.features[columns].T / self.features.shape[1]

    def column_weights(self, rows: np.ndarray, dual: np.ndarray, broad_dual: np.ndarray) -> np.ndarray:
        """The linear part of what the dual weights on `rows` predict."""
        features = self.features[rows]
        return dual @ features @ self.weight_covariance + broad_dual @ features / features.shape[1]

    def likeness_between(self, rows: np.ndarray | slice, columns: np.ndarray) -> np.ndarray:
        anchors = self.likeness.shape[1]
        block = self.likeness[rows][:, np.minimum(columns, anchors - 1)]
        if (beyond := columns >= anchors).any():
            # Nyström: an essay that is no anchor stands as its best mixture of the class's anchors.
            mixture = linalg.cho_solve(self._class_factor, self.likeness[columns[beyond], self.in_class].T)
            block[:, beyond] = self.likeness[rows, self.in_class] @ mixture.astype(np.float32)
        return block

    def mean_variance(self, rows: np.ndarray) -> float:
        features, anchors = self.features[rows], rows[rows < self.likeness.shape[1]]
        linear = ((features @ self.weight_covariance) * features).sum(axis=1).mean()
        return float(linear + self.likeness[anchors, anchors].sum(dtype=float) / max(anchors.size, 1))

    @cached_property
    def _class_factor(self) -> tuple[np.ndarray, bool]:
        among_anchors = self.likeness[self.class_start : self.likeness.shape[1], self.in_class].astype(float)
        return linalg.cho_factor(among_anchors + 1e-4 * np.eye(len(among_anchors)))


def centre_within_prompts(table: np.ndarray, prompts: Sequence[slice], ordinary: np.ndarray) -> np.ndarray:
    """In place, give each prompt's ordinary anchors mean zero and variance one in the kernel's feature space."""
    references = [np.arange(table.shape[1])[prompt][ordinary[: table.shape[1]][prompt]] for prompt in prompts]
    for prompt, reference in zip(prompts, references, strict=True):
        table[prompt] -= table[reference].mean(axis=0, dtype=float).astype(table.dtype)
        table[:, prompt] -= table[:, reference].mean(axis=1, keepdims=True, dtype=float).astype(table.dtype)
    for prompt, reference in zip(prompts, references, strict=True):
        variance = table[reference, reference].mean()
        factor = variance**-0.5 if variance > 1e-4 else 0  # Identical essays differ by rounding error alone.
        table[prompt] *= factor
        table[:, prompt] *= factor
    return table
