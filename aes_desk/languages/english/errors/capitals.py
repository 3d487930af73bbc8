"""Words that need a capital letter."""

import re
from collections.abc import Iterator

from aes_desk.languages.english.dictionary import is_word, rarity
from aes_desk.languages.english.suggestions import suggestions
from aes_desk.languages.markers import EssayInContext
from aes_desk.text.analysed import Extent, analysed
from aes_desk.text.annotation import capitalised, slip
from aes_desk.values.marks import Mark

_I = re.compile(r"(?<![^\s,.])i(?:['’](?:m|ve|ll|d))?(?=[\s,?!])")
_FULL_STOP_BEFORE = re.compile(r"(?:(?<!\.\w)(?<=[a-z]{2}) ?\.|[a-z][?!])\s+$")
_ALSO_OBSCURE_WORDS = ("english", "french", "german", "japan", "june", "july")
_WELL_KNOWN, _SHORTEST_NAME, _EASY_SLIP = 4.4, 5, 1.25


def capitals(essay: EssayInContext) -> Iterator[Mark]:
    text, given = essay.text, analysed(essay.given)
    for match in _I.finditer(text.text):
        note = "The word “I” always has a capital letter."
        yield slip(text, "capital", Extent(*match.span()), 0.97, note, capitalised(match[0]))
    for sentence in text.sentences:
        place = text.word_places[text.words_in(sentence)[0]]
        follows_stop = not place.start or _FULL_STOP_BEFORE.search(text.text, max(place.start - 12, 0), place.start)
        if place.start == sentence.start and follows_stop and text[place].islower() and is_word(text[place]):
            yield slip(text, "capital", place, 0.9, "Begin a sentence with a capital letter.", capitalised(text[place]))
    as_given = {given[place] for place in given.word_places}
    for place in text.word_places:
        if (word := text[place]).islower() and word not in as_given and _is_name(word):
            yield slip(text, "capital", place, 0.9, "A name begins with a capital letter.", capitalised(word))


def _is_name(word: str) -> bool:
    """Such as "english" and "friday". An obscure name, or one much like a common word, is likelier a misspelling."""
    if word in _ALSO_OBSCURE_WORDS:
        return True
    if len(word) < _SHORTEST_NAME or is_word(word) or not is_word(word.capitalize()):
        return False
    rivals = (other for other, cost in suggestions(word).items() if cost < _EASY_SLIP and is_word(other))
    return rarity(word) < _WELL_KNOWN and not any(rarity(other) < rarity(word) - 0.5 for other in rivals)
