"""Ids, logins and addresses: which listed students a writer's keys point to, and which they speak against."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

from aes_desk.exchange.students.names import name_words

# A login at one of these says nothing about who has that login at a school.
_PUBLIC_MAIL = re.compile(r"(gmail|googlemail|outlook|hotmail|live|yahoo|icloud|me|aol|proton|protonmail|gmx)\.[a-z.]+")
_DECORATION = re.compile(r"^[#']|'$|@.*|\.(0+|docx?|pdf|odt|rtf|html?|md|txt)$")


@dataclass(frozen=True)
class Key:
    exact: str
    bare: str
    """Without an address's domain, a file's ending, the ".0" that a spreadsheet adds or the zeros that it drops."""
    domain: str

    @property
    def is_word(self) -> bool:
        return not re.search(r"[\d@]", self.exact)

    @property
    def shape(self) -> str:
        return re.sub(r"\d", "9", re.sub(r"[^\W\d]+", "a", self.bare))


@lru_cache(maxsize=65_536)
def parse_key(written: str) -> Key:
    exact = " ".join(written[:200].casefold().split())
    return Key(exact, re.sub(r"^0+(?=\d+$)", "", _DECORATION.sub("", exact)), exact.partition("@")[2])


def is_file_name(key: str, name: str) -> bool:
    """Whether an id only repeats the name, perhaps beside a title."""
    words = set(name_words(name[:200]))
    return len(words) > 1 and "@" not in key and words <= set(name_words(key[:400]))


@dataclass(frozen=True)
class Hit:
    student: int
    columns: tuple[int, int]
    """The writer's and the student's."""
    key: Key
    other_domain: bool


class KeyIndex:
    """Each one's first key is their name if that is one word, since a column headed "Student" may hold ids."""

    def __init__(self, writers: Sequence[Sequence[Key]], students: Sequence[Sequence[Key]]) -> None:
        self._writers, self._students = writers, students
        self._holders: dict[str, list[tuple[int, int]]] = defaultdict(list)
        for student, keys in enumerate(students):
            for column, key in enumerate(keys):
                if key.bare:
                    self._holders[key.bare].append((student, column))
        domains = Counter(key.domain for keys in (*writers, *students) for key in keys if key.domain)
        usual = [domain for domain, count in domains.items() if 2 * count > domains.total()]
        self._school = next((domain for domain in usual if not _PUBLIC_MAIL.fullmatch(domain)), "")
        self._hits = [list(self._find(keys)) for keys in writers]
        self._agreeing = Counter(pair for hits in self._hits for pair in {hit.columns for hit in hits})

    def _find(self, keys: Sequence[Key]) -> Iterator[Hit]:
        for ours, key in enumerate(keys):
            found = self._holders.get(key.bare, ())
            holders = [(student, at) for student, at in found if ours or at or not key.is_word]
            exact = [(student, at) for student, at in holders if self._students[student][at].exact == key.exact]
            for student, theirs in exact or holders:
                yield Hit(student, (ours, theirs), key, not exact and self._at_other_domain(key, student, theirs))

    def _at_other_domain(self, key: Key, student: int, column: int) -> bool:
        if not key.domain:
            return False
        known = {other.domain for other in self._students[student] if other.domain}
        return key.domain not in ({self._students[student][column].domain} - {""} or known or {self._school})

    def hits(self, writer: int) -> list[Hit]:
        """A number in a stray column does not count beside a key in the column that the class uses."""
        found = self._hits[writer]
        return [hit for hit in found if not self.is_stray(hit)] or found

    def is_stray(self, hit: Hit) -> bool:
        """Two columns of numbers overlap by chance, so a number counts only in the one that agrees most."""
        most = max(count for (ours, _), count in self._agreeing.items() if ours == hit.columns[0])
        return hit.key.bare.isdigit() and self._agreeing[hit.columns] < most

    def mentioned(self, writer: int) -> list[int]:
        """The students whose key is a piece of the writer's, as 101 is of "101_essay"."""
        keys = [key for key in self._writers[writer] if not key.domain]
        pieces = [piece for key in keys for piece in re.split(r"[\W_]+", key.bare) if 2 < len(piece) < len(key.bare)]
        return [student for piece in pieces for student, _ in self._holders.get(parse_key(piece).bare, [])]

    def differing(self, writer: int, student: int) -> set[tuple[int, int]]:
        """The pairs of columns in which the two have different keys that look to be of one kind."""
        return {
            (ours, theirs)
            for ours, key in enumerate(self._writers[writer])
            for theirs, other in enumerate(self._students[student])
            if key.bare and other.bare and key.bare != other.bare and self._comparable(key, other, (ours, theirs))
        }

    def _comparable(self, key: Key, other: Key, columns: tuple[int, int]) -> bool:
        if (key.is_word and not columns[0]) or (other.is_word and not columns[1]):
            return False
        if key.domain and key.domain != (other.domain or self._school):
            return False  # Anyone may have a private address as well.
        if self.works(columns):
            return key.bare.isdigit() == other.bare.isdigit() and " " not in key.bare
        return key.domain == other.domain and (bool(key.domain) or (key.shape == other.shape and "9" in key.shape))

    def works(self, columns: tuple[int, int]) -> bool:
        """Whether these two columns have a key in common."""
        return columns in self._agreeing
