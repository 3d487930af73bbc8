"""Which criterion of the teacher's rubric a remark belongs to."""

import re
from collections.abc import Sequence

from aes_desk.annotating.comments.topics import TOPICS
from aes_desk.values.rubric import Criterion


def criterion_for(topic: str, criteria: Sequence[Criterion]) -> str:
    """The criterion's name, or nothing. A name counts before a summary, and that before the descriptors."""
    if len(criteria) < 2 or topic not in TOPICS:
        return ""
    patterns = TOPICS[topic].aspect.split()
    names = [(criterion.name, criterion.name) for criterion in criteria]
    summaries = [(criterion.name, criterion.summary) for criterion in criteria]
    described = [(criterion.name, " ".join(criterion.descriptions)) for criterion in criteria]
    # Descriptors mention much in passing, so only the best guess is sought in them, and none for a fallback.
    in_passing = [] if TOPICS[topic].is_fallback else patterns[:1]
    matches = (
        name
        for candidates, sought in ((names, patterns), (summaries, patterns), (described, in_passing))
        for pattern in sought
        for name, words in candidates
        if re.search(rf"\b(?:{pattern})", words, re.IGNORECASE)
    )
    return next(matches, "")
