"""Remarks on ideas that need no argument marks, so they serve short answers, and work without the encoder."""

import re
from functools import partial

from aes_desk.languages.english.remarks.argument import CONCRETE
from aes_desk.languages.quoting import Finding, QuotableEssay
from aes_desk.languages.templates import Aspect, CommentTemplate
from aes_desk.text.analysed import analysed
from aes_desk.text.annotation import Genre

_pattern = partial(re.compile, flags=re.IGNORECASE)

_VIEW = _pattern(r"\b(I (strongly |personally )?(think|believe|agree|disagree)|in my opinion)(\W+\w+){5}")
_EXAMPLE = _pattern(r"\b(for (example|instance)|such as)(\W+\w+){4}")
_BECAUSE = _pattern(r"(?<=\w )(because|so that|which is why)(?! (of|to)\b)(\W+\w+){4}")
_ANY_EXAMPLE = _pattern(
    rf"{CONCRETE.pattern}|\b(example|instance|such as|once|my (?!opinion)\w+|I (was|had))\b|[\"“\d]"
)
_SHORT_ANSWER_WORDS, _LONG_ANSWER_WORDS = 50, 100
_TASKS_STEMS, _OPENING = 3, 3


def _answers_at_once(essay: QuotableEssay) -> Finding | None:
    asked = essay.language.content_stems(analysed(essay.task.text).words)
    opening = (each for each in essay.sentences[:1] if each == essay.own_sentences[0])
    return essay.best(
        each for each in opening if min(len(asked & (own := essay.stems(each))), len(own - asked)) >= _TASKS_STEMS
    )


def _short_answer(essay: QuotableEssay) -> Finding | None:
    return essay.best(reversed(essay.sentences)) if essay.own_words < _SHORT_ANSWER_WORDS else None


def _all_general(essay: QuotableEssay) -> Finding | None:
    if essay.own_words < _LONG_ANSWER_WORDS or _ANY_EXAMPLE.search(essay.text.text):
        return None
    return _point(essay, "claim")


def _point(essay: QuotableEssay, label: str = "evidence") -> Finding | None:
    """A statement from the body of the essay, where there is room to add to it."""
    body = set(essay.labelled(label) or essay.labelled("evidence") or essay.sentences[1:-1] or essay.sentences)
    return essay.best(each for each in essay.statements if each in body and essay.is_whole(each))


_NOT_STORIES = (Genre.ARGUMENT, Genre.RESPONSE, Genre.OTHER)

STRENGTHS = {
    "main-point": CommentTemplate(
        "Starts with the point",
        Aspect.POSITION,
        _answers_at_once,
        ("Your first sentence goes straight to the question:", "You open by taking on the question:"),
        (Genre.RESPONSE,),
    ),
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
        lambda essay: essay.showing(_EXAMPLE),
        ("You give an example to show what you mean:", "You help your reader with an example:"),
        _NOT_STORIES,
    ),
    "explanation": CommentTemplate(
        "Explains why",
        Aspect.ANALYSIS,
        lambda essay: essay.showing(_BECAUSE, sorted(essay.statements)),
        ("You tell your reader why, as well as what:", "You give a reason, which helps your reader follow you:"),
        _NOT_STORIES,
        unless=("claim", "developed", "preview"),
    ),
    "idea": CommentTemplate(
        "Has an idea to build on",
        Aspect.MEANING,
        lambda essay: essay.best(essay.statements or essay.sentences),
        ("You have something to build on here:", "This is a part to keep and build on:"),
        is_fallback=True,
    ),
}
NEXT_STEPS = {
    "say-more": CommentTemplate(
        "Say more",
        Aspect.SUPPORT,
        _short_answer,
        ("Tell your reader more. What detail could you add to this?", "Keep going! Add two more sentences about this:"),
    ),
    "add-example": CommentTemplate(
        "Add a real example",
        Aspect.SUPPORT,
        _all_general,
        (
            "Try adding one real example, from your life or your reading, to show this:",
            "Can you think of one real person or event that shows this? Add it:",
        ),
        (Genre.ARGUMENT, Genre.OTHER),
    ),
    "go-deeper": CommentTemplate(
        "Take a point further",
        Aspect.ANALYSIS,
        _point,
        (
            "To go further, pick one point and say more about why it matters. You could try this one:",
            "For a next challenge, add a sentence or two to explain why this is important:",
            "Imagine a reader asking you why this matters. Add your answer right after it:",
        ),
        _NOT_STORIES,
        is_fallback=True,
    ),
}
