"""A long text cut into the windows that the encoder reads one at a time."""

import math
import re
from itertools import pairwise

import numpy as np

WINDOW = 254
"""Tokens, besides the two that open and close a window. Attention costs the square of this."""

_SENTENCE_END = re.compile(r"[.!?][\"'”’)]*(?=\s)|\n(?!\n)")


def windows(text: str, token_ends: np.ndarray) -> list[slice]:
    """Runs of tokens of about equal length, each ending with a sentence where one ends near enough."""
    count = len(token_ends)
    sentence_ends = np.searchsorted(token_ends, [match.end() for match in _SENTENCE_END.finditer(text)], side="right")
    cuts = [0]
    while (left := count - cuts[-1]) > WINDOW:
        even = cuts[-1] + left // math.ceil(left / WINDOW)
        near = sentence_ends[(sentence_ends >= even - WINDOW // 4) & (sentence_ends <= cuts[-1] + WINDOW)]
        cuts.append(int(near[np.abs(near - even).argmin()]) if near.size else even)
    return [slice(start, stop) for start, stop in pairwise([*cuts, count]) if stop > start]
