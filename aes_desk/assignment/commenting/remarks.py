"""Strengths and next steps: drafts, the teacher's approval and the teacher's own wording."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from functools import cache
from statistics import fmean

from aes_desk.assignment.commenting.marks import decided, with_marks
from aes_desk.assignment.not_essays import not_essays_of
from aes_desk.assignment.rubrics import share_of
from aes_desk.assignment.scoring.concerns import Concerns
from aes_desk.assignment.scoring.scores import Scores
from aes_desk.assignment.session import Operations
from aes_desk.feedback.drafting import draft
from aes_desk.feedback.similar import Profile, suggested
from aes_desk.feedback.wording import worded
from aes_desk.languages.known import TEMPLATES
from aes_desk.languages.templates import BLANK
from aes_desk.storage.state import in_use, without
from aes_desk.support.errors import InputError
from aes_desk.text.annotation import Annotation
from aes_desk.values.marks import MarkKind, MarkStatus, Remark


class Remarks(Operations):
    """Each `Annotation` is the machine's, without the teacher's decisions."""

    def approved(self, key: int) -> tuple[Remark, ...] | None:
        """None until the teacher approves, which they may do with no remark left."""
        return self._state.remarks.get(key)

    def draft(self, key: int, annotation: Annotation) -> tuple[Remark, ...]:
        state = self._state
        if key in not_essays_of(state):
            return ()
        return draft(
            state.essays[key].text,
            decided(state, key, annotation),
            task=state.setup.task,
            criteria=list(in_use(state.criteria).values()),
            standing=self._standing(key),
            wordings=state.wordings,
        )

    def approve(self, remarks: Mapping[int, Sequence[Remark]], annotations: Mapping[int, Annotation]) -> None:
        """The slips that the remarks quote are accepted with them, so that the sheet shows where they are."""
        state, marks = self._state, {}
        for key, chosen in remarks.items():
            quoted = (
                replace(mark, status=MarkStatus.ACCEPTED)
                for mark in decided(state, key, annotations.get(key, Annotation())).marks
                if (mark.kind, mark.status) == (MarkKind.LANGUAGE, MarkStatus.SUGGESTED)
                and any(remark.rests_on(mark) for remark in chosen)
            )
            marks[key] = [*state.marks.get(key, ()), *quoted]
        approved = {**state.remarks, **{key: tuple(chosen) for key, chosen in remarks.items()}}
        about = next(iter(remarks)) if len(remarks) == 1 else None
        self._session.act("Approve feedback", replace(with_marks(state, marks), remarks=approved), about)

    def approve_drafts(self, annotations: Mapping[int, Annotation]) -> int:
        """Returns how many essays had a draft to approve. What is approved already stays as it is."""
        if len(annotations) > 1:
            Concerns(self._session).require_read()
        drafts = {key: self.draft(key, each) for key, each in annotations.items() if key not in self._state.remarks}
        drafts = {key: remarks for key, remarks in drafts.items() if remarks}
        self.approve(drafts, annotations)
        return len(drafts)

    def withdraw(self, keys: Collection[int]) -> None:
        remarks = without(self._state.remarks, set(keys).__contains__)
        about = next(iter(keys)) if len(keys) == 1 else None
        self._session.act("Withdraw feedback", replace(self._state, remarks=remarks), about)

    def wording(self, topic: str) -> str:
        return self._state.wordings.get(topic, TEMPLATES[topic].wording())

    def reword(self, topic: str, wording: str) -> None:
        """For every essay, approved or not, but for a remark that the teacher rewrote by hand."""
        state, wording = self._state, " ".join(wording.split())
        if wording.count(BLANK) != 1:
            raise InputError(f"Keep {BLANK} in the wording, once. It stands for each student’s own words.")
        wordings = {**state.wordings, topic: wording}
        if wording == TEMPLATES[topic].wording():
            del wordings[topic]

        def reworded(remark: Remark) -> Remark:
            is_stock = remark.topic == topic and remark.text == worded(topic, remark.quote, state.wordings)
            return replace(remark, text=worded(topic, remark.quote, wordings)) if is_stock else remark

        remarks = {key: tuple(map(reworded, each)) for key, each in state.remarks.items()}
        self._session.act("Change wording", replace(state, wordings=wordings, remarks=remarks))

    def from_bank(self, key: int, annotations: Mapping[int, Annotation]) -> list[str]:
        """Saved comments that the teacher gave to similar essays, and not yet to this one."""
        state = self._state
        if key not in annotations:
            return []
        written = {other: " ".join(text.split()) for other, text in state.comments.items() if other in annotations}
        profile = cache(lambda essay: self._profile(essay, annotations[essay]))
        given = {
            comment: [profile(other) for other, text in written.items() if comment in text]
            for comment in state.comment_bank.values()
            if comment not in written.get(key, "")
        }
        return suggested(profile(key), given)

    def _standing(self, key: int) -> dict[str, float]:
        row, criteria = Scores(self._session).row(key), in_use(self._state.criteria).values()
        scored = ((criterion, mark) for criterion, mark in zip(criteria, row.marks, strict=True) if mark)
        return {
            criterion.name: share_of(criterion.scale, mark.score) for criterion, mark in scored if not row.is_penalty
        }

    def _profile(self, key: int, annotation: Annotation) -> Profile:
        state = self._state
        shares = [
            share_of(criterion.scale, grade.value)
            for on, criterion in in_use(state.criteria).items()
            if (grade := state.grades.get((key, on)))
        ]
        return Profile.of(state.essays[key].text, decided(state, key, annotation), fmean(shares) if shares else None)
