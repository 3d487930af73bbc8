"""MiniLM, whose sentence embeddings say what a passage is about."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np

from aes_desk.models.graph import Graph
from aes_desk.models.protobuf import parts
from aes_desk.models.quantising import LARGEST_WEIGHT, rows_as_integers
from aes_desk.models.runtime import Reader, Tokeniser
from aes_desk.models.threads import in_parallel
from aes_desk.models.weights import Weights

WIDTH = 384
_OPEN, _CLOSE = 101, 102
_LONGEST = 256
_LAYERS, _HEADS, _EPSILON = 6, 12, 1e-12
_EMBEDDING_ZERO = 128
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
        weights = stored_weights(folder / "model.onnx", adapter)
        words, scale = _table(weights, "word")
        self._read = Reader(_graph(weights), words, scale.repeat(len(words)))
        self._tokeniser = _tokeniser(folder / "tokenizer.json")

    def vectors(self, passages: Sequence[str]) -> np.ndarray:
        """A unit vector for each passage, from its first 200 words or so. Each is run alone, as `Encoder`'s are."""
        return np.array(in_parallel(self._vector, passages), dtype=np.float32).reshape(-1, WIDTH)

    def _vector(self, passage: str) -> np.ndarray:
        return self._read(passage_ids(self._tokeniser, passage))[0]


def stored_weights(path: Path, adapter: Weights | None = None) -> dict[str, np.ndarray]:
    """An adapter is a low-rank update (LoRA; Hu et al. 2021): a `down` and an `up` matrix for each linear layer."""
    graph = parts(parts(memoryview(path.read_bytes()))[_GRAPH][0])
    stored = {str(each[_TENSOR_NAME][0], "ascii"): each[_BYTES] + each[_FLOATS] for each in map(parts, graph[_TENSORS])}
    weights: dict[str, np.ndarray] = {
        name: np.frombuffer(data[0], np.uint8).reshape(-1, WIDTH)
        if "_quantized" in name
        else np.frombuffer(data[0], np.float32)
        for name, data in stored.items()
        if data
    }
    for node in map(parts, graph[_NODES]):
        if node[_OPERATOR][0] == b"MatMulInteger":
            layer, name = ".".join(str(node[_NODE_NAME][0], "ascii").split("/")[1:-1]), str(node[_INPUTS][1], "ascii")
            scales = weights[name.replace("_quantized", "_scale")]
            integers = weights[name].view(np.int8).reshape(-1, scales.size)
            if adapter:
                matrix = integers * scales + adapter[f"{layer}.down"].T @ adapter[f"{layer}.up"].T
                rows, scales = rows_as_integers(matrix.T, LARGEST_WEIGHT)
                integers = rows.T
            weights |= {layer: integers, f"{layer}.scale": scales}
    return weights


def _graph(weights: dict[str, np.ndarray]) -> bytes:
    """The published graph takes attention in twenty steps, and this in three."""
    layers = [f"encoder.layer.{number}" for number in range(_LAYERS)]
    joined = {
        f"{layer}.attend{end}": np.hstack(
            [weights[f"{layer}.attention.self.{part}{end}"] for part in ("query", "key", "value")]
        )
        for layer in layers
        for end in ("", ".scale", ".bias")
    }
    types, positions = (np.multiply(*_table(weights, name)) for name in ("token_type", "position"))
    graph = Graph(weights | joined, _EPSILON)
    state = graph.node("Add", graph.embedded(), graph.constant(types[0]))
    state = graph.norm("embeddings.LayerNorm", state, graph.positions(graph.constant(positions)))
    for layer in layers:
        attended = graph.node(
            "MultiHeadAttention", *graph.split(graph.linear(f"{layer}.attend", state), 3), num_heads=_HEADS
        )
        merged = graph.linear(f"{layer}.attention.output.dense", attended)
        state = graph.norm(f"{layer}.attention.output.LayerNorm", merged, state)
        wide = graph.node("Gelu", graph.linear(f"{layer}.intermediate.dense", state))
        state = graph.norm(f"{layer}.output.LayerNorm", graph.linear(f"{layer}.output.dense", wide), state)
    return graph.serialised([graph.node("LpNormalization", graph.node("ReduceMean", state, axes=[1], keepdims=0))])


def _table(weights: dict[str, np.ndarray], name: str) -> tuple[np.ndarray, np.ndarray]:
    """Signed integers, and their scale."""
    integers, scale = (weights[f"embeddings.{name}_embeddings.weight_{end}"] for end in ("quantized", "scale"))
    return (integers - _EMBEDDING_ZERO).view(np.int8), scale
