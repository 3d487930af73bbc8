"""ONNX Runtime and the tokeniser, set up alike for every model."""

import json
import os
from pathlib import Path
from typing import Any

from tokenizers import Tokenizer

from aes_desk.models.threads import thread_limit

# Read when the library loads, which is when it would first report.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"

import onnxruntime


def open_session(model: bytes, threads: int = 0) -> onnxruntime.InferenceSession:
    """By default on every core, unless OMP_NUM_THREADS asks for fewer."""
    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads or thread_limit()
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")  # Idle threads leave the window its core.
    # The fused sum and norm takes five times as long as the two apart.
    return onnxruntime.InferenceSession(
        model, options, providers=["CPUExecutionProvider"], disabled_optimizers=["SkipLayerNormFusion"]
    )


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
