"""Published weights as 8-bit integers. Each step is elementwise, so every machine gets the same."""

from collections.abc import Mapping

import numpy as np

LAYERS = 6
WIDTH = 768

OUTLIERS = np.array([61, 77, 217, 330, 453, 551, 588, 731])
"""Dimensions in which RoBERTa's hidden states are up to twenty times as large as elsewhere (Kovaleva et al. 2021).
They would take most of the 8-bit range from the others, so they are multiplied in floating point, as in LLM.int8()."""

LARGEST_WEIGHT = 63
"""Without VNNI an x86 processor adds two products of an input up to 255 and a weight in 16 bits: 127 saturates."""

Weights = dict[str, np.ndarray]


def quantise(published: Mapping[str, np.ndarray]) -> Weights:
    weights = _deberta(published) if "classifier.weight" in published else _roberta(published)
    return {name: np.ascontiguousarray(array) for name, array in weights.items()}


def _deberta(published: Mapping[str, np.ndarray]) -> Weights:
    weights: Weights = {}
    for name, array in published.items():
        name = name.removeprefix("deberta.")
        layer, is_words = name.removesuffix(".weight"), "word_embeddings" in name
        if is_words or (array.ndim == 2 and "embeddings" not in name):
            integers, scales = rows_as_integers(array, 127 if is_words else LARGEST_WEIGHT)
            weights |= {layer: integers if is_words else integers.T, f"{layer}.scale": scales}
        else:
            weights[name] = array
    return weights


def _roberta(published: Mapping[str, np.ndarray]) -> Weights:
    def layer_part(layer: int, name: str, kind: str) -> np.ndarray:
        return published[f"roberta.encoder.layer.{layer}.{name}.{kind}"]

    def embedding(name: str) -> np.ndarray:
        return published[f"roberta.embeddings.{name}"]

    words, word_scales = rows_as_integers(embedding("word_embeddings.weight"), 127)
    weights = {
        "words": words,
        "words.scale": word_scales,
        # RoBERTa numbers its positions from 2, and has one token type.
        "positions": embedding("position_embeddings.weight")[2:] + embedding("token_type_embeddings.weight"),
        "input_norm.weight": embedding("LayerNorm.weight"),
        "input_norm.bias": embedding("LayerNorm.bias"),
    }
    weights |= {name: array for name, array in published.items() if name.startswith("lm_head.")}
    for layer in range(LAYERS):
        for name, (parts, reads_hidden_state) in _LINEAR.items():
            matrix, bias = (np.concatenate([layer_part(layer, p, kind) for p in parts]) for kind in ("weight", "bias"))
            if reads_hidden_state:
                weights[f"{layer}.{name}.outliers"] = matrix[:, OUTLIERS].T
                matrix[:, OUTLIERS] = 0
            integers, scales = rows_as_integers(matrix, LARGEST_WEIGHT)
            weights |= {f"{layer}.{name}": integers.T, f"{layer}.{name}.scale": scales, f"{layer}.{name}.bias": bias}
        for name, part in _NORMS.items():
            weights |= {f"{layer}.{name}.{kind}": layer_part(layer, part, kind) for kind in ("weight", "bias")}
    return weights


_LINEAR = {
    "attend": (("attention.self.query", "attention.self.key", "attention.self.value"), True),
    "merge": (("attention.output.dense",), False),
    "widen": (("intermediate.dense",), True),
    "narrow": (("output.dense",), False),
}
_NORMS = {"attention_norm": "attention.output.LayerNorm", "output_norm": "output.LayerNorm"}


def rows_as_integers(matrix: np.ndarray, largest: int) -> tuple[np.ndarray, np.ndarray]:
    scales = np.maximum(np.abs(matrix).max(axis=1), np.float32(1e-12)) / np.float32(largest)
    return np.rint(matrix / scales[:, None]).astype(np.int8), scales
