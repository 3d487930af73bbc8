"""A remark's words, and the criterion of the teacher's rubric that it belongs to."""

import zlib
from collections.abc import Mapping, Sequence

from aes_desk.languages.known import TEMPLATES, aspects_in, aspects_of
from aes_desk.languages.templates import BLANK, Aspect
from aes_desk.values.rubric import Criterion

_NEXT_BEST = {
    Aspect.POSITION: (Aspect.ARGUMENT, Aspect.MEANING),
    Aspect.MEANING: (Aspect.POSITION,),
    Aspect.OTHER_SIDE: (Aspect.ARGUMENT, Aspect.ANALYSIS, Aspect.MEANING),
    Aspect.SUPPORT: (Aspect.SOURCES, Aspect.ANALYSIS, Aspect.MEANING, Aspect.ARGUMENT),
    Aspect.SOURCES: (Aspect.SUPPORT, Aspect.ANALYSIS, Aspect.MEANING, Aspect.ARGUMENT),
    Aspect.INTRODUCTION: (Aspect.ORGANISATION,),
    Aspect.CONCLUSION: (Aspect.ORGANISATION,),
    Aspect.ANALYSIS: (Aspect.SUPPORT, Aspect.SOURCES, Aspect.MEANING, Aspect.ARGUMENT),
    Aspect.DETAIL: (Aspect.NARRATIVE, Aspect.SUPPORT, Aspect.STYLE, Aspect.MEANING),
    Aspect.NARRATIVE: (Aspect.DETAIL, Aspect.STYLE, Aspect.MEANING),
    Aspect.WORDS: (Aspect.STYLE, Aspect.LANGUAGE),
    Aspect.SENTENCES: (Aspect.GRAMMAR, Aspect.CONVENTIONS),
    Aspect.GRAMMAR: (Aspect.CONVENTIONS,),
    Aspect.CONVENTIONS: (Aspect.GRAMMAR,),
}
"""Where a remark belongs in a rubric that does not name its own aspect."""


def worded(topic: str, quote: str, wordings: Mapping[str, str]) -> str:
    """`wordings` are the teacher's own. Every other brace in one is plain text."""
    stock = TEMPLATES[topic].wording(zlib.crc32(quote.encode(errors="replace")))
    return wordings.get(topic, stock).replace(BLANK, quote)


def topic_title(topic: str) -> str:
    """A stored remark may be on a topic that is no longer drafted."""
    return TEMPLATES[topic].title if topic in TEMPLATES else topic.replace("-", " ").capitalize()


def criterion_for(topic: str, criteria: Sequence[Criterion]) -> str:
    """The criterion's name, or nothing. What it is about counts before what its words only mention."""
    if len(criteria) < 2 or topic not in TEMPLATES:
        return ""
    template = TEMPLATES[topic]
    aspects = [template.aspect, *_NEXT_BEST.get(template.aspect, ())]
    # Descriptors mention much in passing, so only the remark's own aspect is sought in them.
    searches = (
        ([aspects_of(criterion) for criterion in criteria], aspects),
        ([aspects_in(f"{criterion.name}: {criterion.summary}") for criterion in criteria], aspects),
        ([aspects_in(" ".join(criterion.descriptions)) for criterion in criteria], aspects[:1]),
    )
    matches = (
        criterion.name
        for found, sought in searches
        for aspect in sought
        for criterion, own in zip(criteria, found, strict=True)
        if aspect in own
    )
    return next(matches, "")
