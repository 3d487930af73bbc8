"""Tells a disclosure from other writing, in two stages.

MiniLM, fine-tuned, reads each passage. Trained on so few examples it is often sure and wrong, so what it suspects is
put to a linear model on each of the two unchanged encoders, whose mistakes are different ones.
"""

from collections.abc import Sequence
from functools import cache

import numpy as np
from scipy.special import expit, logit, softmax

from aes_desk.encoder.heads import Head
from aes_desk.encoder.loading import load_adapted_topic_encoder, load_encoder, load_topic_encoder

VECTOR_SCALE = 20
"""Brings the parts of a unit vector to about 1."""
_SUSPECT, _SUREST = 0.01, 1 - 1e-4
_FIRST_STAGE_WEIGHT, _OPINIONS = 0.6, 3


def screen(wordings: Sequence[str]) -> np.ndarray:
    """For each passage, the chance of each of `rules.LABELS`. What they leave is the chance of no concern."""
    vectors = load_adapted_topic_encoder("concern").vectors(wordings)
    return softmax(_head("concern").linear("out", vectors * VECTOR_SCALE), axis=1)[:, 1:]


def confirm(wording: str, suspicion: float) -> float:
    """From 0 to 1: the mean log odds of the three models, as a chance."""
    if suspicion < _SUSPECT:
        return 0.0
    others = _head("concern-check").linear("out", unchanged_vectors(wording)).item()
    return float(expit((_FIRST_STAGE_WEIGHT * logit(min(suspicion, _SUREST)) + others) / _OPINIONS))


def unchanged_vectors(wording: str) -> np.ndarray:
    """MiniLM's, then DistilRoBERTa's."""
    topic_encoder, encoder = load_topic_encoder(), load_encoder()
    assert topic_encoder is not None and encoder is not None
    return np.concatenate([topic_encoder.vectors([wording])[0], encoder.read(wording).upper.mean(axis=0)])


def threshold() -> float:
    return float(_head("concern-calibration")["threshold"])


def digest() -> str:
    return _head("concern").digest + _head("concern-check").digest


@cache
def _head(name: str) -> Head:
    return Head.load(name)
