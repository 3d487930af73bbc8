"""The repeated character n-grams of some texts, of every length up to 15, from one sort of all their suffixes."""

from collections.abc import Iterator, Sequence

import numpy as np
from scipy import sparse

LONGEST_NGRAM = 15

_MOST_DIGITS = 2**21


class Suffixes:
    """In sorted order an n-gram's occurrences stand together, so it is known by its column of (start, end)."""

    def __init__(self, texts: Sequence[str]) -> None:
        self._text_count = len(texts)
        lengths = np.array([len(text) + 1 for text in texts])
        ends = np.cumsum(lengths) - 1
        points = np.frombuffer(" ".join([*texts, ""]).encode("utf-32-le", "surrogatepass"), dtype=np.uint32)
        letter_of = np.cumsum(np.bincount(points) > 0)
        letters = np.pad(letter_of.astype(np.min_scalar_type(letter_of[-1])).take(points), (0, 2 * LONGEST_NGRAM))
        letters[ends] = 0  # No character is letter 0, so it marks the end of a text.
        order = _sorted(letters, points.size, int(letter_of[-1]) + 1)
        self.owners = np.repeat(np.arange(len(texts), dtype=np.int32), lengths).take(order)
        """The text of each suffix."""
        shared = _shared_letters(letters, order, int(letter_of[-1]).bit_length())
        self._shared = np.append(np.minimum(shared, ends.take(self.owners) - order).astype(np.int8), np.int8(0))

    def ngrams(self) -> Iterator[tuple[np.ndarray, np.ndarray]]:
        """Length by length, the n-grams that occur twice or more, and their weights.

        Most n-grams continue in only one way. Such a chain is given once, at its end, weighted by its length.
        """
        longer_end = np.zeros(self._shared.size, dtype=np.int32)
        for length in range(LONGEST_NGRAM, 0, -1):
            inside = self._shared >= length
            edges = np.flatnonzero(inside[1:] != inside[:-1])
            starts, ends = edges[::2], edges[1::2] + 1
            last = np.flatnonzero(longer_end.take(starts) != ends)
            spans = np.stack([starts.take(last), ends.take(last)])
            longer_end[spans[0]] = spans[1]
            yield spans, length - np.maximum(*self._shared.take(spans)).astype(np.int32)

    def counts(self, spans: np.ndarray) -> sparse.csr_array:
        """A row for each n-gram and a column for each text, with a 1 for each occurrence, not yet summed."""
        sizes = spans[1] - spans[0]
        bounds = np.concatenate([[0], np.cumsum(sizes)]).astype(np.int32)
        places = np.repeat(spans[0] - bounds[:-1], sizes)
        places += np.arange(places.size)
        owners = self.owners.take(places)
        return sparse.csr_array((np.ones_like(owners), owners, bounds), shape=(sizes.size, self._text_count))


def _sorted(letters: np.ndarray, size: int, base: int) -> np.ndarray:
    """The suffixes in order of their first 15 letters or more: a radix sort with a few letters to a digit."""
    most = max(base, min(size, _MOST_DIGITS))
    width = max(width for width in range(1, LONGEST_NGRAM + 1) if base**width <= 8 * most)
    digits = np.zeros(size + LONGEST_NGRAM, dtype=np.int32)
    for offset in range(width):
        digits *= base
        digits += letters[offset : offset + digits.size].astype(np.int32)
    order, bounds = np.arange(size, dtype=np.int32), np.array([0, size], dtype=np.int32)
    for offset in reversed(range(0, LONGEST_NGRAM, width)):
        # Transposing a sparse row is a counting sort, and several times as fast as numpy's argsort.
        order = sparse.csr_array((order, digits[offset:].take(order), bounds), shape=(1, base**width)).tocsc().data
    return order.astype(np.intp)


def _shared_letters(letters: np.ndarray, order: np.ndarray, bits: int) -> np.ndarray:
    """How many leading letters each suffix shares with the one before it."""
    width = min(64 // bits, 8)
    words = np.zeros(order.size + LONGEST_NGRAM, dtype=np.uint64)
    for offset in range(width):
        words <<= bits
        words |= letters[offset : offset + words.size]
    shared = np.zeros(order.size, dtype=np.int8)
    for offset in range(0, LONGEST_NGRAM, width):
        word = words[offset:].take(order)
        difference, more = word[1:] ^ word[:-1], np.zeros(order.size - 1, dtype=np.int8)
        for later_letters in range(width):
            more += (difference < 1 << bits * later_letters).view(np.int8)
        shared[1:] += more * (shared[1:] == offset)
    return np.minimum(shared, LONGEST_NGRAM)
