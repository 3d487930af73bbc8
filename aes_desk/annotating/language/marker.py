"""Gathers the language marks, and drops those on words that are not the student's or not English."""

import re
from collections.abc import Iterable, Iterator

import numpy as np

from aes_desk.annotating.essay import EssayInContext, Marker
from aes_desk.annotating.language.articles import articles
from aes_desk.annotating.language.capitals import capitals
from aes_desk.annotating.language.grammar import grammar, keep
from aes_desk.annotating.language.phrases import phrases
from aes_desk.annotating.language.run_ons import run_ons
from aes_desk.annotating.language.spelling import spelling
from aes_desk.annotating.results import Annotation
from aes_desk.text.analysed import AnalysedText, Extent
from aes_desk.text.dictionary import rarity
from aes_desk.text.quotations import QUOTATION
from aes_desk.values.marks import Mark

RULES = (phrases, capitals, spelling, articles, run_ons)
CHECKS = (*RULES, grammar)
"""Where two marks overlap, that of the earlier check stands."""

_ADDRESS = re.compile(r"(?<!\S)\S{0,200}(?:://|www\.|\w@\w|\.(?:com|org|edu|gov|net)\b)\S*|(?<!\S)#\w+")
_FEWEST_JUDGED, _MOST_UNKNOWN, _FAMILIAR = 4, 0.55, 4.0


def standing(essay: EssayInContext, found: Iterable[Mark]) -> list[Mark]:
    text, marks = essay.text, []
    taken = np.zeros(len(text.text), dtype=bool)
    spared = [match.span() for pattern in (QUOTATION, _ADDRESS) for match in pattern.finditer(text.text)]
    for start, end in (*spared, *_foreign(text), *essay.copied, *((mark.start, mark.end) for mark in essay.set_aside)):
        taken[start:end] = True
    is_spared = taken.copy()
    for mark in found:
        # A fragment is a whole sentence, which may have slips of its own.
        if not (is_spared if mark.label == "fragment" else taken)[mark.start : mark.end].any():
            taken[mark.start : mark.end] = True
            marks.append(mark)
    return marks


def _foreign(text: AnalysedText) -> Iterator[Extent]:
    for sentence in text.sentences:
        words = [word for number in text.words_in(sentence) if len(word := text.words[number]) > 1 and word.isalpha()]
        unknown = sum(rarity(word) >= _FAMILIAR for word in words)
        if len(words) >= _FEWEST_JUDGED and unknown >= _MOST_UNKNOWN * len(words):
            yield sentence


def _find(essay: EssayInContext) -> Annotation:
    return Annotation(tuple(standing(essay, (mark for check in CHECKS for mark in check(essay)))))


LANGUAGE = Marker(_find, keep)
