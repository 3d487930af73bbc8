"""What a misspelt word was meant to be. Children spell by ear, so its sound counts as much as its letters."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache, lru_cache
from string import ascii_lowercase

from symspellpy.editdistance import DistanceAlgorithm, EditDistance

from aes_desk.text.correction import common_words, nearest_words
from aes_desk.text.dictionary import as_american, is_word, rarity

_SOUNDS = {
    "^kn|^gn": "n",
    "^wr": "r",
    "^wh": "w",
    "^ps": "s",
    "mb$": "m",
    "ph": "f",
    "sch": "sk",
    "(?<=[aeiou])gh": "",
    "[tsc]i(?=[aou])|t?ch|sh": "S",
    "d?g(?=[eiy])": "j",
    "c(?=[eiy])|z": "s",
    "x": "ks",
    "[cq]": "k",
    "^[aeiou]": "A",
    "(?<=.)[aeiouyw]": "",
}
_SOUND = re.compile("|".join(f"({pattern})" for pattern in _SOUNDS))
_SPOKEN = tuple(_SOUNDS.values())
_DOUBLED = re.compile(r"(.)\1+")
_DISTANCE = EditDistance(DistanceAlgorithm.DAMERAU_OSA)
_LONGEST, _RAREST = 30, 4.7


@lru_cache(maxsize=20_000)
def suggestions(word: str) -> dict[str, float]:
    """Words for one in lower case, each with a cost of about 1 for each slip that it supposes."""
    if len(word) > _LONGEST or not (word.isascii() and word.isalpha()):
        return {}
    rarer = (other for other in _one_edit_away(word) if is_word(other) and rarity(other) < _RAREST)
    near = {*nearest_words(word), *rarer, *_by_sound().get(sound(word), ())}
    # Of two spellings that are both right, only the one that the writer was nearer to.
    near = {min(as_american(other), other, key=lambda each: _apart(word, each)) for other in near} - {word}
    return {other: cost(word, other) for other in sorted(near) if is_word(other) or is_word(other.capitalize())}


def sound(word: str) -> str:
    """The consonants as they are spoken: "sooside" and "suicide" are both "sd"."""
    return _DOUBLED.sub(r"\1", _SOUND.sub(lambda match: _SPOKEN[(match.lastindex or 1) - 1], word))


def cost(word: str, other: str) -> float:
    """How unlikely it is that a writer of `word` meant `other`."""
    undoubled = _apart(_DOUBLED.sub(r"\1", word), _DOUBLED.sub(r"\1", other))
    is_shuffled = sorted(word) == sorted(other)
    unlike = (sound(word) != sound(other) and not is_shuffled) + (word[0] != other[0])
    # Writers leave letters out, or swap them, more often than they add them.
    length = 0.3 * (len(other) < len(word) and undoubled > 0) - 0.2 * (len(other) > len(word) or is_shuffled)
    is_name = not is_word(other)
    return 0.4 * (_apart(word, other) + undoubled + unlike + is_name) + length + 0.3 * max(rarity(other), 2) - 0.6


def _apart(word: str, other: str) -> int:
    return _DISTANCE.compare(word, other, 2 * _LONGEST)


def _one_edit_away(word: str) -> Iterator[str]:
    """The speller's index holds only the commonest words."""
    for at in range(1, len(word)):
        head, tail = word[:at], word[at:]
        yield from (head + tail[1:], head + tail[1:2] + tail[0] + tail[2:])
        yield from (head + letter + rest for letter in ascii_lowercase for rest in (tail, tail[1:]))


@cache
def _by_sound() -> dict[str, list[str]]:
    index = defaultdict(list)
    for word in common_words():
        index[sound(word)].append(word)
    return {key: words[:12] for key, words in index.items()}
