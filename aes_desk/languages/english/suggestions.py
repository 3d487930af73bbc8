"""What a misspelt word was meant to be. Children spell by ear, so its sound counts as much as its letters."""

import re
from functools import cache, lru_cache

from symspellpy import SymSpell, Verbosity
from symspellpy.editdistance import DistanceAlgorithm, EditDistance

from aes_desk.languages.english.dictionary import (
    common_words,
    is_word,
    one_slip_away,
    rarity,
    sound,
    sounding_like,
    undoubled,
)

_SPELLINGS = {
    "^su(?=re|gar)": "shu",
    "(?<=[nrt])ough$|(?<=l)augh": "uf",
    "[ao]ugh(?=t)|a[uw]": "o",
    "eigh|a[iy]|a(?=[^aeiou]e[sd]?$)": "A",
    "igh|i(?=[^aeiou]e[sd]?$)": "I",
    "e[aei]|ie|y$": "E",
    "oa|ow$|o(?=[^aeiou]e[sd]?$)": "O",
    "oo|ew|ue$|u(?=[^aeiou]e[sd]?$)": "U",
    "(?<=..)e(?=d?$)|(?<=.[^csxzgh])e(?=s$)|^k(?=n)|^w(?=r)|(?<=w)h|t(?=ch)": "",
    "[eiuo]r": "R",
    "ph": "f",
    "[ts]i(?=on)": "sh",
    "c(?=[eiy])|z": "s",
    "ck|c(?!h)": "k",
}
_SPELLING = re.compile("|".join(f"({pattern})" for pattern in _SPELLINGS))
_SPOKEN = tuple(_SPELLINGS.values())
_DISTANCE = EditDistance(DistanceAlgorithm.DAMERAU_OSA)
_LONGEST, _RAREST = 30, 4.7


@lru_cache(maxsize=20_000)
def suggestions(word: str) -> dict[str, float]:
    """Words for one in lower case, each with a cost of about 1 for each slip that it supposes."""
    if len(word) > _LONGEST or not (word.isascii() and word.isalpha()):
        return {}
    nearest = (found.term for found in _speller().lookup(word, Verbosity.CLOSEST))
    rarer = (other for other, _ in one_slip_away(word) if is_word(other) and rarity(other) < _RAREST)
    near = {*nearest, *rarer, *sounding_like(word)} - {word}
    return {other: cost(word, other) for other in sorted(near) if is_word(other) or is_word(other.capitalize())}


def pronounced(word: str) -> str:
    """A rough sound with its vowels: the same for "wate" and "wait", and for "thot" and "thought"."""
    return undoubled(_SPELLING.sub(lambda match: _SPOKEN[(match.lastindex or 1) - 1], word))


def cost(word: str, other: str) -> float:
    """How unlikely it is that a writer of `word` meant `other`."""
    singly = _apart(undoubled(word), undoubled(other))
    is_shuffled = sorted(word) == sorted(other)
    unlike = (sound(word) != sound(other) and not is_shuffled) + (word[0] != other[0])
    # Writers leave letters out, or swap them, more often than they add them.
    length = 0.3 * (len(other) < len(word) and singly > 0) - 0.2 * (len(other) > len(word) or is_shuffled)
    is_name = not is_word(other)
    slips = _apart(word, other) + singly + unlike
    if pronounced(word) == pronounced(other):
        slips, length = min(slips, 2), min(length, 0)
    return 0.4 * (slips + is_name) + length + 0.3 * max(rarity(other), 2) - 0.6


def _apart(word: str, other: str) -> int:
    return _DISTANCE.compare(word, other, 2 * _LONGEST)


@cache
def _speller() -> SymSpell:
    """Students misspell common words, and an index of the whole dictionary takes four times as long to build."""
    speller = SymSpell(max_dictionary_edit_distance=2, prefix_length=5)  # The same words, in half the building.
    for word in common_words():
        speller.create_dictionary_entry(word, 1)
    return speller
