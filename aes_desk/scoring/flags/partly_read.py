"""Essays whose file holds something that was not read."""

from collections.abc import Iterator

from aes_desk.scoring.flags.evidence import ClassTexts
from aes_desk.support.progress import Progress
from aes_desk.values.results import Flag, FlagKind


def partly_read(texts: ClassTexts, progress: Progress) -> Iterator[tuple[int, Flag]]:
    for essay, notice in texts.prompt.notices.items():
        if texts.prompt.texts[essay]:
            yield essay, Flag(FlagKind.PARTLY_READ, notice)
