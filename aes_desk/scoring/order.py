"""The order in which to grade."""

from collections.abc import Sequence

from aes_desk.text.tokens import WORD, fingerprint


def grading_order(texts: Sequence[str]) -> list[int]:
    """A random order drawn from the texts themselves, with empty essays last.

    Any prefix is a fair sample of the class, so the estimates stay unbiased. Neither the order of the rows nor a late
    essay reshuffles it.
    """
    return sorted(range(len(texts)), key=lambda essay: (not WORD.search(texts[essay]), fingerprint(texts[essay])))
