"""Treebank tokens, Porter stems and part-of-speech tags, from the parts of NLTK and TextBlob that need no download."""

import re
from collections.abc import Collection, Iterator, Sequence
from functools import cache, lru_cache
from importlib.resources import files

from nltk.stem.porter import PorterStemmer
from nltk.tokenize.treebank import TreebankWordTokenizer
from symspellpy import SymSpell, Verbosity
from textblob.en import parser

from aes_desk.support.folders import RESOURCES
from aes_desk.text.tokens import fold

_TAG_SEQUENCE_LENGTHS = (2, 3, 4)
# The tokenizer expects one sentence, and would leave every full stop but the last on its word.
_FULL_STOP = re.compile(r"\.+(?!\d)")
_TOKENIZER = TreebankWordTokenizer()
_STEMMER = PorterStemmer()


def treebank_tokens(text: str) -> list[str]:
    """Words, clitics such as n't, and punctuation marks, in their own letter case."""
    return _TOKENIZER.tokenize(_FULL_STOP.sub(" . ", fold(text)))


def is_word(token: str) -> bool:
    return any(character.isalnum() for character in token)


@lru_cache(maxsize=100_000)
def stem(token: str) -> str:
    return _STEMMER.stem(token)


def tag_sequences(tokens: Sequence[str]) -> Iterator[tuple[str, ...]]:
    """Every run of two to four part-of-speech tags."""
    tags = [_tag(token) for token in tokens]
    for length in _TAG_SEQUENCE_LENGTHS:
        yield from zip(*(tags[start:] for start in range(length)), strict=False)


@lru_cache(maxsize=100_000)
def _tag(token: str) -> str:
    # TextBlob's pattern tagger uses a lexicon and suffixes but no context, so a token's tag can be remembered.
    return parser.find_tags([token])[0][1]


SYNONYMS = RESOURCES / "wordnet" / "synonyms.txt"
TAG_SEQUENCES = RESOURCES / "masc" / "tag-sequences.txt"


@cache
def good_tag_sequences() -> frozenset[tuple[str, ...]]:
    """The runs of part-of-speech tags that occur in edited prose."""
    return frozenset(tuple(line.split()) for line in TAG_SEQUENCES.read_text("utf-8").splitlines())


def synonyms(words: Collection[str]) -> set[str]:
    """Every word that shares a WordNet sense with one of `words`. Stems are compared, so `books` finds `volume`."""
    stems = {stem(word) for word in words}
    # Stemming all of WordNet takes a second; a stem keeps its word's first two letters.
    openings = {word[:2] for word in stems}
    found: set[str] = set()
    for line in SYNONYMS.read_text("utf-8").splitlines() if words else ():
        sense = line.split()
        if any(word[:2] in openings and stem(word) in stems for word in sense):
            found.update(sense)
    return found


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
