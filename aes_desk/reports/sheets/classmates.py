"""Keeps one student's name out of what is written to another, as when a comment is reused."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping

from aes_desk.storage.state import StoredEssay

_WORD = re.compile(r"[^\W\d_]+")
_SHORTEST_GIVEN_NAME = 3


class Classmates:
    def __init__(self, essays: Mapping[int, StoredEssay]) -> None:
        self._essays = essays
        self._by_word: dict[str, set[str]] = defaultdict(set)
        for essay in essays.values():
            for word in _WORD.findall(essay.name):
                self._by_word[word].add(essay.name)

    def unnamed(self, key: int, words: str) -> str:
        """`words` without a classmate's full name, unless the student wrote that name themselves."""
        own = self._essays[key]
        for name in sorted({name for word in _WORD.findall(words) for name in self._by_word.get(word, ())}):
            forms = [form for form in _forms(name) if form not in own.text and not _holds(own.name, form)]
            for form in forms:
                words = re.sub(rf"(?<!\w){re.escape(form)}(?!\w)", "a classmate", words)
        return words

    def named_in(self, key: int, words: str) -> list[str]:
        """Words that may be a classmate's name. One word can be a character's too, so the teacher must judge."""
        own = self._essays[key]
        known = set(_WORD.findall(f"{own.name} {own.text}".casefold()))
        return [
            word
            for word in dict.fromkeys(_WORD.findall(words))
            if word in self._by_word and len(word) >= _SHORTEST_GIVEN_NAME and word.casefold() not in known
        ]


def _forms(name: str) -> Iterator[str]:
    """As the roster has it and, for "Lee, Ann", as it is spoken. A name of one short word could be any word."""
    if len(name.split()) > 1 or not name.isascii():
        yield name
    family, comma, given = name.partition(",")
    if comma:
        yield f"{given.strip()} {family.strip()}"


def _holds(name: str, other: str) -> bool:
    return set(re.findall(r"\w+", other)) <= set(re.findall(r"\w+", name))
