"""Weights learned from public essays, which measure an essay on a fixed scale before any grade is given."""

import json
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from aes_desk.features.essay import EssayFeatures
from aes_desk.support.bundled import RESOURCES

HEAD_NAMES = ("holistic", "language", "content", "organisation", "vocabulary", "sentences", "grammar", "conventions")
"""The essay as a whole, where a fuller answer earns more; command of English, where length matters little; and then
how each trait differs from the overall score."""

_HALF_FULL, _FULLEST = 800, 3.0
"""Words; and the most that a vector can count for, beside that of an essay of 400."""
_REACH = 8.0


@dataclass(frozen=True, eq=False)
class Heads:
    """Each array has a row for each style feature, and then for each of the encoder's, if it was used."""

    centre: np.ndarray
    spread: np.ndarray
    """Within a prompt."""
    weights: np.ndarray
    """A column for each of `HEAD_NAMES`, in standard deviations of raters' scores within a prompt."""
    error: float = 1.0
    """How far a rater's score usually lies from the holistic head's, on a prompt that it never saw."""

    def standardised(self, essays: EssayFeatures) -> np.ndarray:
        values = (np.hstack([essays.style, essays.reading]) - self.centre) / self.spread
        values[:, essays.style.shape[1] :] *= fullness(essays.words)[:, None]
        return values

    def holistic(self, essays: EssayFeatures) -> np.ndarray:
        return np.clip(self.standardised(essays), -_REACH, _REACH) @ self.weights[:, 0]

    def save(self, path: Path) -> None:
        rows = {"centre": self.centre, "spread": self.spread} | dict(zip(HEAD_NAMES, self.weights.T, strict=True))
        lines = [f'"{name}": {[float(f"{value:.5g}") for value in row]}' for name, row in rows.items()]
        path.write_text("{\n" + ",\n".join([f'"error": {self.error:.3f}', *lines]) + "\n}\n", encoding="utf-8")


def fullness(words: np.ndarray) -> np.ndarray:
    """The encoder's vector is a mean over words, so it counts for more the more of them it rests on."""
    return (_FULLEST * words / (words + _HALF_FULL)) ** 0.5


def heads_file(use_encoder: bool) -> Path:
    return RESOURCES / "scorer" / ("heads.json" if use_encoder else "heads-without-encoder.json")


@cache
def shipped_heads(use_encoder: bool) -> Heads:
    rows = json.loads(heads_file(use_encoder).read_text(encoding="utf-8"))
    weights = np.array([rows[name] for name in HEAD_NAMES]).T
    return Heads(np.array(rows["centre"]), np.array(rows["spread"]), weights, rows["error"])
