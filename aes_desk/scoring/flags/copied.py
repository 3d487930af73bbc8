"""Essays that are mostly the words of the task or the reading passage."""

from collections.abc import Iterator

from aes_desk.scoring.flags.evidence import ClassTexts
from aes_desk.support.progress import Progress, reported
from aes_desk.text.analysed import analysed
from aes_desk.text.reuse import copied_words
from aes_desk.values.results import Flag, FlagKind

_SHARE = 0.7


def copied(texts: ClassTexts, progress: Progress) -> Iterator[tuple[int, Flag]]:
    for essay, text in enumerate(reported(texts.prompt.texts, "Comparing with the task", progress)):
        taken = copied_words(analysed(text).words, texts.given)
        if (share := sum(taken) / max(len(taken), 1)) >= _SHARE:
            yield (
                essay,
                Flag(FlagKind.COPIED, f"About {share:.0%} of it has the same words as the task or the passage."),
            )
