"""The teacher's decisions on the machine's marks."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from aes_desk.assignment.key_points import corrected
from aes_desk.assignment.scoring.concerns import Concerns, concern_marks
from aes_desk.assignment.session import Operations
from aes_desk.storage.state import ProjectState
from aes_desk.text.annotation import Annotation
from aes_desk.values.marks import Author, Mark, MarkKind, MarkStatus, in_reading_order, with_decisions

_UNDO_LABELS = {
    MarkStatus.ACCEPTED: "Accept marks",
    MarkStatus.REJECTED: "Reject marks",
    MarkStatus.SUGGESTED: "Reopen marks",
}


class Marks(Operations):
    """Only decided marks are stored, each whole, so that what a student reads never depends on a later analysis."""

    def kept(self, key: int) -> tuple[Mark, ...]:
        """The teacher's own marks and those that they decided, in reading order."""
        return self._state.marks.get(key, ())

    def decide(self, marks: Mapping[int, Sequence[Mark]], status: MarkStatus, label: str = "") -> None:
        """`marks` are by essay. `SUGGESTED` takes a decision back."""
        state, changed = self._state, {}
        for key, chosen in marks.items():
            others = [
                kept
                for kept in self.kept(key)
                if kept.author is Author.TEACHER or not any(kept.stands_for(mark) for mark in chosen)
            ]
            settled = [] if status is MarkStatus.SUGGESTED else [replace(mark, status=status) for mark in chosen]
            changed[key] = others + settled
        if status is MarkStatus.REJECTED:
            state = _without_remarks_on(state, marks)
        about = next(iter(marks)) if len(marks) == 1 else None
        self._session.act(label or _UNDO_LABELS[status], with_marks(state, changed), about)

    def accept_unseen(self, marks: Mapping[int, Sequence[Mark]]) -> None:
        Concerns(self._session).require_read()
        self.decide(marks, MarkStatus.ACCEPTED)

    def undecided(self, annotations: Mapping[int, Annotation], kind: MarkKind) -> dict[int, list[Mark]]:
        """The marks that may be accepted unseen: those of one kind that lie in no concern."""
        found = {}
        for key, annotation in annotations.items():
            marks = decided(self._state, key, annotation).marks
            concerns = [mark for mark in marks if mark.kind is MarkKind.CONCERN]
            found[key] = [
                mark
                for mark in marks
                if (mark.kind, mark.status) == (kind, MarkStatus.SUGGESTED)
                and not any(mark.overlaps(concern.start, concern.end) for concern in concerns)
            ]
        return {key: marks for key, marks in found.items() if marks}


def decided(state: ProjectState, key: int, annotation: Annotation) -> Annotation:
    """The machine's annotation of an essay, with the teacher's marks and decisions."""
    kept = [*state.marks.get(key, ()), *concern_marks(state, key)]
    marks, points = with_decisions(annotation.marks, kept), corrected(state, key, annotation.points)
    answers = tuple(
        replace(answer, points=corrected(state, key, answer.points, question))
        for question, answer in zip(state.setup.questions, annotation.answers, strict=False)
    )
    return replace(annotation, marks=marks, points=points, answers=answers)


def has_concern(state: ProjectState, key: int, annotation: Annotation) -> bool:
    """One that the teacher has not dismissed."""
    found = [mark for mark in annotation.marks if mark.kind is MarkKind.CONCERN]
    marks = with_decisions(found, concern_marks(state, key))
    return any(mark.kind is MarkKind.CONCERN and mark.status is not MarkStatus.REJECTED for mark in marks)


def with_marks(state: ProjectState, changed: Mapping[int, Iterable[Mark]]) -> ProjectState:
    """`state` with all the marks of some essays replaced."""
    marks = {**state.marks, **{key: in_reading_order(each) for key, each in changed.items()}}
    return replace(state, marks={key: each for key, each in marks.items() if each})


def _without_remarks_on(state: ProjectState, rejected: Mapping[int, Sequence[Mark]]) -> ProjectState:
    """An approved remark must not outlive the mark on which it rests."""
    kept = {
        key: tuple(remark for remark in state.remarks[key] if not any(map(remark.rests_on, marks)))
        for key, marks in rejected.items()
        if key in state.remarks
    }
    return replace(state, remarks={**state.remarks, **kept}) if kept else state
