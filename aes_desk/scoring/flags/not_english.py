"""Essays whose words the machine does not know."""

from collections.abc import Iterator

from aes_desk.scoring.flags.evidence import ClassTexts
from aes_desk.support.progress import Progress, reported
from aes_desk.text.lexicon import look_up
from aes_desk.text.tokens import words
from aes_desk.values.results import Flag, FlagKind

_UNKNOWN_SHARE = 0.45
# Very uncertain spelling looks the same from here, so the reason does not say that the essay is in another language.
_FLAG = Flag(FlagKind.NOT_ENGLISH, "The machine knows only English, and does not recognise many of these words.")


def not_english(texts: ClassTexts, progress: Progress) -> Iterator[tuple[int, Flag]]:
    for essay, text in enumerate(reported(texts.own, "Checking the language", progress)):
        if mostly_unknown(text):
            yield essay, _FLAG


def mostly_unknown(folded: str) -> bool:
    return unknown_share(folded) >= _UNKNOWN_SHARE


def unknown_share(folded: str) -> float:
    tokens = words(folded)
    return sum(look_up(token).misspelt for token in tokens) / max(len(tokens), 1)
