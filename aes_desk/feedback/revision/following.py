"""What became of everything that the teacher asked of an earlier draft."""

from collections.abc import Mapping
from dataclasses import dataclass
from types import MappingProxyType

from aes_desk.feedback.drafting import quotable
from aes_desk.feedback.revision import ideas
from aes_desk.feedback.revision.errors import mended
from aes_desk.feedback.revision.uptake import Revision, Sign, Uptake
from aes_desk.feedback.wording import worded
from aes_desk.languages.known import TEMPLATES
from aes_desk.languages.templates import MISSING_POINT, error_topic
from aes_desk.text.analysed import Extent
from aes_desk.text.annotation import ELEMENTS, Annotation
from aes_desk.text.changes import Changes
from aes_desk.values.essays import NO_TASK, Draft, Task
from aes_desk.values.marks import Mark, MarkKind, Remark, is_for_student

_UNSEEN = Sign(Uptake.UNCLEAR, "The marks cannot show this.")


@dataclass(frozen=True)
class FollowUp:
    asked: str
    """In the words that the student was given."""
    quoted: Extent | None
    """In the earlier draft."""
    sign: Sign


def follow_up(
    draft: Draft,
    changes: Changes,
    annotation: Annotation,
    *,
    task: Task = NO_TASK,
    wordings: Mapping[str, str] = MappingProxyType({}),
) -> list[FollowUp]:
    """The approved next steps, the other accepted slips, and the teacher's notes. `annotation` is the new draft's."""
    essay = quotable(changes.new.text, annotation, task)
    revision = Revision(changes, essay, draft.marks)
    steps = [remark for remark in draft.remarks if not remark.is_strength]
    found = [FollowUp(step.text, _first_place(step), _sign(revision, step, wordings)) for step in steps]
    shown = list(filter(is_for_student, draft.marks))
    slips = [m for m in shown if m.kind is MarkKind.LANGUAGE and not any(step.rests_on(m) for step in steps)]
    if slips:
        found.append(
            FollowUp("The slips marked on the sheet.", Extent(slips[0].start, slips[0].end), mended(revision, slips))
        )
    return found + [_of_note(changes, mark) for mark in shown if mark.kind is MarkKind.HIGHLIGHT and mark.note]


def _first_place(step: Remark) -> Extent | None:
    return Extent(*step.places[0]) if step.places else None


def _sign(revision: Revision, step: Remark, wordings: Mapping[str, str]) -> Sign:
    if not revision.changes.edits and revision.changes.old.text.count("\n") == revision.changes.new.text.count("\n"):
        return Sign(Uptake.NOT_TAKEN, "Nothing has changed.")
    quoted = _first_place(step)
    if step.topic not in TEMPLATES:
        return _UNSEEN
    is_stock = any(step.text == worded(step.topic, step.quote, own) for own in (wordings, {}))
    if is_stock and step.topic == MISSING_POINT:
        return ideas.point_added(revision, step.label)
    if quoted is None or not is_stock:
        return Sign(Uptake.UNCLEAR, "You wrote this step yourself, so only you can judge it.")
    if step.topic == error_topic(step.label):
        return mended(revision, [_slip_at(revision, step, Extent(*place)) for place in step.places], step.label)
    if step.label in ELEMENTS and step.topic == f"add-{step.label}":
        return ideas.added(step.label, revision, quoted)
    if check := ideas.CHECKS.get(step.topic):
        return check(revision, quoted)
    return _UNSEEN


def _slip_at(revision: Revision, step: Remark, place: Extent) -> Mark:
    own = (mark for mark in revision.old_marks if mark.label == step.label and mark.overlaps(*place))
    return next(own, Mark(MarkKind.LANGUAGE, step.label, *place))


def _of_note(changes: Changes, note: Mark) -> FollowUp:
    """A note may be praise, so nothing is called taken or not."""
    place = Extent(note.start, note.end)
    seen = "are as they were" if changes.is_kept(place) else "have changed"
    return FollowUp(
        note.note, place, Sign(Uptake.UNCLEAR, f"The words under your note {seen}.", changes.counterpart(place))
    )
