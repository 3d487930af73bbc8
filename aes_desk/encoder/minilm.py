"""MiniLM, whose sentence embeddings say what a passage is about."""

from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np

from aes_desk.encoder.catalogue import MINILM
from aes_desk.encoder.runtime import Tokeniser, open_session

WIDTH = 384
_OPEN, _CLOSE = 101, 102
_LONGEST = 256


def passage_ids(tokeniser: Tokeniser, passage: str) -> list[int]:
    return [_OPEN, *tokeniser.ids(passage)[: _LONGEST - 2], _CLOSE]


class TopicEncoder:
    name = MINILM.name

    def __init__(self, folder: Path, adapt: Callable[[bytes], bytes] = bytes) -> None:
        self._session = open_session(adapt((folder / "model.onnx").read_bytes()))
        self._tokeniser = Tokeniser(folder / "tokenizer.json")

    def vectors(self, passages: Sequence[str]) -> np.ndarray:
        """A unit vector for each passage, from its first 200 words or so. Each is run alone, as `Encoder`'s are."""
        vectors = np.empty((len(passages), WIDTH), dtype=np.float32)
        for vector, passage in zip(vectors, passages, strict=True):
            ids = np.array([passage_ids(self._tokeniser, passage)], dtype=np.int64)
            inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
            self._session.run(None, inputs)[0][0].mean(axis=0, out=vector)
        return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)
