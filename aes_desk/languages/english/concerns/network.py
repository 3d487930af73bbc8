"""Tells a disclosure from other writing, in two stages.

MiniLM, fine-tuned, reads each passage. Trained on so few examples it is often sure and wrong, so what it suspects is
put to three linear models whose mistakes are different ones: one on each unchanged encoder, and one on its words.
The cheapest speak first, and a passage is dropped once its odds are below those of any that the four would flag.
"""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import pairwise

import numpy as np
from scipy.special import expit, logit, softmax

from aes_desk.models.loading import load_encoder, load_topic_encoder
from aes_desk.models.minilm import WIDTH
from aes_desk.models.weights import Weights, shipped_weights, weights_digest

VECTOR_SCALE = 20
"""Brings the parts of a unit vector to about 1."""
_SUSPECT, _SUREST = 0.01, 1 - 1e-4
_FIRST_STAGE_WEIGHT, _OPINIONS = 0.6, 3.5


def has_likely_words(wording: str) -> bool:
    return by_words(wording) >= _floors()[0]


def screen(wordings: Sequence[str]) -> np.ndarray:
    """For each passage, the chance of each of `rules.LABELS`. What they leave is the chance of no concern."""
    vectors = load_topic_encoder("marks/concern").vectors(wordings)
    return softmax(_head("concern").linear("out", vectors * VECTOR_SCALE), axis=1)[:, 1:]


def confirm(wording: str, suspicion: float) -> float:
    """From 0 to 1: the mean log odds of the four models, as a chance."""
    if suspicion < _SUSPECT:
        return 0.0
    for odds, floor in zip(running_odds(wording, suspicion), [*_floors()[1:], -np.inf], strict=True):
        if odds < floor:
            return 0.0
    return float(expit(odds / _OPINIONS))


def running_odds(wording: str, suspicion: float) -> Iterator[float]:
    """The sum of the log odds so far: of the words and the first stage, and then with each unchanged encoder's."""
    yield (odds := by_words(wording) + _FIRST_STAGE_WEIGHT * logit(min(suspicion, _SUREST)))
    slopes = np.split(_head("concern-check")["out.weight"][0], [WIDTH])
    for vector, slope in zip(unchanged_vectors(wording), slopes, strict=True):
        yield (odds := odds + vector @ slope)


def unchanged_vectors(wording: str) -> Iterator[np.ndarray]:
    yield load_topic_encoder().vectors([wording])[0]
    yield load_encoder().read(wording).upper.mean(axis=0)


def phrases(wording: str) -> set[str]:
    words = re.findall(r"\w+", wording)
    return {*words, *map(" ".join, pairwise(words))}


def by_words(wording: str) -> float:
    """On TF-IDF, with each phrase counted once. Its intercept is that of all three."""
    head, columns = _head("concern-check"), sorted(_columns()[each] for each in phrases(wording) & _columns().keys())
    idf = head["idf"][columns]
    return head["out.bias"].item() + (float(head["words"][columns] @ idf / np.linalg.norm(idf)) if columns else 0.0)


@cache
def _columns() -> dict[str, int]:
    return {phrase: column for column, phrase in enumerate(_head("concern-check")["vocabulary"].tolist())}


def threshold() -> float:
    return float(_head("concern-calibration")["threshold"])


def _floors() -> list[float]:
    """For the odds by words, and then for each of `running_odds` but the last."""
    return _head("concern-calibration")["floors"].tolist()


def digest() -> str:
    return "".join(weights_digest(f"marks/concern{part}") for part in ("", "-check", "-calibration"))


def _head(name: str) -> Weights:
    return shipped_weights(f"marks/{name}")
