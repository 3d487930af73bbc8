"""What was handed in is no essay, and gets no machine score."""

from collections.abc import Iterator

from aes_desk.scoring.flags.evidence import ClassTexts
from aes_desk.support.progress import Progress
from aes_desk.text.not_essays import not_essays
from aes_desk.values.results import Flag, FlagKind


def not_an_essay(texts: ClassTexts, progress: Progress) -> Iterator[tuple[int, Flag]]:
    for essay, cause in not_essays(texts.prompt).items():
        yield essay, Flag(FlagKind.NOT_AN_ESSAY, cause)
