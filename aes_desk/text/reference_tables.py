"""The tables that scripts/make_reference_tables.py derives from WordNet and MASC."""

from collections.abc import Collection
from functools import cache

from aes_desk.support.bundled import RESOURCES
from aes_desk.text.tagging import stem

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
