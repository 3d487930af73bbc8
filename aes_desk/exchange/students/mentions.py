"""Finds students' names in prose, however a list spells them: "HADDAD, OMAR", "omar haddad" or "haddadomar"."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from itertools import combinations, pairwise, permutations

from aes_desk.exchange.students.names import SPELLED_OUT, parse_name, run_together
from aes_desk.languages.english.dictionary import is_word

_WORD = re.compile(r"\d+|[^\W\d_]+(?:['’](?![sS]\b)[^\W\d_]+)*")
_BETWEEN_NAMES = re.compile(r",?[^\S\n]+|[,._-]|(?<=\b[^\W\d_])\. |")
_MOST_WORDS = 5
_SHORTEST_PART = 3
_MONTHS = ("april", "may", "june", "august")


class Likeness(Enum):
    WHOLE = auto()
    PART = auto()
    """A given name or a surname by itself."""
    DOUBTFUL = auto()
    """As likely an ordinary word, or part of a stranger's name: "Will you", "Martin Luther King"."""


@dataclass(frozen=True)
class Mention:
    start: int
    end: int
    names: frozenset[str]
    """Each listed name that it may be."""
    likeness: Likeness


class NameFinder:
    def __init__(self, names: Iterable[str]) -> None:
        self._whole: dict[str, set[str]] = defaultdict(set)
        self._shortened: dict[str, set[str]] = defaultdict(set)
        """With an initial, or without what may be a middle name. They count where nobody has that very name."""
        self._parts: dict[str, set[str]] = defaultdict(set)
        self._unspaced: dict[str, set[str]] = defaultdict(set)
        for name in set(names):
            # An address holds a name before its @.
            composed = unicodedata.normalize("NFC", name.partition("@")[0]).lower()
            for form in {composed, composed.translate(SPELLED_OUT)}:
                self._add(name, form)

    def find(self, text: str) -> list[Mention]:
        """In reading order. None overlaps another."""
        # Vowel signs and loose accents belong to their words.
        words = list(_WORD.finditer("".join("x" if unicodedata.category(c)[0] == "M" else c for c in text)))
        found = [
            Mention(*match.span(), frozenset(names), Likeness.WHOLE)
            for pattern, names in self._unspaced.items()
            for match in re.finditer(pattern, text)
        ]
        for at in range(len(words)):
            found += self._whole_names(text, words[at : at + _MOST_WORDS])
            found += self._part(text, words, at)
        kept: list[Mention] = []
        for each in sorted(found, key=lambda each: (each.start, -each.end)):
            if not kept or kept[-1].end <= each.start:
                kept.append(each)
        return kept

    def _add(self, name: str, form: str) -> None:
        words = parse_name(form).words[:_MOST_WORDS]
        if not any(map(str.isalpha, words)) and form.isascii():
            return
        letters = "".join(form.replace(",", " ").split())
        # These scripts put no space round a name.
        if letters[1:] and any(unicodedata.east_asian_width(c) == "W" or "ก" <= c <= "๛" for c in letters):
            self._unspaced[r"\s?".join(map(re.escape, letters))].add(name)
        if len(words) == 1 and len(word := words[0]) > _SHORTEST_PART and not is_word(word.title()):
            self._whole[word].add(name)
            # Canvas runs the surname and the given names together, so a stretch of the word may be a name.
            for start, end in combinations(range(len(word) + 1), 2) if name.islower() else ():
                part, at_an_end = word[start:end], start == 0 or end == len(word)
                is_long, is_known = len(part) > _SHORTEST_PART, is_word(part.title())
                if (at_an_end or is_long) if is_known else (at_an_end and is_long and not is_word(part)):
                    self._parts[part].add(name)
                if start == 0 and end > len(word) / 2:
                    self._shortened[part].add(name)
        for size in range(2, len(words) + 1):
            for some in permutations(words, size):
                if words[0] in some or words[-1] in some:
                    self._whole["".join(some)].add(name)
        # "Student" is not the name of Student 12, but Omar's is still Omar with his number after it.
        if len(words := tuple(word for word in words if not word.isdigit())) > 1 or not any(map(str.isdigit, form)):
            for word in words:
                self._parts[word].add(name)
        if len(words) > 1:
            for short in (words[0] + words[-1][0], words[0][0] + words[-1]):
                self._shortened[short].add(name)

    def _whole_names(self, text: str, words: Sequence[re.Match[str]]) -> Iterator[Mention]:
        for size in range(1, len(words) + 1):
            if size > 1 and not _BETWEEN_NAMES.fullmatch(text, words[size - 2].end(), words[size - 1].start()):
                return
            written = [text[slice(*word.span())] for word in words[:size]]
            plain, capitals = list(map(run_together, written)), not any(word[0].islower() for word in written)
            orders = [plain[at:] + plain[:at] for at in range(size)]
            # The list may lack a middle name.
            orders += [[plain[0], plain[-1]]] if size == 3 and capitals else []
            whole, shortened = (
                frozenset(name for order in orders for name in index.get("".join(order), ()))
                for index in (self._whole, self._shortened)
            )
            names = whole or shortened
            if size == 1:
                is_name = not (is_word(plain[0]) or is_word(plain[0].title()))
            else:
                is_name = capitals or not (all(map(is_word, plain)) or "a" in written)
            if names and is_name:
                yield Mention(words[0].start(), words[size - 1].end(), names, Likeness.WHOLE)

    def _part(self, text: str, words: Sequence[re.Match[str]], at: int) -> Iterator[Mention]:
        word = words[at]
        plain, is_lower = run_together(text[slice(*word.span())]), word[0][0].islower()
        if plain not in self._parts or len(plain) < 2:
            return
        if is_lower and (is_word(plain) or len(plain) < _SHORTEST_PART):
            return

        def is_proper(other: re.Match[str]) -> bool:
            ordinary = starts_sentence(text, other.start()) and is_word(other[0].lower())
            return other[0].istitle() and len(other[0]) > 1 and not ordinary

        beside = (
            other
            for one, two in pairwise(words[max(at - 1, 0) : at + 2])
            if text[one.end() : two.start()] == " " and (other := two if one is word else one)
        )
        is_strangers = any(is_proper(other) and run_together(other[0]) not in self._parts for other in beside)
        is_ordinary = is_word(plain) and (starts_sentence(text, word.start()) or not word[0].istitle())
        likeness = Likeness.DOUBTFUL if is_strangers or is_ordinary or plain in _MONTHS else Likeness.PART
        yield Mention(*word.span(), frozenset(self._parts[plain]), likeness)


def replaced(text: str, mentions: Iterable[Mention], stand_in: str) -> str:
    """`stand_in`, such as "a classmate", takes a capital where it starts a sentence."""
    for each in sorted(mentions, key=lambda each: -each.start):
        words = stand_in.capitalize() if starts_sentence(text, each.start) else stand_in
        text = text[: each.start] + words + text[each.end :]
    return text


def starts_sentence(text: str, at: int) -> bool:
    return text[:at].rstrip(" \"“‘'(")[-1:] in ".!?\n"
