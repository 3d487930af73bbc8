"""Keeps one student's name out of what is written to another, as when a comment is reused."""

import re
from collections import defaultdict
from collections.abc import Iterator

from aes_desk.storage.state import ProjectState

_WORD = re.compile(r"[^\W\d_]+")
_SHORTEST_GIVEN_NAME = 3


def writers(state: ProjectState, key: int) -> list[str]:
    """Several, for a group's essay."""
    essay, members = state.essays[key], state.authorship[key].members if key in state.authorship else ()
    return [essay.name or essay.id, *(member.name or member.label for member in members)]


class Classmates:
    def __init__(self, state: ProjectState) -> None:
        self._state = state
        members = (member for known in state.authorship.values() for member in known.members)
        self._by_word: dict[str, set[str]] = defaultdict(set)
        names = [each.name for each in state.essays.values()] + [each.name for each in members]
        for name in (*names, *(student.name for student in state.roster.values())):
            for word in _WORD.findall(name):
                self._by_word[word].add(name)

    def unnamed(self, key: int, words: str) -> str:
        """`words` without a classmate's full name, unless the student wrote that name themselves."""
        text, own = self._state.essays[key].text, writers(self._state, key)
        for name in sorted({name for word in _WORD.findall(words) for name in self._by_word.get(word, ())}):
            forms = [form for form in _forms(name) if form not in text and not any(_holds(each, form) for each in own)]
            for form in forms:
                words = re.sub(rf"(?<!\w){re.escape(form)}(?!\w)", _a_classmate, words)
        return words

    def named_in(self, key: int, words: str) -> list[str]:
        """Words that may be a classmate's name. One word can be a character's too, so the teacher must judge."""
        known = set(_WORD.findall(" ".join([*writers(self._state, key), self._state.essays[key].text]).casefold()))
        return [
            word
            for word in dict.fromkeys(_WORD.findall(words))
            if word in self._by_word and len(word) >= _SHORTEST_GIVEN_NAME and word.casefold() not in known
        ]


def _a_classmate(name: re.Match[str]) -> str:
    before = name.string[: name.start()].rstrip(" ")
    return "A classmate" if not before or before[-1] in ".!?\n" else "a classmate"


def _forms(name: str) -> Iterator[str]:
    """As the roster has it and, for "Lee, Ann", as it is spoken. A name of one short word could be any word."""
    if len(name.split()) > 1 or not name.isascii():
        yield name
    family, comma, given = name.partition(",")
    if comma:
        yield f"{given.strip()} {family.strip()}"


def _holds(name: str, other: str) -> bool:
    return set(re.findall(r"\w+", other)) <= set(re.findall(r"\w+", name))
