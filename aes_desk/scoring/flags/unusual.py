"""Essays unlike any that the teacher graded, for which the model has nothing to go on."""

from collections.abc import Iterator
from math import log, sqrt

import numpy as np

from aes_desk.scoring.flags.evidence import ClassGrading, ClassTexts
from aes_desk.scoring.flags.not_english import unknown_share
from aes_desk.text.tokens import sentences, words
from aes_desk.values.results import Flag, FlagKind

_DEVIATIONS = 3.0
# Each trait of an essay's outline, with what lying far below or above the graded essays means.
_OUTLINE_WORDS = (
    ("is much shorter than", "is much longer than"),
    ("has much shorter sentences than", "has much longer sentences than"),
    ("has far fewer unrecognised spellings than", "has many more unrecognised spellings than"),
    ("uses much shorter words than", "uses much longer words than"),
)


def unusual(texts: ClassTexts, grading: ClassGrading) -> Iterator[tuple[int, Flag]]:
    graded = [essay for essay in grading.graded if words(texts.own[essay])]
    if len(graded) < 3:
        return
    outlines = np.array([_outline(text) for text in texts.own])
    seen, margin = outlines[graded], _DEVIATIONS * np.nanstd(outlines, axis=0) + 1e-6
    for side, beyond in enumerate([outlines < seen.min(axis=0) - margin, outlines > seen.max(axis=0) + margin]):
        for essay, trait in np.argwhere(beyond).tolist():
            yield essay, Flag(FlagKind.UNUSUAL, f"It {_OUTLINE_WORDS[trait][side]} any essay you graded.")


def _outline(folded: str) -> tuple[float, ...]:
    tokens = words(folded)
    if not tokens:
        return (np.nan,) * len(_OUTLINE_WORDS)
    sentence_length = log((len(tokens) + 17) / (len(sentences(folded)) + 1))
    word_length = (sum(map(len, tokens)) + 80) / (len(tokens) + 20)
    return sqrt(len(tokens)), sentence_length, sqrt(unknown_share(folded)), word_length
