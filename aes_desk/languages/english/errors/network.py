"""A small network that picks an edit for each word. scripts/marks/train_grammar.py makes its weights."""

from functools import cache

import numpy as np
from scipy.special import expit, softmax

from aes_desk.models.roberta import TokenVectors
from aes_desk.models.weights import Weights, shipped_weights
from aes_desk.text.analysed import AnalysedText

LAYERS = (2, 4, 6)
LARGEST = 127 / 64
"""The encoder's few outlying dimensions are clipped to this."""
GAPS = ",.?!;:\"(-'\n"


def word_vectors(text: AnalysedText, tokens: TokenVectors) -> np.ndarray:
    """(words, layers × 768): the mean of each word's first and last token."""
    starts, ends = np.array(text.word_places).T
    first = np.searchsorted(tokens.ends, starts, side="right")
    last = np.searchsorted(tokens.starts, ends) - 1
    means = np.hstack([(tokens.layers[layer][first] + tokens.layers[layer][last]) / 2 for layer in LAYERS])
    return means.clip(-LARGEST, LARGEST)


def word_shapes(text: AnalysedText) -> np.ndarray:
    """For each word, which punctuation precedes it, and whether it has a capital or opens a sentence."""
    openings = {text.words_in(sentence)[0] for sentence in text.sentences}
    rows, end = [], 0
    for number, place in enumerate(text.word_places):
        gap, end = text.text[end : place.start], place.end
        rows.append([*(sign in gap for sign in GAPS), text.text[place.start].isupper(), number in openings])
    return np.array(rows, dtype=np.float32)


def chances(head: Weights, vectors: np.ndarray, shapes: np.ndarray) -> np.ndarray:
    """For each word, the chance of each of `edits.OUTPUTS`, and lastly that it lies in a fragment."""
    state = np.maximum(head.linear("word", vectors) + head.linear("shape", shapes), 0)
    for layer in ("near", "farther"):
        padded = np.pad(state, ((1, 1), (0, 0)))
        state = state + np.maximum(head.linear(layer, np.hstack([padded[:-2], state, padded[2:]])), 0)
    logits = head.linear("out", state)
    return np.hstack([softmax(logits[:, :-1], axis=1), expit(logits[:, -1:])])


@cache
def grammar_head() -> Weights:
    return shipped_weights("marks/grammar")


@cache
def opinion_head() -> Weights:
    return shipped_weights("marks/grammar-opinions")
