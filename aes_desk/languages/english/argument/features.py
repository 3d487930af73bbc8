"""What the argument network is told of each sentence: its meaning, its place, and its wording."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from aes_desk.languages.english.lexicon import look_up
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
