"""DistilRoBERTa, which reads a text into token vectors and gives the odds of a word in a place."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from pathlib import Path

import numpy as np
from safetensors.numpy import load_file
from scipy.special import ndtr

from aes_desk.models.graph import CLOSE, CUT, NORM_EPSILON, OPEN, roberta_lower, roberta_upper
from aes_desk.models.quantising import LAYERS, WIDTH
from aes_desk.models.runtime import Reader, Tokeniser, open_session
from aes_desk.models.threads import in_parallel, once
from aes_desk.text.analysed import analysed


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


WINDOW = 254
"""Tokens, besides the two that open and close a window. Attention costs the square of this."""


def windows(text: str, token_ends: np.ndarray) -> list[slice]:
    """Runs of tokens of about equal length, each ending with a sentence where one ends near enough."""
    count = len(token_ends)
    sentence_ends = np.searchsorted(token_ends, [each.end for each in analysed(text).sentences], side="right")
    cuts = [0]
    while (left := count - cuts[-1]) > WINDOW:
        even = cuts[-1] + left // math.ceil(left / WINDOW)
        near = sentence_ends[(sentence_ends >= even - WINDOW // 4) & (sentence_ends <= cuts[-1] + WINDOW)]
        cuts.append(int(near[np.abs(near - even).argmin()]) if near.size else even)
    return [slice(start, stop) for start, stop in pairwise([*cuts, count]) if stop > start]


_MASK = 50264


class Encoder:
    """Each window is run alone, since quantisation's scales would otherwise depend on the rest of the batch."""

    def __init__(self, folder: Path) -> None:
        weights = load_file(folder / "weights.safetensors")
        self._words, self._word_scales = weights["words"], weights["words.scale"]
        self._lower = Reader(roberta_lower(weights), self._words, self._word_scales)
        self._upper = once(lambda: open_session(roberta_upper(weights)))
        self._narrowing = weights[f"{CUT - 1}.narrow"] * weights[f"{CUT - 1}.narrow.scale"]
        self._tokeniser = Tokeniser(folder / "tokenizer.json")
        # The vocabulary spells each byte of UTF-8 with one letter, and a space with Ġ.
        tokens = sorted(self._tokeniser.vocabulary, key=self._tokeniser.vocabulary.__getitem__)
        self._byte_counts = np.array([len(token) for token in tokens])
        self._is_spaced = np.array([token.startswith("Ġ") for token in tokens])
        self._head = {name.removeprefix("lm_head."): weights[name] for name in weights if name.startswith("lm_head.")}

    def tokenise(self, text: str) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """The tokens' ids, starts and ends, without the cost of reading them. A start leaves out a leading space."""
        # Line breaks at the start only keep a quiz's answer in its place.
        before = len(text) - len(text := text.lstrip("\n"))
        ids = np.array(self._tokeniser.ids(text), dtype=np.int64)
        is_first_byte = np.frombuffer(text.encode(), dtype=np.uint8) & 0xC0 != 0x80
        character_at = np.cumsum(is_first_byte, dtype=np.int64) + (before - 1)
        byte_ends = np.cumsum(self._byte_counts[ids])
        starts = character_at[byte_ends - self._byte_counts[ids]] + self._is_spaced[ids]
        return ids, starts, character_at[byte_ends - 1] + 1

    def read(self, text: str) -> TokenVectors:
        ids, starts, ends = self.tokenise(text)
        layers = np.empty((LAYERS + 1, len(ids), WIDTH), dtype=np.float32)

        def fill(window: slice) -> None:
            for layer, state in zip(layers, self._states(ids[window]), strict=True):
                layer[window] = state

        in_parallel(fill, windows(text, ends))
        return TokenVectors(ids, starts, ends, layers)

    def lower_mean(self, text: str) -> np.ndarray:
        """The mean over the tokens of `at_cut`, for three fifths of the work of `read`."""
        ids, _, ends = self.tokenise(text)
        sums = np.sum([self._begin(ids[part])[-1][0, 0] for part in windows(text, ends)], axis=0)
        return self._at_cut(sums[:WIDTH], sums[WIDTH:]) / len(ids)

    def at_cut(self, ids: np.ndarray) -> np.ndarray:
        """For each token of one window, the state of layer `CUT` before its bias and norm."""
        return self._at_cut(*self._begin(ids)[-3:-1])[0, 1:-1]

    def token_id(self, word: str) -> int | None:
        """None if the word takes several tokens. Give it the space that precedes it in the text: " the"."""
        ids = self._tokeniser.ids(word)
        return ids[0] if len(ids) == 1 else None

    def masked(self, ids: np.ndarray, positions: Sequence[int]) -> np.ndarray:
        """The last layer at `positions` of one window of tokens, with those tokens hidden from the model."""
        hidden = np.array(ids)
        hidden[list(positions)] = _MASK
        return self._states(hidden)[-1][list(positions)]

    def logits(self, last: np.ndarray, candidates: Sequence[int] | None = None) -> np.ndarray:
        """The language model's logit for each candidate token (by default all), at each row of the last layer."""
        head = self._head
        hidden = last @ head["dense.weight"].T + head["dense.bias"]
        hidden *= ndtr(hidden)  # GELU.
        hidden -= hidden.mean(axis=-1, keepdims=True)
        hidden /= np.sqrt(hidden.var(axis=-1, keepdims=True) + NORM_EPSILON)
        hidden = hidden * head["layer_norm.weight"] + head["layer_norm.bias"]
        rows = slice(None) if candidates is None else np.asarray(candidates, dtype=np.int64)
        return hidden @ self._words[rows].astype(np.float32).T * self._word_scales[rows] + head["bias"][rows]

    def _at_cut(self, attended: np.ndarray, activations: np.ndarray) -> np.ndarray:
        """It is linear, so a mean needs one product and not one for each token."""
        return attended + activations @ self._narrowing

    def _begin(self, ids: np.ndarray) -> list[np.ndarray]:
        return self._lower([OPEN, *ids.tolist(), CLOSE])

    def _states(self, ids: np.ndarray) -> list[np.ndarray]:
        *states, attended, activations = self._begin(ids)[:-1]
        states += self._upper().run(None, {"attended": attended, "activations": activations})
        return [state[0, 1:-1] for state in states]
