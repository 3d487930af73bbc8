"""The likeliest intended spelling of a word."""

from functools import cache, lru_cache
from importlib.resources import files

from symspellpy import SymSpell, Verbosity

# Students misspell common words, and an index of the whole dictionary takes four times as long to build.
_SUGGESTED_WORDS = 20_000
_SHORTEST = 3


@lru_cache(maxsize=100_000)
def corrected(word: str) -> str:
    """The commonest word among those fewest edits away, up to two; else `word`, which is in lower case."""
    known, speller = _dictionary()
    if word in known or len(word) < _SHORTEST or not (word.isascii() and word.isalpha()):
        return word
    return speller.lookup(word, Verbosity.TOP, include_unknown=True)[0].term


@cache
def _dictionary() -> tuple[frozenset[str], SymSpell]:
    lines = (files("symspellpy") / "frequency_dictionary_en_82_765.txt").read_text("utf-8-sig").splitlines()
    counts = {word: int(count) for word, count in map(str.split, lines)}
    speller = SymSpell(max_dictionary_edit_distance=2)
    for word in sorted(counts, key=counts.__getitem__, reverse=True)[:_SUGGESTED_WORDS]:
        speller.create_dictionary_entry(word, counts[word])
    return frozenset(counts), speller
