"""Words that no dictionary has."""

from collections.abc import Iterator

from aes_desk.annotating.essay import EssayInContext
from aes_desk.text.analysed import analysed
from aes_desk.text.correction import corrected
from aes_desk.text.lexicon import look_up
from aes_desk.values.marks import Mark, MarkKind


def spelling(essay: EssayInContext) -> Iterator[Mark]:
    text, given = essay.text, set(analysed(essay.given).words)
    for word, place in zip(text.words, text.word_places, strict=True):
        if text[place].islower() and word not in given and look_up(word).misspelt and corrected(word) != word:
            yield Mark(MarkKind.LANGUAGE, "spelling", *place, 0.9, "Check the spelling of this word.", corrected(word))
