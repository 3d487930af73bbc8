"""Asks the masked language model about the words that the grammar network suspects.

The network sees a word in place, and is unsure of many plain errors. With the word hidden, the language model gives
sharp odds between it and each replacement.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from scipy.special import softmax

from aes_desk.languages.english.errors.edits import EDITS, outputs_of
from aes_desk.models.loading import load_encoder
from aes_desk.models.roberta import TokenVectors
from aes_desk.text.analysed import AnalysedText

_SUSPECT = {"homophone": 0.08, "agreement": 0.2}
"""The chance from which each edit is asked about. For the others, asking gained nothing."""
_CERTAIN = 0.95
_TOKENS_BEFORE, _TOKENS_AFTER = 12, 7
_WORDS_A_QUESTION, _ALWAYS_ASKED = 100, 2
"""A question costs as much as reading some twenty words, so only the likeliest are asked."""


class Opinion(NamedTuple):
    word: int
    outputs: list[int]
    evidence: np.ndarray
    """For each output: the network's log odds against the word as written, the language model's, and 1."""


def reconsidered(text: AnalysedText, tokens: TokenVectors, chances: np.ndarray, weights: np.ndarray) -> np.ndarray:
    revised = chances.copy()
    for word, outputs, evidence in opinions(text, tokens, chances):
        revised[word, :-1] = 0
        revised[word, [0, *outputs]] = softmax(np.append(0, evidence @ weights))
    return revised


def opinions(text: AnalysedText, tokens: TokenVectors, chances: np.ndarray) -> Iterator[Opinion]:
    encoder, left = load_encoder(), _ALWAYS_ASKED + len(text.words) // _WORDS_A_QUESTION
    assert encoder is not None
    for word, options in _suspects(text, chances):
        place = text.word_places[word]
        at, space = tokens.tokens_in(*place), " " * (text.text[place.start - 1 : place.start] == " ")
        cased = str.capitalize if text[place][0].isupper() else str.lower
        ids = {output: encoder.token_id(space + cased(option)) for output, option in options.items()}
        known = {output: token for output, token in ids.items() if token is not None}
        # One mask stands for one token, so it cannot weigh "its" against "it's".
        if at.stop - at.start > 1 or max(options, key=chances[word].__getitem__) not in known:
            continue
        first = max(at.start - _TOKENS_BEFORE, 0)
        last = encoder.masked(tokens.ids[first : at.stop + _TOKENS_AFTER], [at.start - first])
        logits = encoder.logits(last[0], [tokens.ids[at.start], *known.values()])
        own = np.log(chances[word, [0, *known]] + 1e-6)
        yield Opinion(
            word, list(known), np.column_stack([own[1:] - own[0], logits[1:] - logits[0], np.ones(len(known))])
        )
        if not (left := left - 1):
            return


def _suspects(text: AnalysedText, chances: np.ndarray) -> list[tuple[int, dict[int, str]]]:
    """The likeliest first, each with its replacements by output."""
    found = []
    for edit in (edit for edit in EDITS if edit.name in _SUSPECT):
        chance = chances[:, outputs_of(edit)].sum(axis=1)
        is_likeliest = chance >= chances[:, 1:-1].max(axis=1)
        for word in np.flatnonzero(is_likeliest & (chance >= _SUSPECT[edit.name]) & (chance < _CERTAIN)).tolist():
            offered = zip(outputs_of(edit), edit.options(text.words[word]), strict=False)
            if options := {output: option for output, option in offered if option not in ("", text.words[word])}:
                found.append((chance[word], word, options))
    return [(word, options) for _, word, options in sorted(found, key=lambda each: -each[0])]
