"""An essay cut into the passages that are judged one at a time."""

import math
from collections.abc import Iterator

from aes_desk.text.analysed import AnalysedText, Extent
from aes_desk.text.quotations import QUOTATION

_MOST_WORDS, _STRIDE = 36, 16


def passages(text: AnalysedText) -> list[Extent]:
    """Sentences. A quotation stays with its speaker, and writing without full stops is read in overlapping parts."""
    quotations = [match.span() for match in QUOTATION.finditer(text.text)]
    joined: list[Extent] = []
    for sentence in text.sentences:
        if joined and any(start < joined[-1].end and sentence.start < end for start, end in quotations):
            sentence = Extent(joined.pop().start, sentence.end)
        joined.append(sentence)
    return [part for sentence in joined for part in _parts(text, sentence)]


def _parts(text: AnalysedText, sentence: Extent) -> Iterator[Extent]:
    words = text.words_in(sentence)
    if len(words) <= _MOST_WORDS:
        yield sentence
        return
    count = math.ceil(len(words) / _STRIDE)
    for part in range(count - 1):
        first, last = words[len(words) * part // count], words[len(words) * (part + 2) // count - 1]
        yield Extent(text.word_places[first].start, text.word_places[last].end)
