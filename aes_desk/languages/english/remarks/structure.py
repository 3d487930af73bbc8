"""Next steps on how an argument's parts are built. Each speaks only of the place that it quotes."""

import re
from collections.abc import Callable
from functools import partial

from aes_desk.languages.quoting import Finding, QuotableEssay
from aes_desk.languages.templates import Aspect, CommentTemplate
from aes_desk.text.analysed import Extent
from aes_desk.text.annotation import Genre

_pattern = partial(re.compile, flags=re.IGNORECASE)

_GIVES_REASONS = _pattern(
    r"\b(because|since|due to|reasons?|so that|by \w+ing|as it|it (would|will|can))\b|,.*\band\b|[:;]"
)
_LINKED = _pattern(
    r"\b(first|second|third|next|last|final|another|also|addition|further|moreover|however|other|besides|although"
    r"|though|while|despite|only|one|reason|begin|start|now|but|yet|still|plus|well|this|these|then|along|even|not)"
)
_SHORT_ENDING_WORDS, _FULL_ESSAY_WORDS = 20, 170
_FEWEST_SENTENCES = 3


def _length(essay: QuotableEssay, sentences: list[Extent]) -> int:
    return sum(len(essay.words(each)) for each in sentences)


def _short_ending(essay: QuotableEssay) -> Finding | None:
    paragraphs, marked = essay.paragraphs, [mark for mark in essay.marks if mark.label == "conclusion"]
    words = sum(len(essay.words(Extent(mark.start, mark.end))) for mark in marked)
    if max(words, _length(essay, paragraphs[-1])) >= _SHORT_ENDING_WORDS:
        return None
    return essay.best((each for each in essay.labelled("conclusion") if each in paragraphs[-1]), "conclusion")


def _bare_position(essay: QuotableEssay) -> Finding | None:
    """One that ends the opening paragraph, so that no reason follows it there."""
    opening, *rest = essay.paragraphs
    is_bare = rest and not _GIVES_REASONS.search(" ".join(essay.text[each] for each in opening[-2:]))
    return essay.best((each for each in essay.labelled("position") if is_bare and each == opening[-1]), "position")


def _unlinked(essay: QuotableEssay) -> Finding | None:
    openings = [each[0] for each in essay.paragraphs[2:-1] if len(each) >= _FEWEST_SENTENCES]
    if any(_LINKED.search(essay.text[each]) for each in openings):
        return None
    return essay.best((each for each in essay.labelled("claim") if each in openings), "claim")


def _topic(
    title: str, trait: Aspect, find: Callable[[QuotableEssay], Finding | None], wordings: tuple[str, ...]
) -> CommentTemplate:
    """A short argument needs more said before it needs shaping."""

    def in_full_essay(essay: QuotableEssay) -> Finding | None:
        return find(essay) if essay.paragraphs and essay.own_words >= _FULL_ESSAY_WORDS else None

    return CommentTemplate(title, trait, in_full_essay, wordings, (Genre.ARGUMENT,))


NEXT_STEPS = {
    "extend-conclusion": _topic(
        "Build up the conclusion",
        Aspect.CONCLUSION,
        _short_ending,
        ("Your ending is brief. Build on it by reminding your reader of your strongest reason:",),
    ),
    "preview-reasons": _topic(
        "Preview the reasons",
        Aspect.POSITION,
        _bare_position,
        (
            "Tell your reader what is coming. Add your main reasons, in a few words, to this sentence:",
            "Make your opening work harder by naming your main reasons right after this:",
        ),
    ),
    "link-paragraphs": _topic(
        "Link the paragraphs",
        Aspect.ORGANISATION,
        _unlinked,
        ("Add a few linking words to show how this paragraph follows from the one before:",),
    ),
}
