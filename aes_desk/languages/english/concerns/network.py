"""Tells a disclosure from other writing, in two stages.

MiniLM, fine-tuned, reads each passage. Trained on so few examples it is often sure and wrong, so what it suspects is
put to three linear models whose mistakes are different ones: one on each unchanged encoder, and one on its words.
"""

import re
from collections.abc import Sequence
from functools import cache
from itertools import pairwise

import numpy as np
from scipy.special import expit, logit, softmax

from aes_desk.models.loading import load_encoder, load_topic_encoder
from aes_desk.models.weights import Weights, shipped_weights, weights_digest

VECTOR_SCALE = 20
"""Brings the parts of a unit vector to about 1."""
_SUSPECT, _SUREST = 0.01, 1 - 1e-4
_FIRST_STAGE_WEIGHT, _OPINIONS = 0.6, 3.5


def screen(wordings: Sequence[str]) -> np.ndarray:
    """For each passage, the chance of each of `rules.LABELS`. What they leave is the chance of no concern."""
    vectors = load_topic_encoder("marks/concern").vectors(wordings)
    return softmax(_head("concern").linear("out", vectors * VECTOR_SCALE), axis=1)[:, 1:]


def confirm(wording: str, suspicion: float) -> float:
    """From 0 to 1: the mean log odds of the four models, as a chance."""
    if suspicion < _SUSPECT:
        return 0.0
    others = _head("concern-check").linear("out", unchanged_vectors(wording)).item() + _by_words(wording)
    return float(expit((_FIRST_STAGE_WEIGHT * logit(min(suspicion, _SUREST)) + others) / _OPINIONS))


def unchanged_vectors(wording: str) -> np.ndarray:
    """MiniLM's, then DistilRoBERTa's."""
    return np.concatenate([load_topic_encoder().vectors([wording])[0], load_encoder().read(wording).upper.mean(axis=0)])


def phrases(wording: str) -> set[str]:
    words = re.findall(r"\w+", wording)
    return {*words, *map(" ".join, pairwise(words))}


def _by_words(wording: str) -> float:
    """On TF-IDF, with each phrase counted once. Its intercept is part of the other two's."""
    head, columns = _head("concern-check"), sorted(_columns()[each] for each in phrases(wording) & _columns().keys())
    idf = head["idf"][columns]
    return float(head["words"][columns] @ idf / np.linalg.norm(idf)) if columns else 0.0


@cache
def _columns() -> dict[str, int]:
    return {phrase: column for column, phrase in enumerate(_head("concern-check")["vocabulary"].tolist())}


def threshold() -> float:
    return float(_head("concern-calibration")["threshold"])


def digest() -> str:
    return weights_digest("marks/concern") + weights_digest("marks/concern-check")


def _head(name: str) -> Weights:
    return shipped_weights(f"marks/{name}")
