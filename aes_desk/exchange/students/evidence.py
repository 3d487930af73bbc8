"""What two lists say about who is who, gathered before anything is decided."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from functools import cached_property
from itertools import combinations

from aes_desk.exchange.students.keys import Hit, Key, KeyIndex, is_file_name, parse_key
from aes_desk.exchange.students.names import Name, NameFit, fit, name_words, parse_name, run_together
from aes_desk.values.identity import Identity

# Comparing everyone who shares one word, or every pair of leftovers, is for a class, not a corpus.
_COMMON_WORD = 60
_MOST_PAIRS = 20_000


class Evidence:
    def __init__(self, writers: Sequence[Identity], students: Sequence[Identity]) -> None:
        self._writers, self._students = writers, students
        self._names = [_name(student) for student in students]
        self._by_word: dict[str, set[int]] = defaultdict(set)
        self._by_letters: dict[str, set[int]] = defaultdict(set)
        for student, name in enumerate(self._names):
            self._by_letters[_letters(name)].add(student)
            for word in name.words:
                self._by_word[word].add(student)
        written = [_name(writer) for writer in writers]
        titles = title_words(written, self._by_word)
        self._variants = [variants(name, titles) if titles & set(name.words) else _split(name) for name in written]
        self.keys = KeyIndex(_keys(writers), _keys(students))
        self._fits: dict[int, dict[int, NameFit]] = {}

    def fit(self, writer: int, student: int) -> NameFit:
        return max(fit(variant, self._names[student]) for variant in self._variants[writer])

    def fits(self, writer: int) -> dict[int, NameFit]:
        """The students whose names have anything in common with the writer's, the closest first."""
        if writer not in self._fits:
            found = [(student, self.fit(writer, student)) for student in sorted(self._neighbours(writer))]
            self._fits[writer] = {s: how for s, how in sorted(found, key=lambda pair: -pair[1]) if how}
        return self._fits[writer]

    def _neighbours(self, writer: int) -> set[int]:
        found: set[int] = set()
        for variant in self._variants[writer]:
            holders = [self._by_word[word] for word in set(variant.words) if word in self._by_word]
            found.update(*(some for some in holders if len(some) <= _COMMON_WORD))
            common = [some for some in holders if len(some) > _COMMON_WORD]
            found.update(*(one & other for one, other in combinations(common, 2)))
            found.update(self._by_letters.get(_letters(variant), ()) if variant.words else ())
        return found

    def lookalikes(self, writer: int, students: Collection[int], writers_left: int) -> list[int]:
        """Those of `students` whose names are spelled like the writer's, though no whole word may be the same."""
        address = next((key for key in self._writers[writer].keys if "@" in key), "")
        name = self._variants[writer][0] if self._variants[writer][0].words else parse_name(parse_key(address).bare)
        if writers_left * len(students) > _MOST_PAIRS or not name.words:
            return []
        return [student for student in students if fit(name, self._names[student]) >= NameFit.SPELLING]

    def both_named(self, writer: int, student: int) -> bool:
        return has_name(self._writers[writer]) and has_name(self._students[student])

    def is_named(self, writer: int) -> bool:
        return has_name(self._writers[writer])

    def ids_differ(self, writer: int, student: int) -> bool:
        """One name under two ids may be two people, unless the two lists plainly number everyone differently."""
        person = self._writers[writer]
        differing = {pair for pair in self.keys.differing(writer, student) if not _repeats_name(person, pair[0] - 1)}
        return bool(differing and differing - self._other_numbering)

    def is_borne_out(self, writer: int, hit: Hit) -> bool:
        return self.both_named(writer, hit.student) and self.fit(writer, hit.student) >= NameFit.MIDDLE_NAME

    @cached_property
    def discredited(self) -> set[tuple[int, int]]:
        """Pairs of columns whose keys agree only by chance, as when two lists are each numbered from 1."""
        balance: Counter[tuple[int, int]] = Counter()
        for writer in range(len(self._writers)):
            for hit in self.keys.hits(writer):
                if all(hit.columns) and self.both_named(writer, hit.student):
                    balance[hit.columns] += 1 if self.fit(writer, hit.student) > NameFit.SHARED_WORD else -1
        return {columns for columns, agreeing in balance.items() if agreeing < 0}

    @cached_property
    def _other_numbering(self) -> set[tuple[int, int]]:
        pairs = ((w, s) for w in range(len(self._writers)) for s, how in self.fits(w).items() if how is NameFit.SAME)
        counts = Counter(columns for pair in pairs for columns in self.keys.differing(*pair))
        unrelated = {columns for columns in counts if not self.keys.works(columns)} | self.discredited
        return {columns for columns in unrelated if counts[columns] > 1}


def has_name(identity: Identity) -> bool:
    """A file called "s101" or "rvega" gives that as its id and as its name, and it is no name."""
    words = name_words(identity.name[:200])
    repeats_key = any(name_words(key[:200]) == words for key in identity.keys)
    return bool(words) and not _is_key(identity.name) and not (repeats_key and not re.search(r"\s", identity.name))


def is_better_name(name: str, than: Identity) -> bool:
    """Whether it should stand in for no name, an id, or the "vegarosa" of a Canvas file."""
    run_together = than.name.isalpha() and than.name.islower()
    return bool(name) and name not in than.keys and (run_together or not has_name(than))


def _repeats_name(identity: Identity, column: int) -> bool:
    return column >= 0 and is_file_name(identity.keys[column], identity.name)


def _is_key(name: str) -> bool:
    return bool(re.fullmatch(r"\S*@\S*|[^\W\d]{0,4}\W?\d\S*", name))


def _name(identity: Identity) -> Name:
    """A column headed "ID" may hold names."""
    if identity.name:
        return parse_name("" if _is_key(identity.name) else identity.name, identity.surname)
    return parse_name(next((key for key in identity.keys if key and not re.fullmatch(r"\S*[\d@]\S*", key)), ""))


def _split(name: Name) -> list[Name]:
    return [name] if name.written.replace(" ", "").replace(",", "").isalpha() else variants(name, ())


def _keys(identities: Sequence[Identity]) -> list[list[Key]]:
    return [
        [parse_key(key) for key in ("" if re.search(r"\s", each.name) else each.name, *each.keys)]
        for each in identities
    ]


def _letters(name: Name) -> str:
    return "".join(sorted("".join(name.words)))


_STOCK_WORDS = """essay essays final draft copy of by from for on about and with the a my version v rev revised revision
    edited late new rough assignment homework hw paper report response writing submission resubmission task unit week
    english ela history period p class block persuasive argumentative argument narrative analysis research summary
    doc docx pdf txt odt rtf"""
_BEFORE_A_SUBJECT = ("on", "about", "for")
_BREAK = re.compile(r"\s[-–—]\s|[()\[\]/|:;&+]")
_MOST_WORDS = 30


def title_words(written: Sequence[Name], listed: Collection[str]) -> set[str]:
    """Words that name the work, not a writer: the usual ones, and those that this class's files have in common.

    `listed` has the words of the students' names. Siblings' files share an unlisted half of a surname too, but then
    they also share the listed half.
    """
    company: dict[str, list[set[str]]] = defaultdict(list)
    for name in written:
        for word in set(name.words):
            company[word].append({other for other in name.words if other in listed})
    recurring = {
        word
        for word, beside in company.items()
        if len(beside) >= max(2, len(written) / 4) and all(beside) and not set.intersection(*beside)
    }
    # Where the list itself has "Student 01", a number is a part of a name.
    numbered = 4 * sum(word.isdigit() for word in listed) > len(listed)
    numbers = {word for word in company if word.isdigit() and not numbered}
    return {word for word in {*_STOCK_WORDS.split(), *recurring, *numbers} if word not in listed}


def variants(name: Name, titles: Collection[str]) -> list[Name]:
    """The whole, and each stretch of it between words of the title. Any other word may be part of the name."""
    found = [name]
    for part in _BREAK.split(name.written):
        stretch, is_subject = "", False
        for token in [*re.findall(r"\d+|[^\s\d_.,-]+|.", part)[: 2 * _MOST_WORDS], None]:
            if token is not None and run_together(token) not in titles:
                stretch += token
                continue
            variant, stretch = parse_name(stretch.strip(" _.,-")), ""
            if variant.words and variant.words != name.words and not is_subject:
                found.append(variant)
            is_subject = (token or "").casefold() in _BEFORE_A_SUBJECT
    return found


_SHARE_OF_WORDS = 0.5
_SHARE_OF_PHRASES = 1 / 3
_SHARE_OF_BEGINNING = 0.9


def is_revision(one: str, other: str) -> bool:
    """Two students who answer one question share far fewer of their words and phrases than two drafts do."""
    texts = one.casefold(), other.casefold()
    before, after = (set(text.split()) for text in texts)
    if before and after and len(before & after) >= _SHARE_OF_WORDS * len(before | after):
        return True
    bare = (re.findall(r"\w+", text) for text in texts)
    ours, theirs = (set(zip(words, words[1:], words[2:], strict=False)) for words in bare)
    return len(ours & theirs) >= max(_SHARE_OF_PHRASES * max(len(ours), len(theirs)), 1)


def is_version(one: str, other: str) -> bool:
    """A revision, or a beginning that the other has carried on."""
    fewer, more = sorted((set(one.casefold().split()), set(other.casefold().split())), key=len)
    return is_revision(one, other) or len(fewer & more) >= _SHARE_OF_BEGINNING * len(fewer)
