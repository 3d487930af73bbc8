"""Essays that say much of themselves again, word for word."""

from collections.abc import Iterator
from itertools import groupby

from aes_desk.scoring.flags.evidence import ClassTexts
from aes_desk.support.progress import Progress, reported
from aes_desk.text.analysed import analysed
from aes_desk.text.reuse import repeated_words
from aes_desk.values.results import Flag, FlagKind

_SHARE = 0.4
_PASSAGE_WORDS, _SHARE_WITH_PASSAGE = 30, 0.2


def repeated(texts: ClassTexts, progress: Progress) -> Iterator[tuple[int, Flag]]:
    for essay, text in enumerate(reported(texts.prompt.texts, "Looking for repeats", progress)):
        again = repeated_words(analysed(text).words)
        longest = max((len(list(run)) for is_repeat, run in groupby(again) if is_repeat), default=0)
        share = sum(again) / max(len(again), 1)
        # Young writers often restate their thesis, so scattered short repeats must add up to much of the essay.
        if share >= _SHARE or (longest >= _PASSAGE_WORDS and share >= _SHARE_WITH_PASSAGE):
            yield essay, Flag(FlagKind.REPEATED, f"About {share:.0%} of it repeats earlier text word for word.")
