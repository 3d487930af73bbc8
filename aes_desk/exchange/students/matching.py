"""Joining essays to the rows of a grade sheet, on id and then on name. It never guesses between two students."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from difflib import SequenceMatcher
from functools import lru_cache
from typing import Protocol

from aes_desk.exchange.students.student import Student
from aes_desk.exchange.tables.headers import words

_ALIKE = 0.8
# Comparing every pair of leftovers is for a class, not a corpus.
_MOST_PAIRS = 100_000


class Writer(Protocol):
    @property
    def id(self) -> str: ...
    @property
    def name(self) -> str: ...


@dataclass
class Matching:
    """Both maps are by essay id. An essay in neither has no row."""

    matched: dict[str, Student] = field(default_factory=dict)
    doubtful: dict[str, list[Student]] = field(default_factory=dict)
    """The rows that it may be, likeliest first, for the teacher to settle."""

    def without_essay(self, students: Sequence[Student]) -> list[Student]:
        rows = {student.row.number for student in self.matched.values()}
        return [student for student in students if student.row.number not in rows]


def match(
    writers: Sequence[Writer], students: Sequence[Student], settled: Mapping[str, int | None], by_id: bool = True
) -> Matching:
    by_row = {student.row.number: student for student in students}
    result = Matching({w.id: by_row[row] for w in writers if (row := settled.get(w.id)) and row in by_row})

    def left() -> tuple[list[Writer], list[Student]]:
        decided = settled.keys() | result.matched.keys() | result.doubtful.keys()
        return [writer for writer in writers if writer.id not in decided], result.without_essay(students)

    field_name, column = _best_keys(writers, students, by_id)

    def ours(writer: Writer) -> str:
        return str(getattr(writer, field_name))

    if column is not None:
        for form in (str.casefold, _loose_key):
            found = _same(*left(), lambda w: form(ours(w)), lambda s: form((*s.keys, s.name)[column]))  # noqa: B023
            _accept(result, found, writers, _names_agree if field_name == "id" else lambda writer, student: True)

    def no_other_id(writer: Writer, student: Student) -> bool:
        # Where ids work for the rest of the class, one name under two ids may be two people.
        theirs = student.keys[column] if column is not None and column < len(student.keys) else ""
        return not theirs or _shape(ours(writer)) != _shape(theirs)

    namesakes = Counter(_name_key(student.name) for student in students)

    def sure(writer: Writer, student: Student) -> bool:
        return namesakes[_name_key(student.name)] == 1 and no_other_id(writer, student)

    _accept(result, _same(*left(), lambda w: _name_key(w.name), lambda s: _name_key(s.name)), writers, sure)
    unmatched, free = left()
    if len(unmatched) * len(free) <= _MOST_PAIRS:
        named = {w.id: [student for student in free if _spells_out(w.name, student.name)] for w in unmatched}
        _accept(result, named, writers, sure)
        unmatched, free = left()
        result.doubtful |= {w.id: alike for w in unmatched if (alike := _alike(w, free))}
    return result


def _accept(
    result: Matching,
    found: dict[str, list[Student]],
    writers: Sequence[Writer],
    sure: Callable[[Writer, Student], bool],
) -> None:
    """A match stands only if it is the one possibility for the essay and for the row."""
    claims = Counter(s.row.number for group in (*found.values(), *result.doubtful.values()) for s in group)
    for writer in writers:
        if candidates := found.get(writer.id):
            if len(candidates) == 1 and claims[candidates[0].row.number] == 1 and sure(writer, candidates[0]):
                result.matched[writer.id] = candidates[0]
            else:
                result.doubtful[writer.id] = candidates


def _same(
    writers: list[Writer], students: list[Student], of_writer: Callable[[Writer], str], of_row: Callable[[Student], str]
) -> dict[str, list[Student]]:
    index = defaultdict(list)
    for student in students:
        index[of_row(student)].append(student)
    return {writer.id: index[key] for writer in writers if (key := of_writer(writer)) in index and key}


def _best_keys(writers: Sequence[Writer], students: Sequence[Student], by_id: bool) -> tuple[str, int | None]:
    """The one pair of columns that agrees most: a login must not be taken for another student's number.

    A column headed "Student" may hold ids, so either side's names, which come after its keys, can be one of the pair.
    """
    columns = [set(map(_loose_key, keys)) - {""} for keys in zip(*((*s.keys, s.name) for s in students), strict=True)]
    ids, names = {_loose_key(w.id) for w in writers if by_id}, {_loose_key(w.name) for w in writers}
    hits = {("id", at): len(ids & keys) for at, keys in enumerate(columns)}
    hits |= {("name", at): len(names & keys) for at, keys in enumerate(columns[:-1])}
    return max(hits, key=hits.__getitem__) if any(hits.values()) else ("id", None)


def _loose_key(key: str) -> str:
    """Without an address's domain, a file's ending, the ".0" that a spreadsheet adds or the zeros that it drops."""
    return re.sub(r"@.*|\.(0|docx|pdf|odt|rtf|html|md|txt)$|^0+(?=\d+$)", "", key.casefold())


def _shape(key: str) -> str:
    return re.sub(r"[^\W\d]+", "a", re.sub(r"\d+", "9", _loose_key(key)))


@lru_cache(maxsize=4096)
def _words(name: str) -> tuple[str, ...]:
    return tuple(words(re.sub("['’]", "", name[:200])))


def _name_key(name: str) -> str:
    return " ".join(sorted(_words(name)))


def _spells_out(text: str, name: str) -> bool:
    """Whether a file's name holds the whole name: "Essay 2 - Student One", or Canvas's "onestudent"."""
    parts, found = _words(name), _words(text)
    if len(parts) < 2:
        return False
    orders = {"".join(parts[at:] + parts[:at]) for at in range(len(parts))}
    runs = ("".join(found[start : start + size]) for start in range(len(found)) for size in range(1, len(parts) + 1))
    return not orders.isdisjoint(runs)


def _names_agree(writer: Writer, student: Student) -> bool:
    """Against an id that matches by accident, as when two lists are each numbered from 1."""
    ours, theirs = _words(writer.name), _words(student.name)
    if not ours or not theirs or ours == _words(writer.id) or _spells_out(writer.name, student.name):
        return True
    shorter, longer = sorted((ours, theirs), key=len)
    if len(shorter) == 1 and any(len(word) > 2 and word in shorter[0] for word in longer):
        return True
    return all(any(other.startswith(word) or word.startswith(other) for other in longer) for word in shorter)


def _alike(writer: Writer, students: list[Student]) -> list[Student]:
    ours = _words(writer.name or writer.id.partition("@")[0])
    pieces = re.split(r"[\W_]+", writer.id.casefold())

    def likeness(student: Student) -> float:
        theirs = _words(student.name)
        if any(len(key) > 2 and key.casefold() in pieces for key in student.keys):
            return 2
        if not ours or not theirs:
            return 0
        comparison = SequenceMatcher(None, " ".join(sorted(ours)), " ".join(sorted(theirs)))
        spelling = comparison.ratio() if comparison.quick_ratio() >= _ALIKE else 0
        shared = sum(len(word) > 2 and word in theirs for word in ours)
        return max(spelling, _ALIKE if shared else 0) + shared / 100

    scored = sorted(((likeness(student), student) for student in students), key=lambda pair: -pair[0])
    return [student for score, student in scored if score >= _ALIKE]
