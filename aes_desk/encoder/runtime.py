"""ONNX Runtime and the tokeniser, set up alike for every model."""

import os
from pathlib import Path

from tokenizers import Tokenizer

# Read when the library loads, which is when it would first report.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"

import onnxruntime


def open_session(model: bytes) -> onnxruntime.InferenceSession:
    """On every core, unless OMP_NUM_THREADS asks for fewer."""
    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    threads = os.environ.get("OMP_NUM_THREADS", "")
    options.intra_op_num_threads = int(threads) if threads.isdecimal() else 0
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")  # Idle threads leave the window its core.
    # The fused sum and norm takes five times as long as the two apart.
    return onnxruntime.InferenceSession(
        model, options, providers=["CPUExecutionProvider"], disabled_optimizers=["SkipLayerNormFusion"]
    )


def open_tokeniser(path: Path) -> Tokenizer:
    tokeniser = Tokenizer.from_str(path.read_text(encoding="utf-8"))
    tokeniser.no_padding()
    tokeniser.no_truncation()
    tokeniser.encode_special_tokens = True  # A student's "<s>" or "[SEP]" is text like any other.
    return tokeniser
