"""Essays that are largely the same as a classmate's. Which came first, and why, is for the teacher to find out."""

from collections.abc import Iterator

from aes_desk.features.duplicates import closest_copies
from aes_desk.scoring.flags.evidence import ClassTexts
from aes_desk.support.progress import Progress
from aes_desk.values.results import Flag, FlagKind

_SHARE = 0.6


def near_duplicate(texts: ClassTexts, progress: Progress) -> Iterator[tuple[int, Flag]]:
    for essay, (other, share) in closest_copies(texts.own, texts.given, progress).items():
        if share >= _SHARE:
            reason = f"About {share:.0%} of it is word for word the same as another essay in the class."
            yield essay, Flag(FlagKind.NEAR_DUPLICATE, reason, other)
