"""Whether two texts are versions of one essay."""

import re

_SHARE_OF_WORDS = 0.5
_SHARE_OF_PHRASES = 1 / 3
_SHARE_OF_BEGINNING = 0.9


def is_revision(one: str, other: str) -> bool:
    """Two students who answer one question share far fewer of their words and phrases than two drafts do."""
    texts = one.casefold().split(), other.casefold().split()
    before, after = map(set, texts)
    if before and after and len(before & after) >= _SHARE_OF_WORDS * len(before | after):
        return True
    ours, theirs = (set(zip(words, words[1:], words[2:], strict=False)) for words in map(_bare, texts))
    return len(ours & theirs) >= max(_SHARE_OF_PHRASES * max(len(ours), len(theirs)), 1)


def is_version(one: str, other: str) -> bool:
    """A revision, or a beginning that the other has carried on."""
    fewer, more = sorted((set(one.casefold().split()), set(other.casefold().split())), key=len)
    return is_revision(one, other) or len(fewer & more) >= _SHARE_OF_BEGINNING * len(fewer)


def _bare(words: list[str]) -> list[str]:
    return re.findall(r"\w+", " ".join(words))
