"""How an essay reads to the pretrained encoder, as one vector."""

import numpy as np

from aes_desk.encoder.cache import Arrays, Recipe, TextCache
from aes_desk.encoder.catalogue import ROBERTA
from aes_desk.encoder.loading import load_encoder
from aes_desk.features.masks import unmasked
from aes_desk.support.errors import ModelError

RECIPE = Recipe("reading", ROBERTA.name, 1)
LONGEST = 12_000
"""Characters, or about 2,000 words. A mean has settled by then, so a giant essay costs no more than a long one."""


def reading(folded: str, cache: TextCache) -> np.ndarray:
    return cache.get(RECIPE, folded, _read)["vector"]


def _read(folded: str) -> Arrays:
    encoder = load_encoder()
    if encoder is None:
        raise ModelError("The encoder is not installed. Install it with “aes-desk models install”, or go without it.")
    if len(folded) > LONGEST:
        folded = f"{folded[: LONGEST // 2]} {folded[-LONGEST // 2 :]}"
    layers = encoder.read(unmasked(folded) or ".").layers
    return {"vector": layers.mean(axis=1)[4:].mean(axis=0)}
