"""The repeated character n-grams of some texts, of every length up to 15, from one sort of all their suffixes."""

from collections.abc import Sequence

import numpy as np
from scipy import sparse

LONGEST_NGRAM = 15

_MOST_DIGITS = 2**21


class Suffixes:
    """In sorted order an n-gram's occurrences stand together, so it is known by its start and end."""

    def __init__(self, texts: Sequence[str]) -> None:
        lengths = np.array([len(text) + 1 for text in texts])
        self.longest_text = int(lengths.max())
        points = np.frombuffer(" ".join([*texts, ""]).encode("utf-32-le", "surrogatepass"), dtype=np.uint32)
        letter_of = np.cumsum(np.bincount(points) > 0)
        letters = np.pad(letter_of.astype(np.min_scalar_type(letter_of[-1])).take(points), (0, 2 * LONGEST_NGRAM))
        ends = np.cumsum(lengths) - 1
        letters[ends] = 0  # No character is letter 0, so it marks the end of a text.
        order = _sorted(letters, points.size, int(letter_of[-1]) + 1)
        shared = _shared_letters(letters, order, int(letter_of[-1]).bit_length())
        room = np.full(points.size, LONGEST_NGRAM, dtype=np.int8)
        for left in reversed(range(LONGEST_NGRAM)):
            room[np.maximum(ends - left, 0)] = left
        self.owners = np.repeat(np.arange(len(texts), dtype=np.min_scalar_type(len(texts))), lengths).take(order)
        """The text of each suffix."""
        self.shared = np.append(np.minimum(shared, room.take(order)), np.int8(0))
        """How many letters each suffix shares with the one before it, and a last 0."""

    def common_lengths(self, most: int) -> np.ndarray:
        """For each suffix, the length up to which its n-grams occur more than `most` times."""
        ahead = _sliding(np.minimum, np.pad(self.shared[1:], (0, most - 1)), most)
        return _sliding(np.maximum, np.pad(ahead, (most, 0)), most + 1)

    def ngrams(self, lengths: np.ndarray) -> np.ndarray:
        """Rows of (start, end, weight), by start, for the n-grams that are within their suffixes' `lengths`.

        Most n-grams continue in only one way. Such a chain is given once, at its end, weighted by its length.
        """
        shared = np.minimum(self.shared, np.append(lengths, np.int8(0)))
        steps = np.flatnonzero(shared[1:] != shared[:-1])
        levels, found = np.append(np.int8(0), shared[1:].take(steps)), []
        longer_end = np.zeros(steps.size, dtype=np.intp)
        for length in range(LONGEST_NGRAM, 0, -1):
            inside = levels >= length
            edges = np.flatnonzero(inside[1:] != inside[:-1]).reshape(-1, 2)
            first, last = edges[longer_end.take(edges[:, 0]) != edges[:, 1]].T
            longer_end[first] = last
            weights = length - np.maximum(levels.take(first), levels.take(last + 1))
            found.append(np.column_stack([steps.take(first), steps.take(last) + 1, weights]))
        ngrams = np.concatenate(found)
        return ngrams.take(np.argsort(ngrams[:, 0]), axis=0)


def _sliding(extreme: np.ufunc, values: np.ndarray, width: int) -> np.ndarray:
    """The least or greatest of every `width` values in a row."""
    for step in _doublings(width):
        values = extreme(values[:-step], values[step:])
    return values


def _doublings(width: int) -> list[int]:
    """1, 2, 4 and so on, and what is left: the steps by which one value comes to cover `width`."""
    return [min(2**power, width - 2**power) for power in range((width - 1).bit_length())]


def _sorted(letters: np.ndarray, size: int, base: int) -> np.ndarray:
    """The suffixes in order of their first 15 letters or more: a radix sort with a few letters to a digit.

    Transposing a sparse row is a counting sort, and several times as fast as NumPy's sort on some processors.
    """
    width = max(width for width in range(1, LONGEST_NGRAM + 1) if base**width <= 8 * max(base, min(size, _MOST_DIGITS)))
    digits = np.zeros(size + LONGEST_NGRAM, dtype=np.int32)
    for offset in range(width):
        digits *= base
        digits += letters[offset : offset + digits.size].astype(np.int32)
    # Few of the possible digits occur, and a short table of counts stays in the cache.
    numbers = np.cumsum(np.bincount(digits) > 0, dtype=np.int32) - 1
    digits, shape = numbers.take(digits), (1, numbers[-1] + 1)
    order, bounds = np.arange(size, dtype=np.int32), np.array([0, size], dtype=np.int32)
    for offset in reversed(range(0, LONGEST_NGRAM, width)):
        order = sparse.csr_array((order, digits[offset:].take(order), bounds), shape=shape).tocsc().data
    return order.astype(np.intp)


def _shared_letters(letters: np.ndarray, order: np.ndarray, bits: int) -> np.ndarray:
    """How many letters each suffix shares with the one before it."""
    width, size = 64 // bits, order.size
    words = letters.astype(np.uint64) << 64 - bits
    for step in _doublings(width):
        words[:-step] |= words[step:] >> bits * step
    shared = np.zeros(size, dtype=np.int8)
    for offset in range(0, LONGEST_NGRAM, width):
        word = words[offset:].take(order)
        difference, more = word[1:] ^ word[:-1], np.zeros(size - 1, dtype=np.int8)
        for length in range(1, min(width, LONGEST_NGRAM - offset) + 1):
            more += (difference < 1 << 64 - bits * length).view(np.int8)
        shared[1:] += more * (shared[1:] == offset)
    return shared
