"""Recurrent networks over an essay's sentences. scripts/marks/train_argument.py makes their weights."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from scipy.special import expit, softmax

from aes_desk.languages.english.lexicon import look_up
from aes_desk.models.weights import Weights, shipped_weights
from aes_desk.text.analysed import AnalysedText, Extent

_SIGNS = tuple(map(re.compile, (r"\?", r"!", r'["“”]', r"\d", r"\(", r":", r",", r"^[a-z]", r"[^.!?\"”]$")))


@dataclass(frozen=True)
class SentenceFeatures:
    """A row for each sentence."""

    meaning: np.ndarray
    layout: np.ndarray
    phrases: list[set[str]]


def sentence_features(text: AnalysedText, sentences: Sequence[Extent], vectors: np.ndarray) -> SentenceFeatures:
    # What all the sentences share is mostly the topic, which would not carry over to another prompt.
    meaning = vectors.astype(np.float32) - vectors.mean(axis=0, dtype=np.float32)
    paragraph = np.array([bisect_right(text.paragraphs, (sentence.start, len(text.text))) for sentence in sentences])
    paragraph = np.unique(paragraph, return_inverse=True)[1]
    words = [[text.words[word] for word in text.words_in(sentence)] for sentence in sentences]
    signs = [[bool(sign.search(text[sentence])) for sign in _SIGNS] for sentence in sentences]
    lengths = np.array(list(map(len, words)))
    layout = np.column_stack([*_places(paragraph, lengths), *_echoes(words, paragraph), signs, meaning.any(axis=1)])
    return SentenceFeatures(meaning, layout.astype(np.float32), [_phrases(each) for each in words])


def _places(paragraph: np.ndarray, lengths: np.ndarray) -> list[np.ndarray]:
    number, sizes = np.arange(len(paragraph)), np.bincount(paragraph)
    within = number - (np.cumsum(sizes) - sizes)[paragraph]
    in_paragraph = np.bincount(paragraph, lengths)[paragraph]
    columns = [np.log1p(lengths) - 3, np.log1p(in_paragraph) - 4.5, lengths.cumsum() / lengths.sum()]
    for before, count in ((number, len(number)), (paragraph, len(sizes)), (within, sizes[paragraph])):
        after = count - 1 - before
        columns += [before / count, np.log1p(before) - 1, np.log1p(after) - 1]
        columns += [before == 0, before == 1, after == 0, after == 1]
    return columns


def _echoes(words: list[list[str]], paragraph: np.ndarray) -> list[np.ndarray]:
    """A thesis previews the claims and a conclusion restates them, so each shares words with sentences far from it."""
    stems = [{entry.stem for entry in map(look_up, filter(None, each)) if entry.is_content} for each in words]
    columns = {stem: column for column, stem in enumerate(sorted(set().union(*stems)))}
    uses = np.zeros((len(words), len(columns)), dtype=np.float32)
    for row, each in zip(uses, stems, strict=True):
        row[[columns[stem] for stem in each]] = 1
    spread = uses.sum(axis=0)
    rare = uses * np.log((len(words) + 1) / spread)
    rare /= np.linalg.norm(rare, axis=1, keepdims=True) + 1e-6
    alike, elsewhere = rare @ rare.T, paragraph[:, None] != paragraph
    groups = (True, paragraph == 0, paragraph == paragraph[-1], np.diff(paragraph, prepend=-1) > 0)
    closest = [3 * (alike * (elsewhere & group)).max(axis=1) for group in groups]
    before, counts = 3 * np.diagonal(alike, 1), uses.sum(axis=1) + 1
    new, topical = (uses * (uses.cumsum(axis=0) == 1)).sum(axis=1), uses @ np.log(spread)
    return [np.append(0, before), np.append(before, 0), new / counts, topical / counts, *closest]


def _phrases(words: list[str]) -> set[str]:
    openings = ("^" + " ".join(words[:length]) for length in (1, 2, 3))
    return {*words, *map(" ".join, pairwise(words)), *openings}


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
    outputs = [member.read(features) for member in chosen]
    return ArgumentChances(*(np.mean(part, axis=0) for part in zip(*outputs, strict=True)))


@cache
def members() -> tuple[Member, ...]:
    return tuple(Member(shipped_weights(f"marks/argument-{number}")) for number in range(MEMBERS))
