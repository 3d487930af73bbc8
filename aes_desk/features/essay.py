"""The features that need no other essay, and so mean the same in every class."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from aes_desk.encoder.cache import Arrays, Recipe, TextCache
from aes_desk.features.reading import reading
from aes_desk.features.store import FEATURE_VERSION
from aes_desk.features.style import STYLE_GROUPS, style_features
from aes_desk.support.progress import Progress, reported

_STYLE = Recipe("style", "counts", FEATURE_VERSION)


@dataclass(frozen=True, eq=False)
class EssayFeatures:
    """A row for each essay."""

    style: np.ndarray
    reading: np.ndarray
    """Without the encoder it has no columns."""

    @classmethod
    def of(cls, folded: Sequence[str], use_encoder: bool, cache: TextCache, progress: Progress) -> "EssayFeatures":
        styles, readings = [], []
        for text in reported(folded, "Reading essays", progress):
            styles.append(cache.get(_STYLE, text, _style)["style"])
            readings.append(reading(text, cache) if use_encoder else np.zeros(0, dtype=np.float32))
        return cls(np.array(styles).reshape(-1, len(STYLE_GROUPS)), np.array(readings))

    @property
    def has_reading(self) -> bool:
        return self.reading.size > 0

    @property
    def words(self) -> np.ndarray:
        return self.style[:, list(STYLE_GROUPS).index("words")] ** 2


def _style(folded: str) -> Arrays:
    return {"style": np.array(style_features(folded))}
