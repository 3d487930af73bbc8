"""Words that need a capital letter."""

from collections.abc import Iterator

from aes_desk.annotating.essay import EssayInContext
from aes_desk.values.marks import Mark, MarkKind


def capitals(essay: EssayInContext) -> Iterator[Mark]:
    text = essay.text
    for place in text.word_places:
        if text[place] == "i":
            yield Mark(MarkKind.LANGUAGE, "capital", *place, 0.95, "The word “I” always has a capital letter.", "I")
