"""Σ over n-grams of min(count in one text, count in another), for every pair of texts.

A rare n-gram is added pair by pair. For a common one, min(a, b) is the number of k with a ≥ k and b ≥ k, so its part
is a product of 0/1 matrices with one row for "has at least k of this n-gram".
"""

import numpy as np
from scipy import sparse

from aes_desk.support.messages import Progress, reported

STAGE = "Comparing essays"
# A row of the dense product costs about as much as this share of the pairs, and this many more for each text.
# They change the time and never the result.
_PAIRS_SHARE, _PAIRS_A_TEXT = 1 / 300, 3
_DENSE_BLOCK_CELLS = 2**23
_PAIRS_AT_ONCE = 2**15


class Intersections:
    """Takes n-grams' counts, a column for each text, and adds up their parts of the kernel."""

    def __init__(self, text_count: int, split: int | None) -> None:
        self._split, self._rows, self._columns = split, slice(split), slice(split, None)
        self.kernel = np.zeros((text_count,) * 2 if split is None else (split, text_count - split), dtype=np.int64)
        self.many = _PAIRS_SHARE * self.kernel.size + _PAIRS_A_TEXT * text_count
        """The pairs from which a row of the dense product is the cheaper way."""
        self.block = max(1, _DENSE_BLOCK_CELLS // max(text_count, 16))
        self._rare: list[sparse.csr_array] = []
        self._dense: list[np.ndarray] = []
        self._dense_rows = 0

    def add_rare(self, counts: sparse.csr_array, weights: np.ndarray) -> None:
        counts.sum_duplicates()
        counts.data *= np.repeat(weights, np.diff(counts.indptr))
        self._rare.append(counts)

    def add_common(self, counts: np.ndarray, weights: np.ndarray) -> None:
        """Peels off a 0/1 row at a time, until what is left of an n-gram is rare."""
        left, left_weights = [], []
        while counts.size:
            has = counts > 0
            in_rows = has[:, self._rows].sum(axis=1, dtype=np.int32).astype(np.int64)
            in_columns = in_rows if self._split is None else has[:, self._columns].sum(axis=1, dtype=np.int32)
            is_common = in_rows * in_columns >= self.many
            if not is_common.all():
                left.append(counts[~is_common])
                left_weights.append(weights[~is_common])
                counts, weights, has = counts[is_common], weights[is_common], has[is_common]
            self._dense.append(np.repeat(has, weights, axis=0))
            self._dense_rows += len(self._dense[-1])
            if self._dense_rows >= self.block:
                self._multiply()
            counts -= has
        counts = np.concatenate(left)
        cells = np.flatnonzero(counts > 0)
        bounds = np.searchsorted(cells, np.arange(0, counts.size + 1, counts.shape[1]))
        entries = counts.take(cells), (cells % counts.shape[1]).astype(np.int32), bounds.astype(np.int32)
        self.add_rare(sparse.csr_array(entries, shape=counts.shape), np.concatenate(left_weights))

    def finished(self, progress: Progress) -> np.ndarray:
        self._multiply()
        counts = sparse.vstack(self._rare, format="csr")
        self._rare.clear()
        pairs = _pair_by_pair(counts, self._split, self.kernel.shape, progress)
        return self.kernel + (pairs + pairs.T if self._split is None else pairs)

    def _multiply(self) -> None:
        if self._dense:
            # float32 is exact here: no sum exceeds the number of rows, which is under 2**24.
            dense = np.concatenate(self._dense, dtype=np.float32)
            self._dense, self._dense_rows = [], 0
            self.kernel += (dense[:, self._rows].T @ dense[:, self._columns]).astype(np.int32)


def _pair_by_pair(
    counts: sparse.csr_array, split: int | None, shape: tuple[int, ...], progress: Progress
) -> np.ndarray:
    """With no split, the upper triangle. N-grams in the same number of texts are taken together, a column each."""
    sizes = np.diff(counts.indptr)
    in_rows = sizes if split is None else np.diff(np.append(0, np.cumsum(counts.indices < split))[counts.indptr])
    kinds = sizes.astype(np.int64) * (in_rows.max(initial=0) + 1) + in_rows
    alike = np.argsort(kinds.astype(np.min_scalar_type(kinds.max(initial=0))), kind="stable")
    groups = np.split(alike, np.flatnonzero(np.diff(kinds.take(alike))) + 1) if alike.size else []
    pairs = np.zeros(shape, dtype=np.int32)
    for group in reported(groups, STAGE, progress):
        size, rows = sizes[group[0]], in_rows[group[0]]
        first, second = np.triu_indices(size, 1) if split is None else np.mgrid[:rows, rows:size].reshape(2, -1)
        step = _PAIRS_AT_ONCE // max(first.size, 1) + 1
        for start in range(0, group.size if first.size else 0, step):
            entries = np.arange(size)[:, None] + counts.indptr.take(group[start : start + step])
            texts, held = counts.indices.take(entries).astype(np.intp), counts.data.take(entries)
            cells = (texts * shape[1] - (split or 0)).take(first, axis=0)
            cells += texts.take(second, axis=0)
            least = np.minimum(held.take(first, axis=0), held.take(second, axis=0))
            np.add.at(pairs.ravel(), cells.ravel(), least.ravel())
    return pairs
