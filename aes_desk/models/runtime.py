"""ONNX Runtime and the tokeniser, set up alike for every model."""

import json
import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from tokenizers import Tokenizer

# Read when the library loads, which is when it would first report.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"

import onnxruntime


def open_session(model: bytes) -> onnxruntime.InferenceSession:
    """On the caller's thread: a core for each passage does more than cores that share every product."""
    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    # The fused sum and norm takes five times as long as the two apart.
    return onnxruntime.InferenceSession(
        model, options, providers=["CPUExecutionProvider"], disabled_optimizers=["SkipLayerNormFusion"]
    )


class Reader:
    """Runs a graph on token ids. The vocabulary's embeddings are an input, as loading would copy a weight twice."""

    def __init__(self, model: bytes, vocabulary: np.ndarray, scales: np.ndarray) -> None:
        self._session = open_session(model)
        self._tables = {"vocabulary": vocabulary, "scales": scales[:, None]}

    def __call__(self, ids: Sequence[int], **others: np.ndarray) -> list[np.ndarray]:
        return self._session.run(None, {"ids": np.array([ids], dtype=np.int64), **self._tables, **others})


class Tokeniser:
    """A text's own tokens: none is added or cut off, and a student's "<s>" or "[SEP]" is text like any other."""

    def __init__(self, path: Path) -> None:
        settings = json.loads(path.read_bytes())
        self.vocabulary: dict[str, int] = settings["model"]["vocab"]
        plain: dict[str, Any] = {"padding": None, "truncation": None, "added_tokens": [], "post_processor": None}
        tokeniser: Any = Tokenizer.from_str(json.dumps(settings | plain))
        # tokenizers 1 compiles first. Training needs transformers, which allows only the versions before it.
        self._encode = (tokeniser.compile() if hasattr(tokeniser, "compile") else tokeniser).encode

    def ids(self, text: str) -> list[int]:
        return self._encode(text).ids
