"""What the matcher found, how the teacher's answer changes it, and whom an earlier answer is about."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import cached_property

from aes_desk.exchange.students.keys import is_file_name, parse_key
from aes_desk.exchange.students.names import parse_name
from aes_desk.support.messages import listed, quoted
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


class Doubt(StrEnum):
    """Why a match is only proposed."""

    NAME_DISAGREES = "the id and the name disagree"
    ID_DIFFERS = "the name is the same, but the id is another"
    OTHER_DOMAIN = "the address is at another domain"
    OTHER_COLUMN = "the number is in another column than the rest of the class’s"
    OTHER_NUMBERING = "the same ids belong to other names in the two lists"
    OTHER_SECTION = "the name is the same, but the section is another"
    OTHER_CLASS = "the name is the same, but the classmates are others"
    SEVERAL_FIT = "more than one student fits"
    CONTESTED = "another essay fits the same student"
    ID_IN_NAME = "the id is only a part of the essay’s"
    PART_OF_NAME = "only a part of the name agrees"
    SIMILAR_NAME = "the names are only alike"
    SHARED_WORD = "only one word of the name agrees"


@dataclass(frozen=True)
class Proposal:
    students: tuple[int, ...]
    """The likeliest first."""
    reason: Doubt


@dataclass(frozen=True)
class Matching:
    """Writers and students are known by their indices. No student is certain for two writers."""

    writers: Sequence[Identity]
    students: Sequence[Identity]
    answers: Answers
    certain: Mapping[int, int]
    proposed: Mapping[int, Proposal]
    fitting: Mapping[int, Sequence[int]] = field(default_factory=dict)
    """The students to whom each writer's own id and name point, whatever became of them."""

    @property
    def unmatched(self) -> list[int]:
        return [at for at in range(len(self.writers)) if at not in self.certain and at not in self.proposed]

    @property
    def without_essay(self) -> list[int]:
        """The students who are certain for no writer."""
        taken = set(self.certain.values())
        return [at for at in range(len(self.students)) if at not in taken]

    def doubts(self) -> list[str]:
        """A sentence for each proposal."""
        return [
            f"{quoted(self.writers[writer].label)} was not matched, since {proposal.reason}: "
            f"it may be {listed(map(self.described, proposal.students))}."
            for writer, proposal in self.proposed.items()
        ]

    def described(self, student: int) -> str:
        """With the row where the label alone would not say which is meant."""
        person = self.students[student]
        alone = self._labels[person.label] == 1
        return person.label if alone or not person.place else f"{person.label}, {person.place}"

    @cached_property
    def _labels(self) -> Counter[str]:
        return Counter(student.label for student in self.students)

    def settled(self, writer: int, student: int | None, earlier: Answers | None = None) -> Answers:
        """The `earlier` answers, by default this matching's, and that the writer is that student, or none offered."""
        ours, theirs = Recogniser(self.writers), Recogniser(self.students)
        proposal = self.proposed.get(writer)
        offered = proposal.students if proposal else ()
        refused = {*offered, *self.fitting.get(writer, ())}
        # The next essay signed "Alex" may be the other Alex's.
        bound = len(refused) > 1 and not (proposal and proposal.reason is Doubt.SHARED_WORD)
        bound = bound or bool(proposal and proposal.reason is Doubt.OTHER_CLASS)
        # A student has one essay, so whoever else had or wanted this one gives way.
        rivals = {at for at, other in self.certain.items() if other == student}
        rivals.update(at for at, each in self.proposed.items() if each.students[0] == student)
        answers = {}
        for (saved, other), yes in (self.answers if earlier is None else earlier).items():
            writers, students = ours.find(saved), theirs.find(other)
            if writers == [writer] and students:
                refused.update(students)
                bound = bound or bool(saved.place)
            elif yes and writers and students == [student]:
                rivals.update(writers)
            else:
                answers[saved, other] = yes
        # Nor is it a lasting answer that an essay is not by the student whose very name it bears.
        person = ours.remembered(writer, bound or (proposal is None and writer in self.fitting))
        answers |= {(person, theirs.remembered(other)): False for other in refused if other != student}
        if student is not None:
            chosen = theirs.remembered(student)
            answers |= {(ours.remembered(at, bound=True), chosen): False for at in rivals - {writer}}
            answers[person, chosen] = True
        return answers
