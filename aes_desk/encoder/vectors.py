"""What the encoder makes of a text."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np


@dataclass(frozen=True, eq=False)
class TokenVectors:
    """A row for each of the encoder's tokens, which are words or parts of words."""

    ids: np.ndarray
    starts: np.ndarray
    """With `ends`, each token's place in the text in code points, less its leading space."""
    ends: np.ndarray
    layers: np.ndarray
    """(7, tokens, 768): the embeddings, then the hidden state after each layer."""

    @cached_property
    def upper(self) -> np.ndarray:
        """The mean of layers 4 to 6."""
        return self.layers[4:].mean(axis=0)

    @property
    def last(self) -> np.ndarray:
        return self.layers[-1]

    def tokens_in(self, start: int, end: int) -> slice:
        """The tokens that overlap text[start:end]."""
        return slice(int(np.searchsorted(self.ends, start, side="right")), int(np.searchsorted(self.starts, end)))

    def span_means(self, spans: Sequence[tuple[int, int]]) -> np.ndarray:
        """The mean of `upper` over each (start, end) of the text, such as its sentences. Zero where no token lies."""
        means = np.zeros((len(spans), self.layers.shape[-1]), dtype=np.float32)
        for mean, span in zip(means, spans, strict=True):
            if len(rows := self.upper[self.tokens_in(*span)]):
                rows.mean(axis=0, out=mean)
        return means
