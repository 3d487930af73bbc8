"""Every topic by name, the one most worth saying first. Free of numpy, so that the window can load it at once."""

import zlib
from collections.abc import Mapping

from aes_desk.annotating.comments.about import argument, gaps, ideas, reading, sentences, slips, story, structure
from aes_desk.annotating.comments.topic import BLANK

STRENGTHS = (
    argument.STRENGTHS
    | reading.STRENGTHS
    | story.STRENGTHS
    | argument.PLAIN_STRENGTHS
    | ideas.STRENGTHS
    | sentences.STRENGTHS
)
ON_IDEAS = gaps.NEXT_STEPS | reading.NEXT_STEPS | structure.NEXT_STEPS | story.NEXT_STEPS | ideas.NEXT_STEPS
ON_SENTENCES = sentences.NEXT_STEPS
ON_SLIPS = slips.NEXT_STEPS
NEXT_STEPS = ON_IDEAS | ON_SENTENCES | ON_SLIPS
TOPICS = STRENGTHS | NEXT_STEPS


def worded(topic: str, quote: str, wordings: Mapping[str, str]) -> str:
    """`wordings` are the teacher's own. Every other brace in one is plain text."""
    stock = TOPICS[topic].wording(zlib.crc32(quote.encode(errors="replace")))
    return wordings.get(topic, stock).replace(BLANK, quote)
