"""Counts of unigrams and bigrams, and the choice of those that tell good essays from poor ones."""

from collections.abc import Sequence

import numpy as np
from scipy import sparse
from scipy.special import gammaln, logsumexp

CANDIDATES = 750
USEFUL = 201


class NgramCounts:
    """An essay in each row. Columns are in alphabetical order, unigrams first, so the essays' order settles no tie."""

    def __init__(self, essays: Sequence[Sequence[str]]) -> None:
        numbers = {token: number for number, token in enumerate(sorted(set().union(*essays)))}
        unigrams = np.fromiter((numbers[token] for essay in essays for token in essay), dtype=np.int64)
        rows = np.repeat(np.arange(len(essays)), [len(essay) for essay in essays])
        within = rows[:-1] == rows[1:]
        bigrams = ((unigrams[:-1] + 1) * len(numbers) + unigrams[1:])[within]
        ngrams, columns = np.unique(np.concatenate([unigrams, bigrams]), return_inverse=True)
        cells = (np.concatenate([rows, rows[1:][within]]), columns)
        self._counts = sparse.csr_array((np.ones(len(columns), np.int32), cells), shape=(len(essays), len(ngrams)))

    def useful(self, essays: np.ndarray, grades: np.ndarray) -> np.ndarray:
        """The columns, among the commonest in `essays`, whose presence goes most clearly with a good or poor grade."""
        counts = self._counts[essays]
        totals = counts.sum(axis=0)
        seen = np.flatnonzero(totals)
        if not seen.size:
            return seen
        commonest = seen[np.argsort(-totals[seen], kind="stable")[:CANDIDATES]]
        present = counts[:, commonest].toarray() > 0
        good = grades >= grades.mean() - 1e-9
        log_p = fisher_log_p(present[good].sum(axis=0), present.sum(axis=0), int(good.sum()), len(good))
        # Rounded so that equal p-values tie, and the commoner n-gram wins.
        return commonest[np.argsort(log_p.round(7), kind="stable")[:USEFUL]]

    def log_counts(self, columns: np.ndarray) -> sparse.csr_array:
        return self._counts[:, columns].astype(float).log1p()


def fisher_log_p(good_with: np.ndarray, all_with: np.ndarray, good: int, essays: int) -> np.ndarray:
    """The logarithm of Fisher's two-tailed p, for n-grams found in `all_with` of `essays` and `good_with` of `good`."""
    log_factorial = gammaln(np.arange(essays + 1) + 1)

    def log_ways(of: int, chosen: np.ndarray) -> np.ndarray:
        held = chosen.clip(0, of)
        return np.where(held == chosen, log_factorial[of] - log_factorial[held] - log_factorial[of - held], -np.inf)

    possible = np.arange(good + 1)
    tables = log_ways(good, possible) + log_ways(essays - good, all_with[:, None] - possible)  # (n-grams, good + 1)
    observed = np.take_along_axis(tables, good_with[:, None], axis=1)
    return logsumexp(np.where(tables <= observed + 1e-9, tables, -np.inf), axis=1) - log_ways(essays, all_with)
