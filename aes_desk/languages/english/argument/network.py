"""Recurrent networks over an essay's sentences. scripts/marks/train_argument.py makes their weights."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from typing import NamedTuple

import numpy as np
from scipy.special import expit, softmax

from aes_desk.languages.english.argument.features import SentenceFeatures
from aes_desk.models.weights import Weights, shipped_weights

MEMBERS = 3
"""Each was trained without some of the prompts, on which it is calibrated and judged. Their mean is used."""


class ArgumentChances(NamedTuple):
    sentences: np.ndarray
    """(sentences, 8): the chance of each of `ELEMENTS`, and lastly of none."""
    has: np.ndarray
    """(7,): the chance that the essay has each element anywhere."""


@dataclass(frozen=True)
class Member:
    head: Weights

    def read(self, features: SentenceFeatures) -> ArgumentChances:
        head, table = self.head, self.head["phrases.weight"]
        known = ([self._rows[phrase] for phrase in each if phrase in self._rows] for each in features.phrases)
        wording = np.array([table[sorted(rows)].sum(axis=0) / np.sqrt(max(len(rows), 1)) for rows in known], np.float32)
        given = head.linear("wording", wording) + head.linear("layout", features.layout)
        alone = np.maximum(given + head.linear("meaning", features.meaning), 0)
        first = head.both_ways("first", alone)
        state = np.hstack([alone, first + head.both_ways("second", first)])
        return ArgumentChances(softmax(head.linear("out", state), axis=1), expit(head.linear("has", state).max(axis=0)))

    @cached_property
    def _rows(self) -> dict[str, int]:
        return {phrase: row for row, phrase in enumerate(self.head["vocabulary"].tolist())}


def read(features: SentenceFeatures, chosen: Sequence[Member]) -> ArgumentChances:
    readings = [member.read(features) for member in chosen]
    return ArgumentChances(*(np.mean(part, axis=0) for part in zip(*readings, strict=True)))


@cache
def members() -> tuple[Member, ...]:
    return tuple(Member(shipped_weights(f"marks/argument-{number}")) for number in range(MEMBERS))
