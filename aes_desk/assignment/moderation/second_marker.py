"""A colleague's grades, kept beside the teacher's, and the disagreements that are still to settle."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from datetime import UTC, datetime

from aes_desk.assignment.moderation.returns import Returned
from aes_desk.assignment.moderation.samples import BlindSample
from aes_desk.assignment.scoring.scores import Scores
from aes_desk.assignment.scoring.spot_check import SpotChecks
from aes_desk.assignment.session import Operations, Session
from aes_desk.storage.state import ProjectState, SecondGrade, SecondMarking, in_use, penalised
from aes_desk.support.errors import InputError
from aes_desk.values.scales import Scale

Grades = tuple[float | None, ...]
"""In the order of the rubric."""


@dataclass(frozen=True)
class Comparison:
    """One essay that has come back."""

    essay: int
    marking: SecondMarking
    theirs: Grades
    teachers: Grades
    """As they stood before the teacher could see the colleague's."""
    present: Grades
    """The teacher's grades or the machine's scores. All None for a text that has since changed."""
    gap: float
    """How far `theirs` are from `present`, as a share of each scale, summed."""

    @property
    def is_current(self) -> bool:
        return not self.marking.of_earlier_text

    @property
    def is_open(self) -> bool:
        return self.gap > 0 and not self.marking.is_settled

    @property
    def first_difference(self) -> int:
        pairs = enumerate(zip(self.theirs, self.present, strict=True))
        return next((at for at, (theirs, own) in pairs if theirs not in (None, own)), 0)

    @property
    def status(self) -> str:
        if self.marking.of_earlier_text:
            return "Of an earlier text"
        if self.marking.is_settled:
            return "Settled"
        if self.is_open:
            return "To settle"
        return "Agreed" if any(None not in pair for pair in zip(self.theirs, self.present, strict=True)) else "–"


class SecondMarker(Operations):
    def note_sent(self, sample: BlindSample) -> None:
        """No undo step, as the sample's grades could then never be read."""

        def with_sample(state: ProjectState) -> ProjectState:
            sent = {place: each for place, each in sample.markings.items() if place[0] in state.essays}
            return replace(state, second_markings={**state.second_markings, **sent})

        self._session.amend(with_sample)

    def take(self, returned: Returned) -> None:
        """A blank leaves an earlier grade of theirs as it is."""
        state, markings, penalties = self._state, dict(self._state.second_markings), penalised(self._state.grades)
        if not returned.rows.keys() <= markings.keys():
            raise InputError("The essays changed while the file was being read. Read it again.")
        for (key, code), row in returned.rows.items():
            old, grades = markings[key, code], []
            for asked, theirs in zip(old.grades, row.grades, strict=True):
                own = state.grades.get((key, asked.criterion))
                if asked.theirs is None and theirs is not None and own and key not in penalties:
                    scale = state.criteria[asked.criterion].criterion.scale
                    asked = replace(asked, teachers=own.value if scale.is_like(asked.scale) else None)
                grades.append(asked if theirs is None else replace(asked, theirs=theirs))
            new = replace(old, grades=tuple(grades), note=row.note or old.note)
            if new.grades != old.grades:
                new = replace(new, returned_at=datetime.now(UTC), is_settled=False)
            markings[key, code] = new
        self._session.act("Read a second marker’s grades", replace(state, second_markings=markings))
        for key, _ in returned.rows:
            SpotChecks(self._session).withdraw(key)

    def waiting(self) -> int:
        """How many essays are out with a colleague."""
        current = [(key, each) for (key, _), each in self._state.second_markings.items() if not each.of_earlier_text]
        return len({key for key, _ in current} - {key for key, each in current if each.returned_at})

    def comparisons(self, among: Collection[int] | None = None) -> list[Comparison]:
        """The open disagreements first, the widest at the head."""
        state, found = self._state, []
        rubric = in_use(state.criteria)
        for (key, _), marking in state.second_markings.items():
            if not marking.returned_at or (among is not None and key not in among):
                continue
            asked = {each.criterion: each for each in marking.grades}
            pairs = [_on_scale(asked.get(on), criterion.scale) for on, criterion in rubric.items()]
            theirs, teachers = zip(*pairs, strict=True)
            row = Scores(self._session).row(key)
            is_void = marking.of_earlier_text or row.is_penalty
            present = tuple(mark.score if mark and not is_void else None for mark in row.marks)
            gap = sum(
                abs(one - other) / (criterion.scale.high - criterion.scale.low)
                for criterion, one, other in zip(rubric.values(), theirs, present, strict=True)
                if one is not None and other is not None
            )
            found.append(Comparison(key, marking, theirs, teachers, present, gap))
        return sorted(found, key=lambda each: (not each.is_open, -each.gap, each.essay))

    def disagreements(self, among: Collection[int] | None = None) -> list[int]:
        return list(dict.fromkeys(each.essay for each in self.comparisons(among) if each.is_open))

    def settle(self, key: int) -> None:
        """The grade stands as it now is. Where that is a machine score, the teacher has thereby accepted it."""
        scratch = Session(self._state)
        if any(mark and mark.scored_by == "model" for mark in Scores(scratch).row(key).marks):
            Scores(scratch).accept(key)
        markings = {
            place: replace(each, is_settled=True) if place[0] == key and each.returned_at else each
            for place, each in scratch.state.second_markings.items()
        }
        self._session.act("Settle a disagreement", replace(scratch.state, second_markings=markings), key)


def _on_scale(grade: SecondGrade | None, scale: Scale) -> tuple[float | None, float | None]:
    return (grade.theirs, grade.teachers) if grade and grade.scale.is_like(scale) else (None, None)
