"""Essays with no writing, or too little to judge."""

from collections.abc import Iterator
from statistics import median

from aes_desk.scoring.flags.evidence import ClassTexts
from aes_desk.support.progress import Progress
from aes_desk.text.tokens import WORD
from aes_desk.values.results import Flag, FlagKind

_FEWEST_WORDS = 10
_SHORT_SHARE = 0.15


def too_short(texts: ClassTexts, progress: Progress) -> Iterator[tuple[int, Flag]]:
    counts = [len(WORD.findall(text)) for text in texts.own]
    enough = max(_FEWEST_WORDS, _SHORT_SHARE * median([count for count in counts if count] or [0]))
    for essay, count in enumerate(counts):
        if not count:
            yield essay, Flag(FlagKind.EMPTY, "There is no writing here to score.")
        elif count < enough:
            length = "one word" if count == 1 else f"{count} words"
            yield essay, Flag(FlagKind.TOO_SHORT, f"It has only {length} to score, too few for the machine to judge.")
