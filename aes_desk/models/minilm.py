"""MiniLM, whose sentence embeddings say what a passage is about."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import onnx
from onnx import numpy_helper

from aes_desk.models.quantising import LARGEST_WEIGHT, rows_as_integers
from aes_desk.models.runtime import Tokeniser, open_session
from aes_desk.models.weights import Weights

WIDTH = 384
_OPEN, _CLOSE = 101, 102
_LONGEST = 256


def passage_ids(tokeniser: Tokeniser, passage: str) -> list[int]:
    return [_OPEN, *tokeniser.ids(passage)[: _LONGEST - 2], _CLOSE]


class TopicEncoder:
    def __init__(self, folder: Path, adapter: Weights | None = None) -> None:
        graph = (folder / "model.onnx").read_bytes()
        self._session = open_session(adapted(graph, adapter) if adapter else graph)
        self._tokeniser = Tokeniser(folder / "tokenizer.json")

    def vectors(self, passages: Sequence[str]) -> np.ndarray:
        """A unit vector for each passage, from its first 200 words or so. Each is run alone, as `Encoder`'s are."""
        vectors = np.empty((len(passages), WIDTH), dtype=np.float32)
        for vector, passage in zip(vectors, passages, strict=True):
            ids = np.array([passage_ids(self._tokeniser, passage)], dtype=np.int64)
            inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
            self._session.run(None, inputs)[0][0].mean(axis=0, out=vector)
        return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)


def adapted(graph: bytes, adapter: Weights) -> bytes:
    """With a low-rank update (LoRA; Hu et al. 2021): a `down` and an `up` matrix for each linear layer, by name."""
    model = onnx.load_from_string(graph)
    stored = {tensor.name: tensor for tensor in model.graph.initializer}
    for node in model.graph.node:
        if node.op_type == "MatMulInteger":
            layer = ".".join(node.name.split("/")[1:-1])
            integers, scales = stored[node.input[1]], stored[node.input[1].replace("_quantized", "_scale")]
            matrix = (numpy_helper.to_array(integers) * numpy_helper.to_array(scales)).T
            rows, row_scales = rows_as_integers(
                matrix + adapter[f"{layer}.up"] @ adapter[f"{layer}.down"], LARGEST_WEIGHT
            )
            integers.CopyFrom(numpy_helper.from_array(rows.T, integers.name))
            scales.CopyFrom(numpy_helper.from_array(row_scales, scales.name))
    return model.SerializeToString()
