"""Two yardsticks that the app does not offer: word count, and the linear SVR of Phandi's Table 3."""

import numpy as np
from sklearn.svm import SVR

from aes_desk.experiments.corpora import EssaySet
from aes_desk.features.ease import ease_features
from aes_desk.features.ease_design import Domain, design_matrix
from aes_desk.progress import silent
from aes_desk.text.tokens import fold, words


class WordCount:
    """The root of the word count, given the graded essays' mean and spread."""

    def __init__(self, essays: EssaySet) -> None:
        self._scores = essays.scores
        roots = np.sqrt([len(words(fold(text))) for text in essays.prompt.texts])
        self._standardised = (roots - roots.mean()) / (roots.std() or 1)

    def predict(self, train: np.ndarray) -> np.ndarray:
        return self._scores[train].mean() + self._scores[train].std() * self._standardised


class LinearSvr:
    """On the same features and scaling as the ridge regression, with scikit-learn's default C and ε."""

    def __init__(self, essays: EssaySet) -> None:
        self._essays = essays
        self._features = ease_features([essays.prompt], silent)

    def predict(self, train: np.ndarray) -> np.ndarray:
        scale = self._essays.scale
        middle, reach = (scale.high + scale.low) / 2, (scale.high - scale.low) / 2
        domain = Domain.select(self._features, train, (self._essays.scores[train] - middle) / reach)
        design = design_matrix(self._features, [domain]).toarray()
        kernel = design @ design[train].T
        return middle + reach * SVR(kernel="precomputed").fit(kernel[train], domain.grades).predict(kernel)
