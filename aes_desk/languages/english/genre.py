"""What kind of writing an essay is, so that a story is not asked for evidence, nor a summary for dialogue."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import chain, pairwise
from math import log, sqrt

from aes_desk.languages.english.lexicon import look_up
from aes_desk.text.annotation import Genre
from aes_desk.values.essays import Task

CITING = re.compile(
    r"\b(?:the|this) (?:text|article|passage|author|story|excerpt|memoir|poem|novel|reading|source|narrator)\b"
    r"|\b(?:paragraph|para|page|line) \d|\b(?:this|last|first) paragraph\b",
    re.IGNORECASE,
)

_ASKS_FOR_A_STORY = re.compile(r"\b(?:write|tell|describe)\b[^.]{0,30}\b(?:a (?:\w+ )?story|narrative|a time)\b", re.I)
_ASKS_OF_A_READING = re.compile(rf"{CITING.pattern}|\bfrom the essay\b", re.IGNORECASE)
_ASKS_TO_INFORM = re.compile(r"\b(explanatory|inform|informative|informational|explain|summar\w+|describe)\b", re.I)
_ASKS_TO_ARGUE = re.compile(r"\b(argu\w+|persua\w+|convinc\w+|position|agree|do you think|should \w+[^.?]*\?)", re.I)
_TAKES_A_SIDE = re.compile(r"\b(should|i (think|believe|agree|disagree)|in my opinion|reasons)\b")
_WRITER = frozenset(["i", "we", "me", "my", "our"])
_PEOPLE = _WRITER | {"he", "she", "him", "her", "his"}
_TIMELESS = frozenset(["is", "are", "am", "has", "can", "can't", "will", "should", "if", "don't", "it's", "you"])
_PAST_IF_ASKED, _PAST = 0.3, 0.55
"""The share of past verbs, among those and the timeless words, from which an essay is a story."""
_PEOPLE_SHARE, _CITING_SHARE = 0.03, 0.1
_SHORTEST_INVENTED = 200
"""A shorter text about other people is more likely to retell a reading."""


def genre_of(sentences: Sequence[Sequence[str]], task: Task) -> Genre:
    words, is_asked = list(chain.from_iterable(sentences)), bool(_ASKS_FOR_A_STORY.search(task.text))
    is_argued = argues(words)
    cites = sum(bool(CITING.search(" ".join(each))) for each in sentences) > _CITING_SHARE * len(sentences)
    if not is_asked and (cites or task.passage.strip() or _ASKS_OF_A_READING.search(task.text)):
        return Genre.ARGUMENT if is_argued else Genre.RESPONSE
    # An argument may be all anecdote, but for its opening.
    if not is_asked and (is_argued or _TAKES_A_SIDE.search(" ".join(filter(None, chain(*sentences[:1]))))):
        return Genre.ARGUMENT if is_argued else Genre.OTHER
    past, timeless = _past_verbs(words), sum(word in _TIMELESS for word in words)
    least = _PAST_IF_ASKED if is_asked else _PAST
    people = _PEOPLE if is_asked or len(words) >= _SHORTEST_INVENTED else _WRITER
    if past > least * (past + timeless) and sum(word in people for word in words) >= _PEOPLE_SHARE * len(words):
        return Genre.STORY
    return Genre.OTHER


def asks_to_inform(task: str) -> bool:
    return bool(_ASKS_TO_INFORM.search(task)) and not _ASKS_TO_ARGUE.search(task)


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


GENRES = ("argument", "story", "answer")
FEWEST_WORDS = 100

_LENGTH_STEPS = (130, 170, 220, 300)
_MAY_BE_STORY = 0.25
"""Calling a story's ending a conclusion is worse than leaving an argument unmarked."""


def argues(words: Sequence[str]) -> bool:
    """By a linear model, whose weights scripts/marks/train_genre.py makes. False for a story or a short answer."""
    from scipy.special import softmax

    from aes_desk.models.weights import shipped_weights

    if len(words := [word for word in words if word]) < FEWEST_WORDS:
        return False
    weights = shipped_weights("marks/genre")
    argument, story, _ = softmax(weights.linear("out", genre_features(words, weights["vocabulary"].tolist())))
    return bool(argument >= 0.5 and story < _MAY_BE_STORY)


def genre_features(words: Sequence[str], vocabulary: Sequence[str]) -> list[float]:
    """The shares of some common words and of each part of speech, and the length. None of them names a topic."""
    counts = Counter(words) + Counter(look_up(word).tag for word in words)
    shares = [sqrt(100 * counts[term] / len(words)) for term in vocabulary]
    return shares + [3 * min(log(len(words) / step), 0) for step in _LENGTH_STEPS]
