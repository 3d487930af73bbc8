"""Yardsticks that the app does not offer. They learn from the target's grades alone."""

from collections.abc import Callable

import numpy as np
from sklearn.metrics.pairwise import rbf_kernel
from sklearn.svm import LinearSVR

from aes_desk.analysis.class_analysis import ClassAnalysis
from aes_desk.experiments.choices import BOSWE_ROWS, LINEAR_SVR, WORD_COUNT
from aes_desk.experiments.corpora import EssaySet
from aes_desk.scoring.interface import Options
from aes_desk.scoring.papers.cozma import boswe_kernel, nu_svr
from aes_desk.scoring.papers.ease import Domain, design_matrix, ease_features
from aes_desk.support.messages import silent
from aes_desk.text.tokens import fold, words

Baseline = Callable[[np.ndarray], np.ndarray]
"""From the essays whose grades may be used to a score for every essay."""


def word_count(essays: EssaySet, options: Options) -> Baseline:
    """The root of the word count, given the graded essays' mean and spread."""
    roots = np.sqrt([len(words(fold(text))) for text in essays.prompt.texts])
    standardised = (roots - roots.mean()) / (roots.std() or 1)
    return lambda train: essays.scores[train].mean() + essays.scores[train].std() * standardised


def linear_svr(essays: EssaySet, options: Options) -> Baseline:
    """Phandi's Table 3: the ridge regression's features and scaling, with LIBSVM's default C = 1 and ε = 0.1."""
    features = ease_features([ClassAnalysis.whole(essays.prompt)], silent)
    middle, reach = (essays.scale.high + essays.scale.low) / 2, (essays.scale.high - essays.scale.low) / 2

    def predict(train: np.ndarray) -> np.ndarray:
        domain = Domain.select(features, train, (essays.scores[train] - middle) / reach)
        design = design_matrix(features, [domain]).toarray()
        design -= design[train].mean(axis=0)  # The solver converges much sooner on centred columns.
        machine = LinearSVR(epsilon=0.1, tol=0.01, max_iter=100_000, random_state=0)
        return middle + reach * machine.fit(design[train], domain.grades).predict(design)

    return predict


def boswe_rows(essays: EssaySet, options: Options) -> Baseline:
    """Another reading of Cozma's BOSWE: the kernel's rows as features, under scikit-learn's default RBF kernel."""
    similarities = boswe_kernel(essays.prompt.texts, options.vectors, silent)
    low, span = essays.scale.low, essays.scale.high - essays.scale.low

    def predict(train: np.ndarray) -> np.ndarray:
        rows = similarities[:, train]
        kernel = rbf_kernel(rows, rows[train], gamma=1 / (len(train) * rows[train].var() or 1))
        return low + span * nu_svr().fit(kernel[train], (essays.scores[train] - low) / span).predict(kernel)

    return predict


BASELINES = {WORD_COUNT: word_count, LINEAR_SVR: linear_svr, BOSWE_ROWS: boswe_rows}
