"""Texts as vectors: an essay by how it reads, and a sentence by what it says."""

import json
import re
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from dataclasses import replace
from functools import lru_cache, partial
from typing import TYPE_CHECKING

from aes_desk.models.cache import Arrays, Cache, CacheKey
from aes_desk.models.catalogue import MINILM, ROBERTA
from aes_desk.models.loading import load_encoder, load_topic_encoder
from aes_desk.models.threads import Ahead, in_parallel, once

if TYPE_CHECKING:
    import numpy as np

    from aes_desk.models.minilm import TopicEncoder
    from aes_desk.models.roberta import Encoder

LONGEST = 12_000
"""Characters, or about 2,000 words. A mean has settled by then, so a giant essay costs no more than a long one."""
READ_IN_FULL = 450
"""Characters. In a short answer, the estimate's errors have too few words over which to cancel."""
UPPER_LAYERS = "scorer/upper-layers"

_ESSAY, _SENTENCES = CacheKey("embedding", ROBERTA.name, 1), CacheKey("topics", MINILM.name, 1)
_NAME = "Lee"
_STAND_INS = {
    "PERSON": "John",
    "DR": "Dr. Lee",
    "LOCATION": "Boston",
    "CITY": "Boston",
    "STATE": "Ohio",
    "ORGANIZATION": "Lincoln",
    "NUM": "10",
    "MONEY": "$10",
    "PERCENT": "50%",
    "DATE": "Monday",
    "MONTH": "may",  # ASAP's tagger took nearly every "may" for the month.
    "TIME": "noon",
    "EMAIL": "email",
}
# ASAP writes @CAPS1; PERSUADE and ELLIPSE write Generic_Name and STUDENT_NAME.
_MASK = re.compile(rf"@(CAPS|{'|'.join(_STAND_INS)})\d+|\b(?:Generic_[A-Z]\w+|[A-Z]+_NAME|OTHER_PII)\b")


def unmasked(text: str) -> str:
    """With an ordinary word for each mask, which the encoder would take for gibberish."""
    return _MASK.sub(lambda mask: _STAND_INS.get(mask[1], _NAME), text)


def embedding(folded: str, cache: Cache) -> "np.ndarray":
    """The mean of the upper layers. That of an essay is estimated from the lower ones, by a linear map."""
    from aes_desk.models.weights import shipped_weights, weights_digest

    def read(text: str) -> Arrays:
        return {"vector": load_encoder().read(_readable(text)).layers.mean(axis=1)[4:].mean(axis=0)}

    def estimate(text: str) -> Arrays:
        weights = shipped_weights(UPPER_LAYERS)
        return {"vector": weights.linear("upper", _lower_mean(load_encoder(), text)() - weights["centre"])}

    if len(folded) <= READ_IN_FULL:
        return cache.get(_ESSAY, folded, read)["vector"]
    return cache.get(replace(_ESSAY, name=f"embedding-{weights_digest(UPPER_LAYERS)}"), folded, estimate)["vector"]


class ReadAhead(ExitStack):
    """Until its `with` ends, the other cores embed the texts that it is given, while Python has this one."""

    def __init__(self, cache: Cache) -> None:
        super().__init__()
        self._embed, self._latest = partial(embedding, cache=cache), Ahead[object](str, ())

    def __call__(self, texts: Sequence[str]) -> None:
        self._latest = self.enter_context(Ahead(self._embed, texts))

    @property
    def is_under_way(self) -> bool:
        return self._latest.is_under_way


# This keeps what was read ahead where there is no cache, and has a second thread wait for the first.
@lru_cache(maxsize=1000)
def _lower_mean(encoder: "Encoder", text: str) -> Callable[[], "np.ndarray"]:
    return once(partial(encoder.lower_mean, _readable(text)))


def _readable(text: str) -> str:
    return unmasked(f"{text[: LONGEST // 2]} {text[-LONGEST // 2 :]}" if len(text) > LONGEST else text) or "."


def sentence_vectors(sentences: Sequence[str], cache: Cache) -> "np.ndarray":
    import numpy as np

    def encode(_: str) -> Arrays:
        return {"vectors": np.array(in_parallel(partial(_sentence_vector, load_topic_encoder()), sentences))}

    return cache.get(_SENTENCES, json.dumps(sentences), encode)["vectors"].astype("float32")


# Topics and key points both read a class's sentences, and short answers repeat one another's.
@lru_cache(maxsize=20_000)
def _sentence_vector(encoder: "TopicEncoder", sentence: str) -> "np.ndarray":
    return encoder.vectors([sentence])[0].astype("float16")
