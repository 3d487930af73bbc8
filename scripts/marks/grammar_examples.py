"""Sound writing with errors put in, as the grammar network sees it."""

import random
from pathlib import Path

import numpy as np

from aes_desk.languages.english.errors.network import LARGEST, word_shapes, word_vectors
from aes_desk.models.cache import Arrays, Cache, CacheKey
from aes_desk.models.catalogue import ROBERTA
from aes_desk.text.analysed import analysed
from scripts.marks.corpora import installed_encoder
from scripts.marks.errors import with_errors

STEPS_PER_UNIT = 127 / LARGEST
"""Vectors are kept as 8-bit integers."""
HELD_OUT = 80
"""How many pieces the network is not trained on."""
_RATES = (0.02, 0.05, 0.08, 0.11, 0.14)
_RECIPE = CacheKey("word-vectors", ROBERTA.name, 1)


def spoilt(piece: str, seed: int, stressed: bool = False) -> tuple[str, np.ndarray, np.ndarray]:
    """The text with errors, and for each word the output that mends it and whether it is in a fragment."""
    chance = random.Random(seed)
    text, starts = "", {}
    for token in with_errors(piece, chance.choice(_RATES), chance, stressed):
        text += token.gap
        if token.written:
            starts[len(text)] = token
        text += token.written
    found = [starts.get(place.start) for place in analysed(text).word_places]
    in_fragment = np.array([bool(token and token.in_fragment) for token in found], dtype=np.float32)
    return text, np.array([token.output if token else 0 for token in found]), in_fragment


def example(piece: str, seed: int, cache: Path | None, stressed: bool = False) -> Arrays:
    text, outputs, in_fragment = spoilt(piece, seed, stressed)
    shapes = word_shapes(analysed(text))
    return {"vectors": stored_vectors(text, cache), "shapes": shapes, "outputs": outputs, "in_fragment": in_fragment}


def stored_vectors(text: str, cache: Path | None) -> np.ndarray:
    def read(text: str) -> Arrays:
        vectors = word_vectors(analysed(text), installed_encoder().read(text))
        return {"words": np.rint(vectors * STEPS_PER_UNIT).astype(np.int8)}

    return Cache(cache).get(_RECIPE, text, read)["words"]
