"""Essays in which common words stand in an order that printed English never has, as when a file is garbled."""

from collections.abc import Iterator

from aes_desk.scoring.flags.evidence import ClassTexts
from aes_desk.scoring.flags.not_english import mostly_unknown
from aes_desk.support.progress import Progress, reported
from aes_desk.text.lexicon import pair_evidence
from aes_desk.values.results import Flag, FlagKind

_ODD_PAIR_SHARE = 0.15
_FLAG = Flag(FlagKind.WORD_ORDER, "The machine is not used to this order of words, so its score may be unfair.")


def word_order(texts: ClassTexts, progress: Progress) -> Iterator[tuple[int, Flag]]:
    for essay, text in enumerate(reported(texts.own, "Checking word order", progress)):
        pairs = pair_evidence(text)
        if (pairs.odd - 1) / (pairs.judged + 4) >= _ODD_PAIR_SHARE and not mostly_unknown(text):
            yield essay, _FLAG
