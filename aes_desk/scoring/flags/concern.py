"""Essays whose writer may need help. All that was handed in is read, whatever is set aside for scoring."""

from collections.abc import Iterator

from aes_desk.safeguarding.detector import concerns
from aes_desk.scoring.flags.evidence import ClassTexts
from aes_desk.support.progress import Progress, reported
from aes_desk.values.results import Flag, FlagKind

_REASON = "A passage may tell of self-harm, abuse or a threat. Please read this essay yourself."


def concern(texts: ClassTexts, progress: Progress) -> Iterator[tuple[int, Flag]]:
    given = f"{texts.prompt.task}\n{texts.prompt.passage}"
    for essay, text in enumerate(reported(texts.prompt.texts, "Looking for concerns", progress)):
        if concerns(text, given, texts.use_encoder, texts.cache):
            yield essay, Flag(FlagKind.CONCERN, _REASON)
