"""Recognising the people of a teacher's earlier answers in today's lists."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from aes_desk.exchange.students.keys import is_file_name, parse_key
from aes_desk.exchange.students.names import parse_name
from aes_desk.values.identity import Answers, Identity


class Recogniser:
    """Another download has other rows and columns, and another assignment other file names, for the same people."""

    def __init__(self, people: Sequence[Identity]) -> None:
        self._people = people
        self._by_name: dict[tuple[str, ...], list[int]] = defaultdict(list)
        for index, person in enumerate(people):
            self._by_name[_name(person)].append(index)

    def find(self, saved: Identity) -> list[int]:
        keys = _keys(saved)
        found = []
        for index in self._by_name.get(_name(saved), ()):
            person = self._people[index]
            same_keys = keys & _keys(person) if keys else _name(saved) or saved.place
            if same_keys and saved.place in ("", person.place):
                found.append(index)
        return found

    def remembered(self, index: int, bound: bool = False) -> Identity:
        """How an answer names this person: by their place too only where it is `bound` or nothing else will do."""
        person = self._people[index]
        anywhere = replace(person, place="")
        return anywhere if not bound and self.find(anywhere) == [index] else person


def lasting(answers: Answers) -> Answers:
    """Those that hold for another assignment too."""
    return {pair: yes for pair, yes in answers.items() if not any(person.place for person in pair)}


def _name(person: Identity) -> tuple[str, ...]:
    name = parse_name(person.name)
    return (*name.words, name.suffix) if name.words else ()


def _keys(person: Identity) -> set[tuple[str, str]]:
    keys = [parse_key(key) for key in person.keys if key and not is_file_name(key, person.name)]
    return {(key.bare, key.domain) for key in keys}
