"""Σ over n-grams of min(count in one text, count in another), for every pair of texts.

min(a, b) is the number of k with a ≥ k and b ≥ k. So a common n-gram's part is a product of 0/1 matrices, with a row
for "has at least k of it". Rare n-grams are added by pairs of suffixes, for all their lengths at once, and
the few hundred most frequent by the definition.
"""

from collections.abc import Iterator

import numpy as np
from scipy import sparse

from aes_desk.scoring.hisk.suffixes import LONGEST_NGRAM, Suffixes
from aes_desk.support.messages import Progress, reported

STAGE = "Comparing essays"
# These change the time and never the result. An n-gram is rare up to so many occurrences, and so many more a text.
_RARE, _RARE_A_TEXT = 28, 0.06
_FREQUENT_A_TEXT = 2
_SPARSE_SHARE = 1 / 20
_AT_ONCE = 2**12


class Intersections:
    """texts[:split] against texts[split:], or with no split all against all, with a diagonal that means nothing."""

    def __init__(self, suffixes: Suffixes, text_count: int, split: int | None) -> None:
        self._suffixes, self._count, self._split = suffixes, text_count, split
        self._rows, self._columns = slice(split), slice(split, None)

    def total(self, progress: Progress) -> np.ndarray:
        common_lengths = self._suffixes.common_lengths(int(_RARE + _RARE_A_TEXT * self._count))
        pairs = self._rare(common_lengths, lambda *_: progress(STAGE, 0, 1))
        kernel = np.zeros(pairs[self._rows, self._columns].shape, dtype=np.int64)
        ngrams = self._wanted(self._suffixes.owners, self._suffixes.ngrams(common_lengths))
        is_frequent = ngrams[:, 1] - ngrams[:, 0] > _FREQUENT_A_TEXT * self._count
        self._add_common(kernel, ngrams[~is_frequent], progress)
        self._add_frequent(pairs, ngrams[is_frequent], lambda *_: progress(STAGE, 1, 1))
        return kernel + pairs[self._rows, self._columns] + pairs.T[self._rows, self._columns]

    def _wanted(self, owners: np.ndarray, spans: np.ndarray) -> np.ndarray:
        """Those runs of suffixes, in rows that begin (start, end), that hold a pair that is asked for."""
        sides = owners if self._split is None else owners < self._split
        changes = np.cumsum(np.append(False, sides[1:] != sides[:-1]), dtype=np.int32)
        return spans.compress(changes.take(spans[:, 0]) < changes.take(spans[:, 1] - 1), axis=0)

    def _rare(self, floors: np.ndarray, progress: Progress) -> np.ndarray:
        """Each pair once, on either side of the diagonal. A suffix counts for lengths over its floor, to its ceiling.

        Round k matches the texts' k-th occurrences, and leaves each suffix the lengths at which it is a later one.
        """
        pairs = np.zeros((self._count, self._count), dtype=np.int32)
        owners, shared = self._suffixes.owners, self._suffixes.shared[:-1]
        shared, ceilings = shared * (shared > floors), np.full_like(floors, LONGEST_NGRAM)
        while (runs := self._wanted(owners, _runs(shared))).size:
            sizes = runs[:, 1] - runs[:, 0]
            longest_first = np.argsort(~sizes.astype(np.min_scalar_type(sizes.max())), kind="stable")
            repeats = np.zeros_like(floors)
            for first in reported(range(0, len(runs), _AT_ONCE), STAGE, progress):
                some = longest_first[first : first + _AT_ONCE]
                steps = np.arange(sizes[some[0]])[:, None]
                places, inside = runs[some, 0] + steps, steps < sizes.take(some)
                tables = (values.take(places, mode="clip") for values in (owners, shared, floors, ceilings))
                repeats[places[inside]] = _add_first_occurrences(pairs, inside.sum(axis=1), *tables)[inside]
            later = np.flatnonzero(repeats > floors)
            shared = np.minimum.reduceat(np.append(shared, np.int8(0)), np.append(0, later + 1))[:-1]
            owners, floors, ceilings = owners.take(later), floors.take(later), repeats.take(later)
        return pairs

    def _add_common(self, kernel: np.ndarray, ngrams: np.ndarray, progress: Progress) -> None:
        few = []
        for first in reported(range(0, len(ngrams), _AT_ONCE), STAGE, progress):
            some = ngrams[first : first + _AT_ONCE]
            for has, weights in _levels(self._counts(some[:, :2]), some[:, 2]):
                holders = np.einsum("ij->i", np.bitwise_count(has.view(np.uint64)), dtype=np.int32)
                is_dense = holders > _SPARSE_SHARE * self._count * np.sqrt(weights)
                rows = np.flatnonzero(~is_dense & (holders > 1))
                cells = np.flatnonzero(has.take(rows, axis=0))
                cells -= cells // has.shape[1] * has.shape[1]  # Quicker than %.
                few.append((cells, holders.take(rows), weights.take(rows)))
                # float32 is exact here: no sum exceeds the number of rows, which is under 2**24.
                dense = has.repeat(weights * is_dense, axis=0).astype(np.float32)[:, : self._count]
                kernel += (dense[:, self._rows].T @ dense[:, self._columns]).astype(np.int32)
        if few:
            self._add_sparse(kernel, *(np.concatenate(parts, dtype=np.int32) for parts in zip(*few, strict=True)))

    def _add_sparse(self, kernel: np.ndarray, texts: np.ndarray, holders: np.ndarray, weights: np.ndarray) -> None:
        """0/1 rows that few texts hold, given as those texts, row after row, and how many each row has."""
        bounds, shape = np.append(0, holders.cumsum()).astype(np.int32), (holders.size, self._count)
        ones = sparse.csr_array((np.ones_like(texts), texts, bounds), shape=shape)
        weighted = sparse.csr_array((weights.repeat(holders), texts, bounds), shape=shape)
        kernel += (ones.T.tocsr()[self._rows] @ weighted).toarray()[:, self._columns]

    def _add_frequent(self, pairs: np.ndarray, ngrams: np.ndarray, progress: Progress) -> None:
        for first in reported(range(0, len(ngrams), _AT_ONCE), STAGE, progress):
            some = ngrams[first : first + _AT_ONCE]
            counts = (self._counts(some[:, :2]) * some[:, 2:]).T[: self._count].astype(np.int32, order="C")
            for text in range(self._count)[self._rows]:
                later = slice(max(text + 1, self._split or 0), None)
                pairs[text, later] += np.einsum("ij->i", np.minimum(counts[text], counts[later]))

    def _counts(self, spans: np.ndarray) -> np.ndarray:
        """A row for each n-gram and a column for each text, with empty ones up to a multiple of 8."""
        bounds, places = np.unique(spans, return_inverse=True)
        dtype = np.min_scalar_type(self._suffixes.longest_text)
        between = np.zeros((bounds.size, -(-self._count // 8) * 8), dtype=dtype)
        cells = np.repeat(np.arange(1, bounds.size) * between.shape[1], np.diff(bounds))
        cells += self._suffixes.owners[bounds[0] : bounds[-1]]
        np.add.at(between.ravel(), cells, dtype.type(1))
        # No running total exceeds its text's length, so several columns can be added as one 64-bit number.
        totals = between.view(np.uint64).cumsum(axis=0)
        return (totals.take(places[:, 1], axis=0) - totals.take(places[:, 0], axis=0)).view(dtype)


def _runs(shared: np.ndarray) -> np.ndarray:
    """Rows of (start, end), for the runs of suffixes that each share something with the one before."""
    inside = np.append(shared > 0, False)
    edges = np.flatnonzero(inside[1:] != inside[:-1])
    edges[1::2] += 1
    return edges.reshape(-1, 2)


def _add_first_occurrences(pairs: np.ndarray, widths: np.ndarray, *tables: np.ndarray) -> np.ndarray:
    """The tables have a column for each run of suffixes, and `widths` says how many runs reach each row.

    Returns, for each suffix, the length up to which an earlier suffix of its own text has its n-grams.
    """
    texts, shared, floors, ceilings = tables
    repeats, alike = np.zeros_like(floors), ceilings.copy()
    offsets = texts.astype(np.min_scalar_type(pairs.size)) * len(pairs)
    for row, width in enumerate(widths[1:].tolist(), start=1):
        own, earlier = (row, slice(width)), (slice(row), slice(width))
        np.minimum(alike[earlier], shared[own], out=alike[earlier])
        highest = np.minimum(alike[earlier], ceilings[own])
        (highest * (texts[earlier] == texts[own]).view(np.int8)).max(axis=0, out=repeats[own])
        np.maximum(floors[own], repeats[own], out=floors[own])
        highest -= np.minimum(np.maximum(floors[earlier], floors[own]), highest)
        cells = (texts[earlier] + offsets[own]).astype(np.intp)
        np.add.at(pairs.ravel(), cells.ravel(), highest.astype(np.int32).ravel())
    return repeats


def _levels(counts: np.ndarray, weights: np.ndarray) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """The rows "has at least k of this n-gram", some at a time, and their weights."""
    depths = counts.max(axis=1).astype(np.intp)
    ngrams = np.repeat(np.arange(depths.size), depths)
    below = (np.arange(ngrams.size) - (depths.cumsum() - depths).take(ngrams)).astype(counts.dtype)
    for first in range(0, ngrams.size, _AT_ONCE):
        some = slice(first, first + _AT_ONCE)
        yield counts.take(ngrams[some], axis=0) > below[some, None], weights.take(ngrams[some])
