"""The installed DistilRoBERTa in PyTorch, with a low-rank update (LoRA; Hu et al. 2021) to its upper layers."""

from collections.abc import Sequence

import numpy as np
import torch
from safetensors.numpy import load_file
from torch import nn
from torch.nn import functional

from aes_desk.encoder.catalogue import ROBERTA
from aes_desk.encoder.graph import NORM_EPSILON
from aes_desk.encoder.quantising import LAYERS, OUTLIERS, WIDTH, Weights
from aes_desk.support.folders import models_folder

_RANK, _FROZEN_LAYERS, _HEADS = 8, 2, 12
_OPEN, _CLOSE = 0, 2
_BLOCK = 256
"""Tokens are padded to a multiple of this, since each new shape of product is compiled anew."""


class _Linear(nn.Module):
    def __init__(self, weights: Weights, name: str, is_adapted: bool) -> None:
        super().__init__()
        matrix = weights[name] * weights[f"{name}.scale"]
        if f"{name}.outliers" in weights:
            matrix[OUTLIERS] = weights[f"{name}.outliers"]
        self._matrix, self._bias = torch.tensor(matrix).bfloat16(), torch.tensor(weights[f"{name}.bias"]).bfloat16()
        self._is_adapted = is_adapted
        if is_adapted:
            self.down = nn.Parameter(torch.randn(len(matrix), _RANK) / (3 * len(matrix)) ** 0.5)
            self.up = nn.Parameter(torch.zeros(_RANK, matrix.shape[1]))

    def forward(self, state: torch.Tensor) -> torch.Tensor:
        state = state.bfloat16()
        plain = torch.addmm(self._bias, state, self._matrix)
        return torch.addmm(plain, state @ self.down.bfloat16(), self.up.bfloat16()) if self._is_adapted else plain


class _Layer(nn.Module):
    def __init__(self, weights: Weights, layer: int) -> None:
        super().__init__()
        self._weights, self._layer = weights, layer
        self.attend, self.merge, self.widen, self.narrow = (
            _Linear(weights, f"{layer}.{name}", layer >= _FROZEN_LAYERS)
            for name in ("attend", "merge", "widen", "narrow")
        )

    def forward(self, state: torch.Tensor, lengths: list[int]) -> torch.Tensor:
        attended = [
            functional.scaled_dot_product_attention(*window.view(1, -1, 3, _HEADS, 64).permute(2, 0, 3, 1, 4).float())
            for window in self.attend(state).split(lengths)
        ]
        merged = self.merge(torch.cat([window[0].transpose(0, 1).flatten(1) for window in attended]))
        state = _norm(state + merged, self._weights, f"{self._layer}.attention_norm")
        state = state + self.narrow(functional.gelu(self.widen(state)))
        return _norm(state, self._weights, f"{self._layer}.output_norm")


class AdaptedEncoder(nn.ModuleList):
    def __init__(self) -> None:
        weights = load_file(models_folder() / ROBERTA.name / "weights.safetensors")
        super().__init__(_Layer(weights, layer) for layer in range(LAYERS))
        self._weights = weights

    def forward(self, windows: Sequence[np.ndarray]) -> torch.Tensor:
        """The mean of layers 4 to 6, with a row for each token of the windows, one after another."""
        weights, closed = self._weights, [np.concatenate([[_OPEN], ids, [_CLOSE]]) for ids in windows]
        embedded = [
            weights["words"][ids] * weights["words.scale"][ids, None] + weights["positions"][: len(ids)]
            for ids in closed
        ]
        embedded.append(np.ones((_BLOCK - sum(map(len, closed)) % _BLOCK, WIDTH), dtype=np.float32))
        lengths = [len(window) for window in embedded]
        states = [_norm(torch.tensor(np.vstack(embedded)), weights, "input_norm")]
        for layer in self:
            states.append(layer(states[-1], lengths))
        upper = sum(states[4:]) / len(states[4:])
        return torch.cat([window[1:-1] for window in upper.split(lengths)[:-1]])


def _norm(state: torch.Tensor, weights: Weights, name: str) -> torch.Tensor:
    weight, bias = (torch.tensor(weights[f"{name}.{kind}"]) for kind in ("weight", "bias"))
    return functional.layer_norm(state, (WIDTH,), weight, bias, NORM_EPSILON)
