"""Reasons for the teacher to look at an essay. No flag changes a score."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from itertools import groupby
from statistics import fmean, median, pstdev

import numpy as np

from aes_desk.analysis.aside.rules import OFF_TOPIC
from aes_desk.analysis.class_analysis import ClassAnalysis
from aes_desk.analysis.essay import EssayAnalysis
from aes_desk.analysis.quotations import NOT_IN_PASSAGE
from aes_desk.support.messages import Progress, counted, reported
from aes_desk.text.analysed import analysed
from aes_desk.text.annotation import PointStatus
from aes_desk.text.reuse import copied_words, repeated_words, runs_of
from aes_desk.text.tokens import fold, words
from aes_desk.values.results import Flag, FlagKind, ScoreParts

Raised = Iterator[tuple[int, Flag]]

_ODD_PAIR_SHARE = 0.15
_REPEATED_SHARE, _PASSAGE_WORDS, _SHARE_WITH_PASSAGE = 0.4, 30, 0.2
_COPIED_SHARE, _DUPLICATE_SHARE = 0.7, 0.6
_FEWEST_WORDS, _SHORT_SHARE = 10, 0.15
_ELSEWHERE = "seems to be about something other than what the class wrote about."
_FEWEST_ESSAYS, _LENGTH_DEVIATIONS, _UNUSUAL_DEVIATIONS = 8, 2.0, 3.0
_SHORT = Flag(FlagKind.LENGTH, "It reads well for an essay of its length, so the machine's score may be too low.")
_LONG = Flag(FlagKind.LENGTH, "Its score owes more to its length than to how it reads. See whether you agree.")
_OF_ESSAYS = (FlagKind.TOO_SHORT, FlagKind.COPIED, FlagKind.WORD_ORDER)
"""A right answer of a few words would get these."""
_OUTLINE = {
    "words": ("is much shorter than", "is much longer than"),
    "sentence_length": ("has much shorter sentences than", "has much longer sentences than"),
    "misspellings": ("has far fewer unrecognised spellings than", "has many more unrecognised spellings than"),
    "word_length": ("uses much shorter words than", "uses much longer words than"),
}
"""Style features, with what lying far below or above the graded essays means."""


def _foreign(analysis: ClassAnalysis, progress: Progress) -> Raised:
    kind = FlagKind.NOT_ENGLISH if analysis.language.code == "en" else FlagKind.OTHER_LANGUAGE
    reason = f"It does not seem to be in {analysis.language.name}, so its score may be unfair."
    return _each(kind, lambda essay: reason * essay.is_foreign)(analysis, progress)


def _word_order(essay: EssayAnalysis) -> str:
    """Common words in an order that print never has, as when a file is garbled."""
    is_odd = essay.odd_pairs >= _ODD_PAIR_SHARE and not essay.is_foreign
    return "The machine is not used to this order of words, so its score may be unfair." * is_odd


def _repeated(essay: EssayAnalysis) -> str:
    again = repeated_words(analysed(essay.text).words)
    longest = max((len(list(run)) for is_repeat, run in groupby(again) if is_repeat), default=0)
    share = sum(again) / max(len(again), 1)
    # Young writers often restate their thesis, so scattered short repeats must add up to much of the essay.
    is_much = share >= _REPEATED_SHARE or (longest >= _PASSAGE_WORDS and share >= _SHARE_WITH_PASSAGE)
    return f"About {share:.0%} of it repeats earlier text word for word." * is_much


def _copied(essay: EssayAnalysis) -> str:
    taken = copied_words(analysed(essay.text).words, runs_of(essay.task.given))
    share = sum(taken) / max(len(taken), 1)
    return f"About {share:.0%} of it has the same words as the task or the passage." * (share >= _COPIED_SHARE)


def _off_topic(essay: EssayAnalysis) -> str:
    if essay.is_off_topic and not essay.is_foreign:
        return f"It {_ELSEWHERE}"
    if any(mark.label == OFF_TOPIC for mark in essay.set_aside):
        return f"A passage {_ELSEWHERE} The score leaves that passage out."
    return f"A passage {_ELSEWHERE}" * essay.has_doubtful_passage


def _invented_quotations(analysis: ClassAnalysis, progress: Progress) -> Raised:
    for at, essay in enumerate(reported(analysis.essays, "Checking essays", progress)):
        if places := tuple((mark.start, mark.end) for mark in essay.quotations if mark.label == NOT_IN_PASSAGE):
            reason = f"It has {counted(len(places), 'quotation')} that could not be found in the passage."
            yield at, Flag(FlagKind.QUOTATION, reason, places=places)


def _contradiction(essay: EssayAnalysis) -> str:
    numbers = [str(number) for number, each in enumerate(essay.points, 1) if each.status is PointStatus.CONTRADICTED]
    return f"It may say the opposite of {_key_points(numbers)}." * bool(numbers)


def _key_points(numbers: Sequence[str]) -> str:
    return f"key points {', '.join(numbers[:-1])} and {numbers[-1]}" if numbers[1:] else f"key point {''.join(numbers)}"


def _too_short(analysis: ClassAnalysis, progress: Progress) -> Raised:
    counts = [len(words(text)) for text in analysis.texts]
    enough = max(_FEWEST_WORDS, _SHORT_SHARE * median([count for count in counts if count] or [0]))
    for essay, count in enumerate(counts):
        if not count:
            yield essay, Flag(FlagKind.EMPTY, "There is no writing here to score.")
        elif count < enough:
            length = "one word" if count == 1 else f"{count} words"
            yield essay, Flag(FlagKind.TOO_SHORT, f"It has only {length} to score, too few for the machine to judge.")


def _shared(analysis: ClassAnalysis, progress: Progress) -> Raised:
    """Which came first, and why, is for the teacher to find out."""
    for at, essay in enumerate(analysis.essays):
        if not essay.shared:
            continue
        other = essay.shared[0].other_essay
        closest = [each for each in essay.shared if each.other_essay == other]
        share, count = sum(each.share for each in closest), sum(each.words for each in closest)
        kind = FlagKind.NEAR_DUPLICATE if share >= _DUPLICATE_SHARE else FlagKind.SHARED_TEXT
        reason = f"About {count} of its words ({share:.0%}) are shared with another essay in the class."
        yield at, Flag(kind, reason + " Further words are shared with others." * (closest != [*essay.shared]), other)


def _each(kind: FlagKind, reason_of: Callable[[EssayAnalysis], str]) -> Callable[[ClassAnalysis, Progress], Raised]:
    def rule(analysis: ClassAnalysis, progress: Progress) -> Raised:
        reasons = map(reason_of, reported(analysis.essays, "Checking essays", progress))
        return ((essay, Flag(kind, reason)) for essay, reason in enumerate(reasons) if reason)

    return rule


TEXT_RULES = (
    _each(FlagKind.NOT_AN_ESSAY, lambda essay: essay.not_an_essay),
    _each(FlagKind.PARTLY_READ, lambda essay: essay.text and essay.notice),
    _foreign,
    _each(FlagKind.WORD_ORDER, _word_order),
    _each(FlagKind.REPEATED, _repeated),
    _each(FlagKind.COPIED, _copied),
    _invented_quotations,
    _each(FlagKind.CONTRADICTION, _contradiction),
    _too_short,
    _each(FlagKind.OFF_TOPIC, _off_topic),
    _shared,
)
"""These need no grade. An essay's flags come in this order."""


def text_flags(analysis: ClassAnalysis, progress: Progress) -> list[tuple[Flag, ...]]:
    flags: list[tuple[Flag, ...]] = [()] * len(analysis.essays)
    for essay, flag in (raised for rule in TEXT_RULES for raised in rule(analysis, progress)):
        flags[essay] += (flag,)
    return flags


def with_doubts(
    flags: Iterable[tuple[Flag, ...]],
    analysis: ClassAnalysis,
    graded: Collection[int],
    parts: Sequence[ScoreParts | None],
) -> list[tuple[Flag, ...]]:
    """A doubt about a score is raised only for an essay that has no other flag."""
    if analysis.is_brief:
        kept = (tuple(flag for flag in own if flag.kind not in _OF_ESSAYS) for own in flags)
        flags = [own[:1] if essay.not_an_essay else own for essay, own in zip(analysis.essays, kept, strict=True)]
    if analysis.task.sums_points:
        doubts = dict(_unsure_points(analysis, graded))
    elif analysis.is_brief:
        doubts = dict(_new_answers(analysis, graded))
    else:
        doubts = dict(reversed([*_length(parts, graded), *_unusual(analysis, graded)]))
    return [own or ((doubts[essay],) if essay in doubts else ()) for essay, own in enumerate(flags)]


def _unsure_points(analysis: ClassAnalysis, graded: Collection[int]) -> Raised:
    """In a sum of marks, each is a mark given or withheld at about even odds."""
    for at, essay in enumerate(analysis.essays):
        pairs = enumerate(zip(analysis.task.key_points, essay.points, strict=True), 1)
        numbers = [str(number) for number, (point, each) in pairs if point.marks and each.status is PointStatus.UNSURE]
        if numbers and at not in graded:
            reason = f"Its score depends on {_key_points(numbers)}, of which the machine is unsure."
            yield at, Flag(FlagKind.UNSURE_POINT, reason)


def _new_answers(analysis: ClassAnalysis, graded: Collection[int]) -> Raised:
    """Nothing in the grades for "oxygen" and "carbon dioxide" says what "nitrogen" is worth."""
    plain = ([word for word in words(fold(text)) if word.isalnum()] for text in analysis.texts)
    said = [analysis.language.content_stems(each) | {word for word in each if not word.isalpha()} for each in plain]
    seen = set().union(*(said[essay] for essay in graded))
    for essay, own in enumerate(said):
        if seen and own and own.isdisjoint(seen):
            yield essay, Flag(FlagKind.UNUSUAL, "It has no term in common with any answer you graded.")


def _length(parts: Sequence[ScoreParts | None], graded: Collection[int]) -> Raised:
    """Essays that would score very differently on how they read and on how long they are."""
    known = {essay: each for essay, each in enumerate(parts) if each}
    if len(known) < _FEWEST_ESSAYS:
        return
    by_length = [each.by_length for each in known.values()]
    usual, margin = fmean(by_length), _LENGTH_DEVIATIONS * pstdev(by_length) + 1e-9
    for essay, each in known.items():
        # A long essay that reads merely well is in no doubt.
        lower, higher = sorted((each.by_quality, each.by_length))
        if essay not in graded and lower < usual < higher and higher - lower > margin:
            yield essay, _SHORT if each.by_quality > each.by_length else _LONG


def _unusual(analysis: ClassAnalysis, graded: Collection[int]) -> Raised:
    """Essays unlike any that the teacher graded, for which the model has nothing to go on."""
    written = [at for at, text in enumerate(analysis.texts) if words(text)]
    if (is_graded := np.isin(written, list(graded))).sum() < 3:
        return
    outlines = np.array([[analysis.essays[at].style[name] for name in _OUTLINE] for at in written])
    seen, margin = outlines[is_graded], _UNUSUAL_DEVIATIONS * outlines.std(axis=0) + 1e-6
    for side, beyond in enumerate([outlines < seen.min(axis=0) - margin, outlines > seen.max(axis=0) + margin]):
        for row, feature in np.argwhere(beyond).tolist():
            yield (
                written[row],
                Flag(FlagKind.UNUSUAL, f"It {[*_OUTLINE.values()][feature][side]} any essay you graded."),
            )
