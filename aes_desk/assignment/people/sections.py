"""The assignment's roster: who wrote each essay, who has handed in none, and which section is in view."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain, count

from aes_desk.assignment.intake.writers import held_answers, held_writers
from aes_desk.assignment.penalties import with_penalty
from aes_desk.assignment.people.students import with_answers
from aes_desk.assignment.scoring.scores import Scores
from aes_desk.assignment.session import Operations, Session
from aes_desk.exchange.students.matcher import match
from aes_desk.exchange.students.outcome import Matching, Recogniser
from aes_desk.storage.state import Authorship, Origin, ProjectState, StoredEssay, off_scale
from aes_desk.support.errors import InputError
from aes_desk.support.messages import counted
from aes_desk.text.quiz import is_blank, quiz_text
from aes_desk.values.identity import Answers, Enrolment, Identity, section_names
from aes_desk.values.score_sheet import Penalty


@dataclass(frozen=True)
class Attendance:
    students: Sequence[Enrolment]
    keys: Sequence[int]
    """The essay of each of the matching's writers. The members of a group share one."""
    matching: Matching
    roster: Mapping[str, Enrolment]
    """The assignment's own, which has the section that each student was then in."""
    outsiders: frozenset[int] = frozenset()
    """The students who are known to be of another class than these writers."""

    @cached_property
    def essays(self) -> dict[str, int]:
        """By student id, for the certain matches alone."""
        return {self.students[at].id: self.keys[writer] for writer, at in self.matching.certain.items()}

    @cached_property
    def unsure(self) -> set[str]:
        """The students for whom an essay is proposed."""
        return {self.students[at].id for proposal in self.matching.proposed.values() for at in proposal.students}

    def writer_of(self, student: str) -> Identity | None:
        found = (writer for writer, at in self.matching.certain.items() if self.students[at].id == student)
        return next((self.matching.writers[writer] for writer in found), None)


def attendance(state: ProjectState, students: Sequence[Enrolment], answers: Answers | None = None) -> Attendance:
    """`answers` come from elsewhere; the project's own outrank them."""
    held = held_writers(state)
    writers = [replace(each.identity, place=each.identity.keys[0] or state.essays[each.key].id) for each in held]
    listed = identities(students)
    known = _under_present_names({**(answers or {}), **held_answers(state)}, students, listed)
    return Attendance(students, [each.key for each in held], match(writers, listed, known), state.roster)


def identities(students: Iterable[Enrolment]) -> list[Identity]:
    """With the section as the place, which tells namesakes apart."""
    seen: Counter[tuple[str, str]] = Counter()
    found = []
    for student in students:
        place = student.section or "no section"
        seen[student.identity.label, place] += 1
        count = seen[student.identity.label, place]
        found.append(replace(student.identity, place=place if count == 1 else f"{place} ({count})"))
    return found


def _under_present_names(answers: Answers, students: Sequence[Enrolment], listed: Sequence[Identity]) -> Answers:
    """A former name stands for its student, in essays and in answers, unless it is also someone else's."""
    former = [(at, name) for at, student in enumerate(students) for name in student.formerly]
    if not former:
        return answers
    fitting = match([name for _, name in former], listed).fitting
    former = [(at, name) for index, (at, name) in enumerate(former) if set(fitting.get(index, ())) <= {at}]
    before, now = Recogniser([name for _, name in former]), Recogniser(listed)
    renamed = {(name, now.remembered(at)): True for at, name in former}
    for (writer, student), same in answers.items():
        found = [] if now.find(student) else before.find(student)
        renamed[writer, now.remembered(former[found[0]][0]) if len(found) == 1 else student] = same
    return renamed


NO_SECTION = "No section"


@dataclass(frozen=True)
class Absence:
    student: Enrolment
    reason: str = ""
    """Empty when there is no sign of an essay."""
    is_sure: bool = True


class Sections(Operations):
    """A chosen section narrows what is listed, scored and exported. The model always learns from every grade."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._chosen = ""
        self._known: tuple[tuple, Attendance, dict[str, set[int]]] | None = None

    @property
    def attendance(self) -> Attendance:
        return self._matched()[0]

    @property
    def essays(self) -> dict[str, set[int]]:
        """By section, those of no section last. A group's essay is in each member's."""
        return self._matched()[1]

    @property
    def chosen(self) -> str:
        """Empty for the whole class."""
        return self._chosen if self._chosen and self.essays.get(self._chosen) else ""

    def choose(self, section: str) -> None:
        self._chosen = section

    def in_view(self) -> Collection[int]:
        return self.essays[self.chosen] if self.chosen else self._state.essays.keys()

    def narrowed(self, keys: Iterable[int]) -> list[int]:
        in_view = self.in_view()
        return [key for key in keys if key in in_view]

    def out_of_date(self) -> str:
        """Why the scores in view are behind the project. Another section that waits for its own is no reason."""
        scores = Scores(self._session)
        if not (self._state.roster and (late := scores.late())):
            return scores.out_of_date_for(self.in_view())
        if waiting := scores.unscored(self.narrowed(late)):
            return f"The machine has not yet scored {counted(waiting, 'essay')}."
        return scores.encoder_notice(self.in_view())

    def not_handed_in(self) -> list[Absence]:
        found = absences(self._state, self.attendance)
        return [each for each in found if self.chosen in ("", each.student.section)]

    def penalise(self, students: Iterable[Enrolment], penalty: Penalty) -> None:
        """For those who handed nothing in. Each gets a blank essay, which carries it to the exports."""
        state, keys = self._state, []
        for student in students:
            if student.id in self.attendance.unsure:
                raise InputError(f"An essay may be {student.name}’s. Settle whose it is first, in the library.")
            if (key := self.attendance.essays.get(student.id)) is None:
                state = _with_blank_essay(state, student)
            keys.append(state.last_key if key is None else key)
        label = "Give a zero" if penalty is Penalty.ZERO else "Mark as missing"
        self._session.act(label, with_penalty(state, keys, penalty))

    def _matched(self) -> tuple[Attendance, dict[str, set[int]]]:
        state = self._state
        inputs = (state.essays, state.authorship, state.answers, state.roster)
        if not self._known or any(old is not new for old, new in zip(self._known[0], inputs, strict=True)):
            found = attendance(state if state.roster else ProjectState(), list(state.roster.values()))
            self._known = inputs, found, essays_by_section(state, found)
        return self._known[1:]


def _with_blank_essay(state: ProjectState, student: Enrolment) -> ProjectState:
    key, wanted = state.last_key + 1, student.school_id or student.name
    taken = {essay.id for essay in state.essays.values()} | {each.identity.keys[0] for each in held_writers(state)}
    free = next(id for id in chain([wanted], (f"{wanted} ({number})" for number in count(2))) if id not in taken)
    essay = StoredEssay(free, student.name, quiz_text("" for _ in state.setup.questions), free == student.school_id)
    known = Authorship(other_ids=tuple(id for id in student.identity.keys if id not in ("", free)))
    state = replace(
        state, last_key=key, essays={**state.essays, key: essay}, authorship={**state.authorship, key: known}
    )
    found = attendance(state, list(state.roster.values()))
    if found.essays.get(student.id) == key:
        return state
    # The name alone does not tell them from a namesake.
    writer, listed = found.keys.index(key), list(state.roster).index(student.id)
    return with_answers(state, found.matching.settled(writer, listed, held_answers(state)))


def essays_by_section(state: ProjectState, found: Attendance) -> dict[str, set[int]]:
    sections: dict[str, set[int]] = {name: set() for name in section_names(state.roster.values())}
    for student in state.roster.values():
        if student.id in found.essays:
            sections[student.section].add(found.essays[student.id])
    rest = set(state.essays).difference(*sections.values())
    return sections | ({NO_SECTION: rest} if sections and rest else {})


def absences(state: ProjectState, found: Attendance) -> list[Absence]:
    missing, zeros = [], off_scale(state.grades)
    for student in state.roster.values():
        if (key := found.essays.get(student.id)) is None:
            missing.append(
                Absence(student, "An essay may be theirs", False) if student.id in found.unsure else Absence(student)
            )
        elif zeros.get(key) is Origin.MISSING:
            missing.append(Absence(student, "Marked as missing"))
        elif is_blank(state.essays[key].content) and not state.essays[key].notice:
            missing.append(Absence(student, "Given a zero" if key in zeros else "Their essay has no text"))
    return sorted(missing, key=lambda each: (each.student.section, each.student.name.casefold()))


def with_roster(state: ProjectState, students: Sequence[Enrolment]) -> ProjectState:
    roster = {student.id: student for student in students if student.section}
    return state if roster == state.roster else replace(state, roster=roster)
