"""Passages that an essay repeats from itself or copies from elsewhere."""

from collections.abc import Iterator, Sequence

from aes_desk.text.tokens import fold, words

RUN = 8
"""This many identical words in a row are reuse, not chance."""

Run = tuple[str, ...]


def runs(tokens: Sequence[str], length: int = RUN) -> Iterator[Run]:
    return zip(*(tokens[offset:] for offset in range(length)), strict=False)


def runs_of(text: str) -> frozenset[Run]:
    return frozenset(runs(words(fold(text))))


def repeated_words(tokens: Sequence[str]) -> list[bool]:
    """Which words belong to a run that has come before."""
    length = min(RUN, max(2, len(tokens) // 2))  # A very short essay can be doubled too.
    first_at: dict[Run, int] = {}
    starts = [at for at, run in enumerate(runs(tokens, length)) if first_at.setdefault(run, at) < at]
    return covered(starts, length, len(tokens))


def copied_words(tokens: Sequence[str], given: frozenset[Run]) -> list[bool]:
    """Which words belong to one of the `given` runs."""
    return covered([at for at, run in enumerate(runs(tokens)) if run in given] if given else [], RUN, len(tokens))


def covered(starts: Sequence[int], length: int, size: int) -> list[bool]:
    covered = [False] * size
    for start in starts:
        covered[start : start + length] = [True] * length
    return covered
