"""A small network that picks an edit for each word. scripts/marks/train_grammar.py makes its weights."""

from functools import cache

import numpy as np
from scipy.special import expit, softmax

from aes_desk.encoder.heads import Head


def chances(head: Head, vectors: np.ndarray, shapes: np.ndarray) -> np.ndarray:
    """For each word, the chance of each of `edits.OUTPUTS`, and lastly that it lies in a fragment."""
    state = np.maximum(head.linear("word", vectors) + head.linear("shape", shapes), 0)
    for layer in ("near", "farther"):
        padded = np.pad(state, ((1, 1), (0, 0)))
        state = state + np.maximum(head.linear(layer, np.hstack([padded[:-2], state, padded[2:]])), 0)
    logits = head.linear("out", state)
    return np.hstack([softmax(logits[:, :-1], axis=1), expit(logits[:, -1:])])


@cache
def grammar_head() -> Head:
    return Head.load("grammar")


@cache
def opinion_head() -> Head:
    return Head.load("grammar-opinions")
