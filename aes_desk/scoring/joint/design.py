"""The columns on which the model is linear, and the usual ways of marking as weights on them."""

import numpy as np

from aes_desk.features.analysis import PromptFeatures
from aes_desk.features.content import CONTENT_GROUPS
from aes_desk.features.heads import HEAD_NAMES, Heads
from aes_desk.features.style import STYLE_GROUPS
from aes_desk.scoring.joint.criteria import Trait
from aes_desk.scoring.joint.settings import Settings

READING_GROUP = "How it reads"
COLUMN_GROUPS = STYLE_GROUPS | CONTENT_GROUPS | {f"reading {head}": READING_GROUP for head in HEAD_NAMES}
"""The style features, the content features, and what the encoder adds to each head."""

BLENDS = np.array([0, 0.3, 0.65, 1])
_STYLE, _COUNTED = len(STYLE_GROUPS), len(STYLE_GROUPS) + len(CONTENT_GROUPS)
_CLIP = 4.0


def _average_of(*names: str) -> np.ndarray:
    return np.isin(list(COLUMN_GROUPS), names) / len(names)


LENGTH = _average_of("words", "characters")
_CONTENT = _average_of("coverage", "phrase_coverage", "fuller_words", "fuller_phrase_rate")


def columns(prompt: PromptFeatures, heads: Heads) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The columns less their mean in the prompt; that mean; and the encoder's vectors, standardised."""
    style, reading = np.split(heads.standardised(prompt.own), [_STYLE], axis=1)
    values = np.hstack([style, prompt.content, reading @ heads.weights[_STYLE:]])
    ordinary = values[prompt.ordinary]
    reach = _CLIP * np.maximum(ordinary.std(axis=0), 1)
    return np.clip(values - ordinary.mean(axis=0), -reach, reach), ordinary.mean(axis=0), reading


class Ways:
    def __init__(self, heads: Heads, settings: Settings, has_passage: bool) -> None:
        weights = np.vstack([heads.weights[:_STYLE], np.zeros((len(CONTENT_GROUPS), len(HEAD_NAMES)))])
        self._heads = dict(zip(HEAD_NAMES, np.vstack([weights, np.eye(len(HEAD_NAMES))]).T, strict=True))
        self._settings = settings
        self.language = self._heads["language"]
        share = settings.content_in_holistic + settings.passage_in_holistic * has_passage
        plain = settings.length_in_holistic * LENGTH + share * _CONTENT
        self.holistic = (self._heads["holistic"] + plain) / (1 + settings.length_in_holistic + share)

    def for_trait(self, trait: Trait) -> np.ndarray:
        """A row for each of `BLENDS`."""
        blends = np.outer(1 - BLENDS, self.holistic) + np.outer(BLENDS, self.language)
        return blends + self._settings.trait * self._heads[trait.head] if trait.head else blends

    def weight_covariance(self) -> np.ndarray:
        """How a teacher's weights may differ from a usual way: a little in any direction, and more in a few."""
        settings = self._settings
        directions = np.column_stack([LENGTH, self.language, 2 * (_CONTENT - 0.8 * LENGTH)])
        covariance = directions * [settings.length, settings.language, settings.content] @ directions.T
        return covariance + np.diag(np.arange(len(COLUMN_GROUPS)) < _COUNTED) * settings.linear / _COUNTED
