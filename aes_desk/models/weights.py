"""Weights that ship with the program, and the layers that its small networks share."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
from scipy.special import expit

from aes_desk.support.folders import RESOURCES


@dataclass(frozen=True)
class Weights:
    """Weights are named and laid out as PyTorch has them."""

    weights: Mapping[str, np.ndarray]

    def __getitem__(self, name: str) -> np.ndarray:
        return self.weights[name]

    def linear(self, name: str, rows: np.ndarray | list[float]) -> np.ndarray:
        return rows @ self[f"{name}.weight"].T + self[f"{name}.bias"]

    def both_ways(self, name: str, rows: np.ndarray) -> np.ndarray:
        """A bidirectional GRU of one layer (Cho et al. 2014)."""
        return np.hstack([self._gru(name, "l0", rows), self._gru(name, "l0_reverse", rows[::-1])[::-1]])

    def _gru(self, name: str, direction: str, rows: np.ndarray) -> np.ndarray:
        weight, bias = self[f"{name}.weight_hh_{direction}"], self[f"{name}.bias_hh_{direction}"]
        width = weight.shape[1]
        states = np.zeros((len(rows) + 1, width), dtype=np.float32)
        for step, given in enumerate(
            rows @ self[f"{name}.weight_ih_{direction}"].T + self[f"{name}.bias_ih_{direction}"]
        ):
            carried = weight @ states[step] + bias
            reset, update = expit(given[: 2 * width] + carried[: 2 * width]).reshape(2, width)
            new = np.tanh(given[2 * width :] + reset * carried[2 * width :])
            states[step + 1] = new + update * (states[step] - new)
        return states[1:]


def weights_file(name: str) -> Path:
    return RESOURCES / f"{name}.npz"


@cache
def shipped_weights(name: str) -> Weights:
    """By their path under `resources`, such as "marks/grammar"."""
    with np.load(weights_file(name)) as saved:
        weights = {key: each.astype(np.float32) if each.dtype == np.float16 else each for key, each in saved.items()}
    return Weights(weights)


@cache
def weights_digest(name: str) -> str:
    """Changes with the weights, so that it can key a cache."""
    return hashlib.sha256(weights_file(name).read_bytes()).hexdigest()[:8]
