"""What students' writing is like whatever its topic."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from aes_desk.analysis.aside.topics.evidence import writing
from aes_desk.analysis.aside.topics.spaces import TopicVectors
from aes_desk.experiments.corpora import EssaySet
from aes_desk.languages.english.language import ENGLISH
from aes_desk.languages.english.lexicon import look_up
from aes_desk.text.analysed import AnalysedText

_WITHIN_ESSAY, _RIDGE = 0.25, 0.3


def usual_word_shares(sets: Sequence[EssaySet]) -> dict[str, float]:
    """How much of students' writing each stem makes up when the prompt is not about it."""
    counts = [
        Counter(look_up(word).stem for text in essays.prompt.texts for word in AnalysedText(text).words)
        for essays in sets
    ]
    stems = sorted(stem for stem in set().union(*counts) if stem.isalpha() or "'" in stem)
    shares = np.array([np.array([count[stem] for stem in stems]) / count.total() for count in counts])
    usual = np.quantile(shares, 0.6, axis=0)
    return {stem: round(float(share), 6) for stem, share in zip(stems, usual, strict=True) if share >= 3e-5}


def whitening(sets: Sequence[EssaySet], encode: TopicVectors) -> np.ndarray:
    """From how essays on one prompt differ, and how the sentences of one essay do."""
    means, covariances = [], []
    for essays in sets:
        written = (writing(AnalysedText(text), ENGLISH).sentences for text in essays.prompt.texts)
        vectors = [encode(sentences) for sentences in written if len(sentences) > 1]
        within = np.cov(np.vstack([each - each.mean(axis=0) for each in vectors]), rowvar=False)
        covariances.append(_WITHIN_ESSAY * within + np.cov([each.mean(axis=0) for each in vectors], rowvar=False))
        means.append(np.vstack(vectors).mean(axis=0))
    variances, directions = np.linalg.eigh(np.mean(covariances, axis=0))
    matrix = directions * (variances / variances.mean() + _RIDGE) ** -0.5 @ directions.T
    return np.vstack([matrix, -np.mean(means, axis=0) @ matrix]).astype(np.float16)
