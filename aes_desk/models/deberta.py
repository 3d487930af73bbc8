"""A small DeBERTa (He, Gao and Chen 2021), trained to say whether one sentence follows from another."""

from pathlib import Path

import numpy as np
from safetensors.numpy import load_file
from scipy.special import ndtr

from aes_desk.models.graph import TOKENS, Graph
from aes_desk.models.quantising import Weights
from aes_desk.models.runtime import Reader, Tokeniser

_LAYERS, _HEADS, _HEAD_WIDTH = 12, 6, 64
_EPSILON, _SCALE = 1e-7, (3 * _HEAD_WIDTH) ** -0.5
_OPEN, _CLOSE = 1, 2
_WORDS = "embeddings.word_embeddings"
_LONGEST = 128
"""Tokens in a pair. Up to here each distance between two tokens has an embedding of its own."""


class EntailmentModel:
    """Each pair is run alone, as `Encoder`'s windows are."""

    def __init__(self, folder: Path) -> None:
        weights = load_file(folder / "weights.safetensors")
        self._read = Reader(_graph(weights), weights[_WORDS], weights[f"{_WORDS}.scale"])
        self._head = {name: weights[name] for name in weights if name.startswith(("pooler.", "classifier"))}
        self._tokeniser = Tokeniser(folder / "tokenizer.json")

    def logits(self, premise: str, hypothesis: str) -> np.ndarray:
        """Of contradiction, entailment and neither."""
        second = self._tokeniser.ids(hypothesis)[: _LONGEST // 2]
        ids = [_OPEN, *self._tokeniser.ids(premise)[: _LONGEST - 3 - len(second)], _CLOSE, *second, _CLOSE]
        count = len(ids)
        distances = np.tile(np.subtract.outer(*[np.arange(count, dtype=np.int64)] * 2) + count, (1, _HEADS, 1, 1))
        reach = np.array([_LONGEST - count, _LONGEST + count], dtype=np.int64)
        pooled = _linear(self._head, "pooler.dense", self._read(ids, reach=reach, distances=distances)[0][0, 0])
        return _linear(self._head, "classifier", pooled * ndtr(pooled))


def _linear(weights: Weights, name: str, rows: np.ndarray) -> np.ndarray:
    return rows @ weights[name] * weights[f"{name}.scale"] + weights[f"{name}.bias"]


def _graph(weights: Weights) -> bytes:
    """Attention adds two terms to the usual one: each query with the key of its distance, and the reverse."""
    every = weights["encoder.rel_embeddings.weight"]
    table = every[len(every) // 2 - _LONGEST : len(every) // 2 + _LONGEST]
    table = (table - table.mean(axis=1, keepdims=True)) / np.sqrt(table.var(axis=1, keepdims=True) + _EPSILON)
    table = table * weights["encoder.LayerNorm.weight"] + weights["encoder.LayerNorm.bias"]
    graph = Graph(weights, _EPSILON)
    node, last_axis = graph.node, graph.constant(np.array([-1]))
    first, last = graph.split("reach", 2)

    def by_distance(states: str, projection: str, distances: str) -> str:
        own = (_SCALE * _linear(weights, projection, table)).T.reshape(1, _HEADS, _HEAD_WIDTH, -1)
        by_head = node("Reshape", states, graph.constant(np.array([1, -1, _HEADS, _HEAD_WIDTH])))
        near = node("Slice", graph.constant(own), first, last, last_axis)
        return node(
            "GatherElements", node("MatMul", node("Transpose", by_head, perm=[0, 2, 1, 3]), near), distances, axis=-1
        )

    state = graph.norm("embeddings.LayerNorm", graph.embedded())
    turned = node("Transpose", "distances", perm=[0, 1, 3, 2])
    for layer in (f"encoder.layer.{number}" for number in range(_LAYERS)):
        names = [f"{layer}.attention.self.{part}_proj" for part in ("query", "key", "value")]
        query, key, value = (graph.linear(name, state) for name in names)
        from_keys = node("Transpose", by_distance(key, names[0], turned), perm=[0, 1, 3, 2])
        bias = node("Add", by_distance(query, names[1], "distances"), from_keys)
        attended = node("MultiHeadAttention", query, key, value, "", "", bias, num_heads=_HEADS, scale=_SCALE)
        merged = graph.linear(f"{layer}.attention.output.dense", attended)
        state = graph.norm(f"{layer}.attention.output.LayerNorm", merged, state)
        narrow = graph.narrowed(
            f"{layer}.output.dense", node("Gelu", graph.linear(f"{layer}.intermediate.dense", state))
        )
        state = graph.norm(f"{layer}.output.LayerNorm", narrow, state)
    return graph.serialised([state], TOKENS | {"reach": "int64", "distances": "int64"})
