"""Remarks on ideas that need no argument marks, so they serve short answers, and work without the encoder."""

import re
from functools import partial

from aes_desk.languages.quoting import Finding, QuotableEssay
from aes_desk.languages.templates import Aspect, CommentTemplate
from aes_desk.text.annotation import Genre

_pattern = partial(re.compile, flags=re.IGNORECASE)

_VIEW = _pattern(r"\b(I (strongly |personally )?(think|believe|agree|disagree)|in my opinion)(\W+\w+){5}")
_EXAMPLE = _pattern(r"\bfor (example|instance),? (if|when|say|imagine|an?|my|I|one)(\W+\w+){6}")
_BECAUSE = _pattern(r"(?<=\w )(because|so that|which is why)(?! (of|to)\b)(\W+\w+){4}")
_SHORT_ANSWER_WORDS, _OPENING = 50, 3


def _short_answer(essay: QuotableEssay) -> Finding | None:
    """Key points tell better than length whether an answer says enough."""
    is_short = essay.own_words < _SHORT_ANSWER_WORDS and not essay.task.key_points
    return essay.best(reversed(essay.sentences)) if is_short else None


_NOT_STORIES = (Genre.ARGUMENT, Genre.RESPONSE, Genre.OTHER)

STRENGTHS = {
    "view": CommentTemplate(
        "Gives a view",
        Aspect.POSITION,
        lambda essay: essay.showing(_VIEW, essay.sentences[:_OPENING]),
        ("You say early on what you think:", "You share your own view near the start:"),
        _NOT_STORIES,
    ),
    "example": CommentTemplate(
        "Gives an example",
        Aspect.SUPPORT,
        lambda essay: essay.showing(_EXAMPLE, filter(essay.is_whole, essay.statements)),
        ("You give an example to show what you mean:", "You help your reader with an example:"),
        _NOT_STORIES,
    ),
    "explanation": CommentTemplate(
        "Explains why",
        Aspect.ANALYSIS,
        lambda essay: essay.showing(_BECAUSE, sorted(filter(essay.is_whole, essay.statements))),
        ("You tell your reader why, as well as what:", "You give a reason, which helps your reader follow you:"),
        _NOT_STORIES,
        unless=("claim", "developed", "preview"),
    ),
}
NEXT_STEPS = {
    "say-more": CommentTemplate(
        "Say more",
        Aspect.SUPPORT,
        _short_answer,
        ("You stop after only a few lines. Keep going, with two more sentences about this:",),
        (Genre.ARGUMENT, Genre.STORY, Genre.OTHER),
    ),
}
