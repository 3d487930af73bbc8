"""The assignment's roster, and the one section on which the teacher may be working."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace

from aes_desk.assignment.people.attendance import Attendance, attendance
from aes_desk.assignment.scoring.scores import Scores
from aes_desk.assignment.session import Operations, Session
from aes_desk.storage.state import ProjectState
from aes_desk.support.messages import counted
from aes_desk.values.identity import Enrolment, section_names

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

    def _matched(self) -> tuple[Attendance, dict[str, set[int]]]:
        state = self._state
        inputs = (state.essays, state.authorship, state.answers, state.roster)
        if not self._known or any(old is not new for old, new in zip(self._known[0], inputs, strict=True)):
            found = attendance(state if state.roster else ProjectState(), list(state.roster.values()))
            self._known = inputs, found, essays_by_section(state, found)
        return self._known[1:]


def essays_by_section(state: ProjectState, found: Attendance) -> dict[str, set[int]]:
    sections: dict[str, set[int]] = {name: set() for name in section_names(state.roster.values())}
    for student in state.roster.values():
        if student.id in found.essays:
            sections[student.section].add(found.essays[student.id])
    rest = set(state.essays).difference(*sections.values())
    return sections | ({NO_SECTION: rest} if sections and rest else {})


def absences(state: ProjectState, found: Attendance) -> list[Absence]:
    missing = []
    for student in state.roster.values():
        if (key := found.essays.get(student.id)) is None:
            missing.append(
                Absence(student, "An essay may be theirs", False) if student.id in found.unsure else Absence(student)
            )
        elif not (state.essays[key].text or state.essays[key].notice):
            missing.append(Absence(student, "What they handed in has no text"))
    return sorted(missing, key=lambda each: (each.student.section, each.student.name.casefold()))


def with_roster(state: ProjectState, students: Sequence[Enrolment]) -> ProjectState:
    roster = {student.id: student for student in students if student.section}
    return state if roster == state.roster else replace(state, roster=roster)
