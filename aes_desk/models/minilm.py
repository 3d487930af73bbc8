"""MiniLM, whose sentence embeddings say what a passage is about."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np

from aes_desk.models.protobuf import parts
from aes_desk.models.quantising import LARGEST_WEIGHT, rows_as_integers
from aes_desk.models.runtime import Tokeniser, open_session
from aes_desk.models.threads import in_parallel
from aes_desk.models.weights import Weights

WIDTH = 384
_OPEN, _CLOSE = 101, 102
_LONGEST = 256
# Fields of onnx.proto.
_GRAPH, _NODES, _TENSORS = 7, 1, 5
_INPUTS, _NODE_NAME, _OPERATOR = 1, 3, 4
_FLOATS, _TENSOR_NAME, _BYTES = 4, 8, 9

_tokeniser = cache(Tokeniser)
"""One serves the model with and without its adapter."""


def passage_ids(tokeniser: Tokeniser, passage: str) -> list[int]:
    return [_OPEN, *tokeniser.ids(passage)[: _LONGEST - 2], _CLOSE]


class TopicEncoder:
    def __init__(self, folder: Path, adapter: Weights | None = None) -> None:
        graph = (folder / "model.onnx").read_bytes()
        # A sentence is too little work to share out, so each has a thread of its own.
        self._session = open_session(adapted(graph, adapter) if adapter else graph, threads=1)
        self._tokeniser = _tokeniser(folder / "tokenizer.json")

    def vectors(self, passages: Sequence[str]) -> np.ndarray:
        """A unit vector for each passage, from its first 200 words or so. Each is run alone, as `Encoder`'s are."""
        vectors = np.array(in_parallel(self._mean, passages), dtype=np.float32).reshape(-1, WIDTH)
        return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)

    def _mean(self, passage: str) -> np.ndarray:
        ids = np.array([passage_ids(self._tokeniser, passage)], dtype=np.int64)
        inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        return self._session.run(None, inputs)[0][0].mean(axis=0)


def adapted(graph: bytes, adapter: Weights) -> bytes:
    """With a low-rank update (LoRA; Hu et al. 2021): a `down` and an `up` matrix for each linear layer, by name."""
    model = memoryview(bytearray(graph))
    inside = parts(parts(model)[_GRAPH][0])
    stored = {bytes(each[_TENSOR_NAME][0]): each[_BYTES] + each[_FLOATS] for each in map(parts, inside[_TENSORS])}
    for node in map(parts, inside[_NODES]):
        if node[_OPERATOR][0] == b"MatMulInteger":
            layer, name = ".".join(str(node[_NODE_NAME][0], "ascii").split("/")[1:-1]), bytes(node[_INPUTS][1])
            scales = np.frombuffer(stored[name.replace(b"_quantized", b"_scale")][0], np.float32)
            integers = np.frombuffer(stored[name][0], np.int8).reshape(-1, scales.size)
            matrix = (integers * scales).T + adapter[f"{layer}.up"] @ adapter[f"{layer}.down"]
            integers.T[:], scales[:] = rows_as_integers(matrix, LARGEST_WEIGHT)
    return bytes(model)
