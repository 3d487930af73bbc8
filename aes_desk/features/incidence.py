"""Which essays have which items, as a sparse 0/1 matrix."""

from collections.abc import Collection, Hashable, Iterable
from itertools import count

import numpy as np
from scipy import sparse


def incidence(item_sets: Iterable[Collection[Hashable]]) -> sparse.csr_array:
    """A row for each set and a column for each distinct item."""
    columns: dict[Hashable, int] = {}
    unused = count()
    rows = [
        np.fromiter(map(columns.setdefault, items, unused), dtype=np.int64, count=len(items)) for items in item_sets
    ]
    distinct, indices = np.unique(np.concatenate([np.zeros(0, dtype=np.int64), *rows]), return_inverse=True)
    starts = np.cumsum([0, *map(len, rows)])
    return sparse.csr_array((np.ones(indices.size), indices, starts), shape=(len(rows), distinct.size))
