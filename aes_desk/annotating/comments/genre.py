"""What kind of writing an essay is, so that a story is not asked for evidence, nor a summary for dialogue."""

import re
from collections.abc import Sequence
from enum import Enum, auto
from itertools import chain, pairwise

from aes_desk.text.lexicon import look_up

CITING = re.compile(
    r"\b(?:the|this) (?:text|article|passage|author|story|excerpt|memoir|poem|novel|reading|source|narrator)\b"
    r"|\b(?:paragraph|para|page|line) \d|\b(?:this|last|first) paragraph\b",
    re.IGNORECASE,
)

_ASKS_FOR_A_STORY = re.compile(r"\b(?:write|tell|describe)\b[^.]{0,30}\b(?:a (?:\w+ )?story|narrative|a time)\b", re.I)
_ASKS_OF_A_READING = re.compile(rf"{CITING.pattern}|\bfrom the essay\b", re.IGNORECASE)
_WRITER = frozenset(["i", "we", "me", "my", "our"])
_PEOPLE = _WRITER | {"he", "she", "him", "her", "his"}
_TIMELESS = frozenset(["is", "are", "am", "has", "can", "can't", "will", "should", "if", "don't", "it's", "you"])
_PAST_IF_ASKED, _PAST, _PAST_DESPITE_OUTLINE = 0.3, 0.55, 0.75
"""The share of past verbs, among those and the timeless words, from which an essay is a story."""
_PEOPLE_SHARE, _CITING_SHARE = 0.03, 0.1
_SHORTEST_INVENTED = 200
"""A shorter text about other people is more likely to retell a reading."""


class Genre(Enum):
    ARGUMENT = auto()
    RESPONSE = auto()
    """A summary of a reading, or an answer about one."""
    STORY = auto()
    OTHER = auto()


def genre_of(sentences: Sequence[Sequence[str]], has_outline: bool, task: str, passage: str) -> Genre:
    """`sentences` are lists of lower-cased words."""
    words, is_asked = list(chain.from_iterable(sentences)), bool(_ASKS_FOR_A_STORY.search(task))
    cites = sum(bool(CITING.search(" ".join(each))) for each in sentences) > _CITING_SHARE * len(sentences)
    if not is_asked and (cites or passage.strip() or _ASKS_OF_A_READING.search(task)):
        return Genre.ARGUMENT if has_outline else Genre.RESPONSE
    past, timeless = _past_verbs(words), sum(word in _TIMELESS for word in words)
    least = _PAST_IF_ASKED if is_asked else _PAST_DESPITE_OUTLINE if has_outline else _PAST
    people = _PEOPLE if is_asked or len(words) >= _SHORTEST_INVENTED else _WRITER
    if past > least * (past + timeless) and sum(word in people for word in words) >= _PEOPLE_SHARE * len(words):
        return Genre.STORY
    return Genre.ARGUMENT if has_outline and not is_asked else Genre.OTHER


def tells(words: Sequence[str]) -> bool:
    """Whether a sentence says what someone did."""
    return _past_verbs(words) > sum(word in _TIMELESS for word in words) and not _PEOPLE.isdisjoint(words)


def _past_verbs(words: Sequence[str]) -> int:
    """The lexicon takes most words in -ed for participles, which they are not after a person."""
    return sum(
        look_up(word).tag == "VBD" or (before in _PEOPLE and word.endswith("ed"))
        for before, word in pairwise(["", *words])
        if word
    )
