"""The bag of super word embeddings (Butnaru and Ionescu 2017): how an essay's words fall among clusters of vectors."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from scipy.spatial.distance import cdist
from sklearn.cluster import KMeans
from threadpoolctl import threadpool_limits

from aes_desk.scoring.papers.vectors import read_vectors, train_vectors
from aes_desk.support.errors import ScoringError
from aes_desk.support.messages import Progress
from aes_desk.text.tokens import fold, words

CLUSTERS = 500

_BLOCK = 200


def boswe_histograms(texts: Sequence[str], vector_file: Path | None, progress: Progress) -> np.ndarray:
    """(essays, clusters): how many of each essay's words lie nearest to each super word vector."""
    essays = [words(fold(text)) for text in texts]
    uses = Counter(word for essay in essays for word in essay)
    if not uses:
        return np.zeros((len(texts), 1))
    vectors = read_vectors(vector_file, uses, progress) if vector_file else train_vectors(essays, progress)
    vocabulary = sorted(word for word in uses if word in vectors)
    if vector_file and not vocabulary:
        raise ScoringError(
            f"{vector_file.name} has a vector for none of the essays' words. "
            "Choose vectors in the essays' language, or none, to train on the essays."
        )
    progress("Grouping similar words", 0, 1)
    labels = _clusters(vectors[vocabulary], [uses[word] for word in vocabulary])
    cluster_of, count = dict(zip(vocabulary, labels.tolist(), strict=True)), labels.max() + 1
    return np.array(
        [np.bincount([cluster_of[word] for word in essay if word in cluster_of], minlength=count) for essay in essays]
    )


def intersection_kernel(histograms: np.ndarray, progress: Progress) -> np.ndarray:
    """Σ min(a, b) between the L1-normalised histograms, as (Σa + Σb − Σ|a − b|) / 2."""
    shares = histograms / np.maximum(histograms.sum(axis=1, keepdims=True), 1)
    totals = shares.sum(axis=1)
    kernel = np.empty((len(shares), len(shares)))
    for start in range(0, len(shares), _BLOCK):
        progress("Comparing essays", start, len(shares))
        rows, later = slice(start, start + _BLOCK), slice(start, None)
        block = (totals[rows, None] + totals[later] - cdist(shares[rows], shares[later], "cityblock")) / 2
        kernel[rows, later], kernel[later, rows] = block, block.T
    return kernel


def _clusters(vectors: np.ndarray, uses: Sequence[int]) -> np.ndarray:
    """k-means over every use of every word, which is k-means over the distinct words weighted by their uses."""
    distinct, labels = np.unique(vectors, axis=0, return_inverse=True)
    if len(distinct) <= CLUSTERS:
        return labels
    # With several threads, sums are taken in an order that changes from run to run.
    with threadpool_limits(1, user_api="openmp"):
        return KMeans(CLUSTERS, n_init=1, random_state=0).fit(vectors, sample_weight=uses).labels_
