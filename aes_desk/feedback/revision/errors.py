"""Whether the slips that a student was shown have been mended."""

from collections import Counter
from collections.abc import Sequence
from enum import Enum, auto

from aes_desk.feedback.revision.uptake import Revision, Sign, Uptake
from aes_desk.support.messages import counted
from aes_desk.text.analysed import Extent
from aes_desk.text.tokens import fold
from aes_desk.values.marks import Mark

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
