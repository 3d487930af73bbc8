"""The list of rules, and the flags that they raise in one class."""

from collections.abc import Callable, Iterable

from aes_desk.scoring.flags.copied import copied
from aes_desk.scoring.flags.evidence import ClassGrading, ClassTexts
from aes_desk.scoring.flags.length import length
from aes_desk.scoring.flags.near_duplicate import near_duplicate
from aes_desk.scoring.flags.not_an_essay import not_an_essay
from aes_desk.scoring.flags.not_english import not_english
from aes_desk.scoring.flags.off_topic import off_topic
from aes_desk.scoring.flags.partly_read import partly_read
from aes_desk.scoring.flags.repeated import repeated
from aes_desk.scoring.flags.too_short import too_short
from aes_desk.scoring.flags.unusual import unusual
from aes_desk.scoring.flags.word_order import word_order
from aes_desk.support.progress import Progress
from aes_desk.values.results import Flag

Raised = Iterable[tuple[int, Flag]]

TEXT_RULES: tuple[Callable[[ClassTexts, Progress], Raised], ...] = (
    not_an_essay,
    partly_read,
    not_english,
    word_order,
    repeated,
    copied,
    too_short,
    off_topic,
    near_duplicate,
)
"""These need no grade, and run once for a class. An essay's flags come in this order."""

GRADING_RULES: tuple[Callable[[ClassTexts, ClassGrading], Raised], ...] = (length, unusual)
"""These doubt a score, and speak only of an essay that has no other flag."""


class ClassFlags:
    def __init__(self, texts: ClassTexts) -> None:
        self._texts = texts
        self._of_texts: list[tuple[int, Flag]] | None = None

    def find(self, grading: ClassGrading, progress: Progress) -> list[tuple[Flag, ...]]:
        if self._of_texts is None:
            self._of_texts = [raised for rule in TEXT_RULES for raised in rule(self._texts, progress)]
        flags: list[tuple[Flag, ...]] = [()] * len(self._texts.own)
        for essay, flag in self._of_texts:
            flags[essay] += (flag,)
        for rule in GRADING_RULES:
            for essay, flag in rule(self._texts, grading):
                flags[essay] = flags[essay] or (flag,)
        return flags
