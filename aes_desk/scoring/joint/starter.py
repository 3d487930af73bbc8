"""Feature weights learned from public essays, which score a class before any grade or source has taught the model."""

import json
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from aes_desk.features.analysis import FEATURE_NAMES
from aes_desk.support.bundled import RESOURCES

STARTER_FILE = RESOURCES / "starter" / "weights.json"


@dataclass(frozen=True)
class Starter:
    """Two ways of marking, each a weight for every feature."""

    holistic: np.ndarray
    """For the essay as a whole, where a fuller answer usually earns more."""
    language: np.ndarray
    """For command of English, where length matters little."""

    def save(self, path: Path) -> None:
        named = {way: dict(zip(FEATURE_NAMES, row.round(5).tolist(), strict=True)) for way, row in vars(self).items()}
        path.write_text(json.dumps(named, indent=1) + "\n", encoding="utf-8")


@cache
def shipped_starter() -> Starter:
    named = json.loads(STARTER_FILE.read_text(encoding="utf-8"))
    return Starter(**{way: np.array([weights[name] for name in FEATURE_NAMES]) for way, weights in named.items()})


def average_of(*names: str) -> np.ndarray:
    """The weights that average the named features."""
    return np.isin(FEATURE_NAMES, names) / len(names)


LENGTH = average_of("words", "characters")
CONTENT = average_of("coverage", "phrase_coverage", "fuller_words", "fuller_phrase_rate", "quotations")
