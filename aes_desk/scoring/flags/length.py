"""Essays that would score very differently on how they read and on how long they are."""

from collections.abc import Iterator
from statistics import fmean, pstdev

from aes_desk.scoring.flags.evidence import ClassGrading, ClassTexts
from aes_desk.values.results import Flag, FlagKind

_DEVIATIONS = 2.0
_FEWEST_ESSAYS = 8
_SHORT = Flag(FlagKind.LENGTH, "It reads well for an essay of its length, so the machine's score may be too low.")
_LONG = Flag(FlagKind.LENGTH, "Its score owes more to its length than to how it reads. See whether you agree.")


def length(texts: ClassTexts, grading: ClassGrading) -> Iterator[tuple[int, Flag]]:
    views = {essay: each for essay, each in enumerate(grading.views) if each}
    if len(views) < _FEWEST_ESSAYS:
        return
    by_length = [each.by_length for each in views.values()]
    usual, margin = fmean(by_length), _DEVIATIONS * pstdev(by_length) + 1e-9
    for essay, each in views.items():
        # A long essay that reads merely well is in no doubt.
        lower, higher = sorted((each.by_reading, each.by_length))
        if essay not in grading.graded and lower < usual < higher and higher - lower > margin:
            yield essay, _SHORT if each.by_reading > each.by_length else _LONG
