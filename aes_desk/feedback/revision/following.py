"""What became of everything that the teacher asked of an earlier draft."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from types import MappingProxyType

from aes_desk.feedback.drafting import quotable
from aes_desk.feedback.revision import ideas
from aes_desk.feedback.revision.uptake import Revision, Sign, Uptake
from aes_desk.feedback.wording import worded
from aes_desk.languages.known import TEMPLATES
from aes_desk.languages.templates import MISSING_POINT, error_topic
from aes_desk.support.messages import counted
from aes_desk.text.analysed import Extent
from aes_desk.text.annotation import ELEMENTS, Annotation
from aes_desk.text.changes import Changes
from aes_desk.text.tokens import fold
from aes_desk.values.essays import NO_TASK, Draft, Task
from aes_desk.values.marks import Mark, MarkKind, Remark, is_for_student

_WORDS_AROUND = 2
_MOST_EXTRA_WORDS = 2


class _Outcome(Enum):
    MENDED = auto()
    STILL_THERE = auto()
    UNKNOWN = auto()
    """Its passage was rewritten or cut, which is not the same as learning to mend it."""


def mended(revision: Revision, slips: Sequence[Mark], label: str = "") -> Sign:
    """With a `label`, the step was to check the whole essay for that kind, so any other such slip counts too."""
    found = [_outcome(revision, slip) for slip in slips]
    outcomes = Counter(outcome for outcome, _ in found)
    done, left, unknown = outcomes[_Outcome.MENDED], outcomes[_Outcome.STILL_THERE], outcomes[_Outcome.UNKNOWN]
    others = max(sum(mark.label == label for mark in revision.essay.slips) - left, 0)
    parts = [(done, "mended"), (left, "still there"), (unknown, "rewritten or cut")]
    reason = f"Of {counted(len(slips), 'slip')} shown: " + ", ".join(f"{n} {what}" for n, what in parts if n) + "."
    reason += f" The new draft has {counted(others, 'other such mark')}." if others else ""
    if done:
        uptake = Uptake.PARTLY if left or others else Uptake.TAKEN
    else:
        uptake = Uptake.NOT_TAKEN if left and not unknown else Uptake.UNCLEAR
    return Sign(uptake, reason, next((place for _, place in found if place.start < place.end), None))


def _outcome(revision: Revision, slip: Mark) -> tuple[_Outcome, Extent]:
    changes, place = revision.changes, Extent(slip.start, slip.end)
    context, now = _in_context(revision, place), changes.counterpart(place)
    was, written, suggestion = fold(changes.old[place]), fold(changes.new[now]), fold(slip.suggestion)
    marked = [mark for mark in revision.essay.slips if mark.label == slip.label and mark.overlaps(*now)]
    # In a long rewriting, a mark of the same kind may be another slip altogether.
    is_near = len(changes.new.words_in(now)) <= len(changes.old.words_in(place)) + _MOST_EXTRA_WORDS
    if changes.is_kept(context) or any(is_near or changes.new.text[m.start : m.end] == was for m in marked):
        return _Outcome.STILL_THERE, now
    # A mark for something missing lies on the word beside the gap.
    around = changes.counterpart(context)
    if suggestion and (written == suggestion or (was in suggestion and suggestion in fold(changes.new[around]))):
        return _Outcome.MENDED, now
    if slip.label == "spelling" and changes.is_kept(place):
        return _Outcome.STILL_THERE, now
    growth = len(changes.new.words_in(around)) - len(changes.old.words_in(context))
    is_local = growth <= _MOST_EXTRA_WORDS and all(map(changes.is_kept, _sides(revision, place)))
    is_altered = written != was and (bool(written) or not suggestion)
    return _Outcome.MENDED if is_local and is_altered else _Outcome.UNKNOWN, now


def _in_context(revision: Revision, place: Extent) -> Extent:
    before, after = _sides(revision, place)
    return Extent(before.start, after.end)


def _sides(revision: Revision, place: Extent) -> tuple[Extent, Extent]:
    """A few words on either side."""
    text = revision.changes.old
    before = text.words_in(Extent(0, place.start))[-_WORDS_AROUND:]
    after = text.words_in(Extent(place.end, len(text.text)))[:_WORDS_AROUND]
    start = text.word_places[before[0]].start if before else 0
    return Extent(start, place.start), Extent(place.end, text.word_places[after[-1]].end if after else len(text.text))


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
