"""Fit the default scorer's starter weights on PERSUADE and ELLIPSE. ASAP is never used."""

from collections.abc import Mapping

import numpy as np

from aes_desk.experiments.corpora import ELLIPSE, PERSUADE, Corpus, EssaySet
from aes_desk.features.analysis import Writing, prompt_features
from aes_desk.features.store import Store
from aes_desk.scoring.joint.starter import Starter, shipped_starter
from aes_desk.support.progress import Progress, silent

_CLASS_SIZE = 150
_RIDGE = 0.3


class StarterTrainer:
    """Analyses the corpora once, then fits with any prompt left out."""

    def __init__(self, corpora: Mapping[str, Corpus], progress: Progress = silent) -> None:
        self._moments = {
            corpus: {name: _moments(essays, progress) for name, essays in corpora.get(corpus, {}).items()}
            for corpus in (PERSUADE, ELLIPSE)
        }

    def fit(self, without: str | None = None) -> Starter:
        """Leave the prompt `without` out of both corpora, which share one. An absent corpus keeps its weights."""
        holistic, language = (
            [table for name, table in self._moments[corpus].items() if name != without]
            for corpus in (PERSUADE, ELLIPSE)
        )
        return Starter(
            _ridge(holistic) if holistic else shipped_starter().holistic,
            _ridge(language) if language else shipped_starter().language,
        )


def _ridge(tables: list[np.ndarray]) -> np.ndarray:
    """Each prompt counts alike, and the prediction is given a variance of one."""
    moments = np.mean(tables, axis=0)
    gram, target = moments[:, :-1], moments[:, -1]
    weights = np.linalg.solve(gram + _RIDGE * np.eye(len(gram)), target)
    return weights / (np.sqrt(weights @ gram @ weights) or 1)


def _moments(essays: EssaySet, progress: Progress) -> np.ndarray:
    """Zᵀ[Z, y] / n, with the features taken within groups of a class's size, as a teacher's will be."""
    groups = np.array_split(np.random.default_rng(0).permutation(len(essays)), max(1, len(essays) // _CLASS_SIZE))
    tables = []
    for group in map(essays.subset, groups):
        writing = [Writing(text) for text in group.prompt.texts]
        features = prompt_features(writing, group.prompt, Store(None), "", progress)
        scores = (group.scores - group.scores.mean()) / (group.scores.std() or 1)
        tables.append(features.T @ np.column_stack([features, scores]) / len(group))
    return np.mean(tables, axis=0)
