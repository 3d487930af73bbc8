"""“A” before a vowel, and “an” before a consonant."""

from collections.abc import Iterator
from itertools import pairwise

from aes_desk.annotating.essay import EssayInContext
from aes_desk.annotating.language.inflection import indefinite_article
from aes_desk.annotating.language.slip import slip
from aes_desk.text.dictionary import is_word
from aes_desk.text.lexicon import look_up
from aes_desk.values.marks import Mark

_NOTE = "Use “an” before a vowel sound, and “a” before any other."
_EITHER = ("herb", "histor", "homage", "hotel")


def articles(essay: EssayInContext) -> Iterator[Mark]:
    """A capital "A" may be a grade, and "an" before a plural or a verb is a slip for "and"."""
    text = essay.text
    for place, following in pairwise(text.word_places):
        article, word = text[place], text[following]
        if article not in ("a", "an", "An") or text.text[place.end : following.start] != " ":
            continue
        if len(word) > 2 and word.islower() and is_word(word) and not word.startswith(_EITHER):
            fits, tag = indefinite_article(word), look_up(word).tag
            if fits != article.lower() and (tag in ("NN", "JJ") or (fits == "an" and tag in ("VBG", "VBN", "RB"))):
                yield slip(text, "article", place, 0.9, _NOTE, fits)
