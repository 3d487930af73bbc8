"""Whether a text argues at all. scripts/marks/train_genre.py makes the weights."""

from collections import Counter
from collections.abc import Sequence
from functools import cache

import numpy as np
from scipy.special import softmax

from aes_desk.encoder.heads import Head
from aes_desk.text.lexicon import look_up

GENRES = ("argument", "story", "answer")
FEWEST_WORDS = 100

_LENGTH_STEPS = np.log([130, 170, 220, 300])
_MOST_UNKNOWN = 0.3
_MAY_BE_STORY = 0.25
"""Calling a story's ending a conclusion is worse than leaving an argument unmarked."""


def argues(words: Sequence[str]) -> bool:
    """False for a story, a short answer, and writing that is not English."""
    words = [word for word in words if word]
    if len(words) < FEWEST_WORDS or np.mean([look_up(word).misspelt for word in words]) > _MOST_UNKNOWN:
        return False
    argument, story, _ = softmax(_head().linear("out", genre_features(words, _head()["vocabulary"].tolist())))
    return bool(argument >= 0.5 and story < _MAY_BE_STORY)


def genre_features(words: Sequence[str], vocabulary: Sequence[str]) -> np.ndarray:
    """The shares of some common words and of each part of speech, and the length. None of them names a topic."""
    counts = Counter(words) + Counter(look_up(word).tag for word in words)
    shares = np.sqrt([100 * counts[term] / len(words) for term in vocabulary])
    return np.concatenate([shares, 3 * np.minimum(np.log(len(words)) - _LENGTH_STEPS, 0)])


@cache
def _head() -> Head:
    return Head.load("genre")
