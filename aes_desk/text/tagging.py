"""Treebank tokens, Porter stems and part-of-speech tags, from the parts of NLTK and TextBlob that need no download."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache

from nltk.stem.porter import PorterStemmer
from nltk.tokenize.treebank import TreebankWordTokenizer
from textblob.en import parser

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
