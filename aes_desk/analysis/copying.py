"""Essays that share long stretches word for word, found in time linear in the class."""

from collections import Counter, defaultdict
from collections.abc import Sequence

import numpy as np

from aes_desk.analysis.essay import EssayAnalysis
from aes_desk.support.messages import Progress, reported
from aes_desk.text.reuse import Run, runs
from aes_desk.text.tokens import words
from aes_desk.values.marks import SharedPassage

# A run that more essays than this have is a quotation from something that the class read.
_MOST_SHARERS = 6


def closest_copies(texts: Sequence[str], given: frozenset[Run], progress: Progress) -> dict[int, tuple[int, float]]:
    """For each essay that shares text: the classmate with the most of it, and the share of the essay that this is."""
    twins = defaultdict(list)
    for essay, text in enumerate(texts):
        twins[text.lower()].append(essay)
    distinct = sorted(twins)
    sizes, hashes = [], []
    for text in reported(distinct, "Looking for copies", progress):
        own = set(runs(words(text)))
        sizes.append(len(own))
        hashes.append(np.fromiter(map(hash, own - given), dtype=np.int64))
    owners = np.repeat(np.arange(len(distinct)), [row.size for row in hashes])
    flat = np.concatenate([np.zeros(0, dtype=np.int64), *hashes])
    order = np.argsort(flat)
    _, starts, counts = np.unique(flat[order], return_index=True, return_counts=True)
    shared: defaultdict[int, Counter[int]] = defaultdict(Counter)
    for run in np.flatnonzero((counts > 1) & (counts <= _MOST_SHARERS)):
        sharers = owners[order[starts[run] : starts[run] + counts[run]]].tolist()
        for sharer in sharers:
            shared[sharer].update(other for other in sharers if other != sharer)

    closest: dict[int, tuple[int, float]] = {}
    for place, text in enumerate(distinct):
        first, *copies = twins[text]
        if copies and sizes[place]:
            closest |= dict.fromkeys(copies, (first, 1.0)) | {first: (copies[0], 1.0)}
        elif place in shared:
            other, count = max(shared[place].items(), key=lambda item: item[::-1])
            closest[first] = twins[distinct[other]][0], count / sizes[place]
    return closest


def shared_passages(essays: Sequence[EssayAnalysis], progress: Progress) -> dict[int, tuple[SharedPassage, ...]]:
    return {}
