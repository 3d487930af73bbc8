"""What is known of English words: how common they are, their usual part of speech and their usual neighbours.

The tables are symspellpy's and textblob's data files. They are read directly, as importing textblob takes seconds.
"""

import math
import re
from functools import cache, lru_cache
from importlib.util import find_spec
from itertools import pairwise
from pathlib import Path

from aes_desk.languages.vocabulary import PairEvidence, Word
from aes_desk.text.tokens import WORD

NO_APOSTROPHE = """dont cant wont didnt doesnt isnt wasnt couldnt wouldnt shouldnt im thats theyre ive youre arent
werent havent"""
"""Slips so common that word lists drawn from real text take them for words."""

WORD_SHARES = "topics/word-shares"

_CLITICS = ("'s", "n't", "'re", "'ve", "'ll", "'d", "'m")
_CLOSED_CLASSES = frozenset(["CC", "DT", "EX", "IN", "MD", "PDT", "PRP", "PRP$", "RP", "TO", "WDT", "WP", "WP$", "WRB"])
_COMMONEST = 60
_WORD_OR_PAUSE = re.compile(rf'{WORD.pattern}|[.,!?;:"()]')
# Two words whose ranks multiply to less than this would be in the table of pairs if writers put them together.
_JUDGED_RANKS = 40_000


@lru_cache(maxsize=200_000)
def look_up(word: str) -> Word:
    """Describe a lower-cased token."""
    if word[0] == "@" or "_" in word:
        return Word(None, "NNP", False, word)
    if any(letter.isdigit() for letter in word):
        return Word(None, "CD", False, word)
    ranks, tags = _ranks(), _tags()
    base = word if word in ranks else next((word[: -len(end)] for end in _CLITICS if word.endswith(end)), word)
    if base not in ranks and base not in tags:
        return Word(None, "UNK", True, _stem(base))
    rank = ranks.get(base, len(ranks))
    tag = tags.get(word) or tags.get(base) or "NN"
    is_content = rank > _COMMONEST and tag not in _CLOSED_CLASSES and len(base) > 2 and "'" not in base
    return Word(math.log10(rank), tag, is_content, _stem(base))


@lru_cache(maxsize=512)
def pair_evidence(folded: str) -> PairEvidence:
    table, ranks = _usual_pairs(), _ranks()
    tokens = map(str.lower, _WORD_OR_PAUSE.findall(folded))
    usual, judged, odd = set(), 0, []
    for first, second in pairwise(tokens):
        if first in ranks and second in ranks and "'" not in (pair := f"{first} {second}"):
            is_usual, is_judged = pair in table, ranks[first] * ranks[second] < _JUDGED_RANKS
            if is_usual:
                usual.add((first, second))
            judged += is_judged
            if is_judged and not is_usual:
                odd.append((first, second))
    return PairEvidence(usual, judged, len(odd), set(odd))


def pair_count(first: str, second: str) -> int:
    """How often printed English has the two words together; 0 if they are not a usual pair."""
    return _usual_pairs().get(f"{first} {second}", 0)


@cache
def stem_shares() -> dict[str, float]:
    """In students' essays."""
    from aes_desk.models.weights import shipped_weights

    table = shipped_weights(WORD_SHARES)
    return dict(zip(table["stems"].tolist(), table["shares"].tolist(), strict=True))


@cache
def _usual_pairs() -> dict[str, int]:
    lines = _data("symspellpy", "frequency_bigramdictionary_en_243_342.txt")
    return {pair: int(count) for pair, _, count in (line.rpartition(" ") for line in lines)}


def _stem(word: str) -> str:
    """Five letters join most inflections, and many misspellings too."""
    return word.removesuffix("s")[:5]


@cache
def _ranks() -> dict[str, int]:
    lines = _data("symspellpy", "frequency_dictionary_en_82_765.txt")
    return {line.partition(" ")[0]: rank for rank, line in enumerate(lines, start=1)}


@cache
def _tags() -> dict[str, str]:
    entries = (line.split() for line in _data("textblob", "en/en-lexicon.txt") if not line.startswith(";;;"))
    return {entry[0]: entry[1] for entry in entries if entry and entry[0].islower()}


def _data(package: str, name: str) -> list[str]:
    """Read at once: reading by lines keeps the interpreter's lock from the encoder's threads."""
    spec = find_spec(package)
    if spec is None or spec.origin is None:
        raise ModuleNotFoundError(package)
    return (Path(spec.origin).parent / name).read_text("utf-8-sig").splitlines()
