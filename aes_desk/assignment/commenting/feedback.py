"""What the teacher tells students: comments, highlights, the comment bank, and approved strengths and next steps."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial
from statistics import fmean

from aes_desk.assignment.cascade import gets_feedback
from aes_desk.assignment.commenting.marks import decided, has_concern, with_marks
from aes_desk.assignment.quiz import marked_answers
from aes_desk.assignment.rubrics import share_of
from aes_desk.assignment.scoring.concerns import Concerns
from aes_desk.assignment.scoring.scores import Scores
from aes_desk.assignment.session import Operations, Session
from aes_desk.feedback.drafting import draft
from aes_desk.feedback.levels import in_keeping
from aes_desk.feedback.similar import Profile, suggested
from aes_desk.feedback.wording import worded
from aes_desk.languages.known import TEMPLATES
from aes_desk.languages.templates import BLANK, INVENTED_QUOTATION, MISSING_POINT, POINT_MADE
from aes_desk.storage.state import in_use, without
from aes_desk.support.errors import InputError
from aes_desk.support.messages import Progress, reported, silent
from aes_desk.text.annotation import Annotation
from aes_desk.values.marks import Mark, MarkKind, MarkStatus, Remark, highlight


class Feedback(Operations):
    def comment(self, key: int) -> str:
        return self._state.comments.get(key, "")

    def set_comment(self, key: int, text: str) -> None:
        """Edits that follow one another are one undo step, so this can be called as the teacher types."""
        comments = self._state.comments
        comments = {**comments, key: text} if text.strip() else without(comments, key.__eq__)
        self._session.act("Comment", replace(self._state, comments=comments), key, join=True)

    def highlights(self, key: int) -> list[Mark]:
        """In reading order."""
        return [mark for mark in self._state.marks.get(key, ()) if mark.kind is MarkKind.HIGHLIGHT]

    def highlight(self, key: int, start: int, end: int, note: str = "") -> None:
        """Mark a stretch, or change the note on one that is marked."""
        if not 0 <= start < end <= len(self._state.essays[key].text):
            raise InputError("Select some of the essay's text to highlight.")
        marks = [*self._other_marks(key, start, end), highlight(start, end, note.strip())]
        self._session.act("Highlight", with_marks(self._state, {key: marks}), key)

    def remove_highlight(self, key: int, mark: Mark) -> None:
        marks = self._other_marks(key, mark.start, mark.end)
        self._session.act("Remove highlight", with_marks(self._state, {key: marks}), key)

    @property
    def bank(self) -> tuple[str, ...]:
        return tuple(self._state.comment_bank.values())

    def add_to_bank(self, text: str) -> None:
        bank, text = self._state.comment_bank, text.strip()
        if text and text not in bank.values():
            bank = {**bank, max(bank, default=0) + 1: text}
            self._session.act("Add to comment bank", replace(self._state, comment_bank=bank))

    def remove_from_bank(self, text: str) -> None:
        bank = self._state.comment_bank
        remaining = without(bank, lambda position: bank[position] == text)
        self._session.act("Remove from comment bank", replace(self._state, comment_bank=remaining))

    def insert_from_bank(self, keys: Sequence[int], text: str) -> None:
        """Add a comment to each of these essays that does not have it yet."""
        if len(keys) > 1:
            Concerns(self._session).require_read()
        lacking = (key for key in keys if text not in self.comment(key).splitlines())
        comments = {
            **self._state.comments,
            **{key: f"{self.comment(key).rstrip()}\n{text}".lstrip() for key in lacking},
        }
        about = keys[0] if len(keys) == 1 else None
        self._session.act("Insert comment", replace(self._state, comments=comments), about)

    def _other_marks(self, key: int, start: int, end: int) -> list[Mark]:
        same = (MarkKind.HIGHLIGHT, start, end)
        return [mark for mark in self._state.marks.get(key, ()) if (mark.kind, mark.start, mark.end) != same]


Drafts = dict[str, tuple[Remark, ...]]


@dataclass
class Drafting:
    """The slow part of drafting one essay's remarks. It is done once, here or in another process."""

    calls: Mapping[str, partial[tuple[Remark, ...]]]
    """By the name of a quiz's question. An essay has one, with no name."""
    drafts: Drafts | None = None

    def __call__(self, progress: Progress = silent) -> Drafts:
        if self.drafts is None:
            self.drafts = {name: call() for name, call in self.calls.items()}
        return self.drafts

    @property
    def is_done(self) -> bool:
        return self.drafts is not None or not self.calls

    @property
    def inputs(self) -> list[object]:
        return [(name, call.args, call.keywords) for name, call in self.calls.items()]


class Remarks(Operations):
    """Each `Annotation` is the machine's, without the teacher's decisions."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._draftings: dict[tuple[int, bool], Drafting] = {}

    def approved(self, key: int) -> tuple[Remark, ...] | None:
        """None until the teacher approves, which they may do with no remark left. None that a score now contradicts."""
        state = self._state
        if key not in state.remarks:
            return None
        return in_keeping(state.remarks[key], list(in_use(state.criteria).values()), self.standing(key), state.wordings)

    def draft(self, key: int, annotation: Annotation, names_points: bool = True) -> tuple[Remark, ...]:
        """`names_points` is for a draft that the teacher reads before a student can."""
        drafts = self.drafting(key, annotation, names_points)()
        if not self._state.setup.questions:
            return drafts.get("", ())
        # On an answer, only what was checked against the key points or the passage. Full marks or none need no praise.
        standing = self.standing(key)
        return tuple(
            replace(each, text=f"{name}: {each.text}")
            for name, remarks in drafts.items()
            for each in remarks
            if each.topic in (POINT_MADE, MISSING_POINT, INVENTED_QUOTATION)
            and not (each.is_strength and standing.get(name) in (0, 1))
        )

    def drafting(self, key: int, annotation: Annotation, names_points: bool = True) -> Drafting:
        """Once this has been called, `draft` is quick until something that it rests on changes."""
        state, standing, own = self._state, self.standing(key), decided(self._state, key, annotation)
        call = partial(partial, draft, wordings=state.wordings, names_points=names_points)
        if not gets_feedback(state, key) or (state.setup.questions and has_concern(state, key, annotation)):
            calls = {}
        elif state.setup.questions:
            calls = {
                name: call(text, marked, task=task, standing={name: standing[name]} if name in standing else {})
                for name, text, marked, task in marked_answers(state, key, own)
            }
        else:
            criteria = list(in_use(state.criteria).values())
            calls = {"": call(state.essays[key].text, own, task=state.setup.task, criteria=criteria, standing=standing)}
        known = self._draftings.get((key, names_points))
        if not known or known.inputs != Drafting(calls).inputs:
            known = self._draftings[key, names_points] = Drafting(calls)
        return known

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

    def approve_drafts(
        self, annotations: Mapping[int, Annotation], is_read: bool = False, progress: Progress = silent
    ) -> int:
        """Returns how many essays had a draft to approve. What is approved already stays as it is.

        Unless the teacher has read them, the drafts give no key point away.
        """
        if len(annotations) > 1:
            Concerns(self._session).require_read()
        waiting = reported([key for key in annotations if key not in self._state.remarks], "Drafting", progress)
        drafts = {key: remarks for key in waiting if (remarks := self.draft(key, annotations[key], is_read))}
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
        if key not in annotations or not state.comment_bank:
            return []
        written = {other: " ".join(text.split()) for other, text in state.comments.items() if other in annotations}
        profile = cache(lambda essay: self._profile(essay, annotations[essay]))
        given = {
            comment: [profile(other) for other, text in written.items() if comment in text]
            for comment in state.comment_bank.values()
            if comment not in written.get(key, "")
        }
        return suggested(profile(key), given)

    def standing(self, key: int) -> dict[str, float]:
        row, criteria = Scores(self._session).row(key), in_use(self._state.criteria).values()
        scored = ((criterion, mark) for criterion, mark in zip(criteria, row.marks, strict=True) if mark)
        return {criterion.name: criterion.standing(mark.score) for criterion, mark in scored if not row.is_penalty}

    def _profile(self, key: int, annotation: Annotation) -> Profile:
        state = self._state
        shares = [
            share_of(criterion.scale, grade.value)
            for on, criterion in in_use(state.criteria).items()
            if (grade := state.grades.get((key, on))) and not grade.origin.penalty
        ]
        return Profile.of(state.essays[key].text, decided(state, key, annotation), fmean(shares) if shares else None)
