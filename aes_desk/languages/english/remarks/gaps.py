"""Next steps that rest on the argument's marks. An absence is named only from the outline's test."""

import re
from functools import partial

from aes_desk.languages.english.remarks.argument import LISTS_REASONS, support
from aes_desk.languages.quoting import Finding, QuotableEssay, shared
from aes_desk.languages.templates import Aspect, CommentTemplate
from aes_desk.text.annotation import Genre

_OPPONENTS_SAY = re.compile(r"\b(some|others|critics|opponents)( \w+){0,2} (say|argue|think|believe)", re.IGNORECASE)
_EXAMPLE = re.compile(r"\b(example|instance|such as)\b", re.IGNORECASE)
_THIN_WORDS, _ROOM_FOR_ANOTHER_SIDE = 25, 200


def _thin_claim(essay: QuotableEssay) -> Finding | None:
    """A reason in the first quarter is the opening's, though a broken line may set it apart, and is developed later."""
    with_example = {each[0] for each in essay.paragraphs if any(_EXAMPLE.search(essay.text[at]) for at in each)}
    thin = sorted(
        (words, claim) for claim, words in support(essay) if words < _THIN_WORDS and claim not in with_example
    )
    later = (claim for _, claim in thin if 4 * claim.start > len(essay.text.text))
    return essay.best([claim for claim in later if not LISTS_REASONS.search(essay.text[claim])][:1], "claim")


def _missing(label: str, near: tuple[str, ...], essay: QuotableEssay) -> Finding | None:
    """Quotes the element `near` which the missing one belongs."""
    found = (essay.best(essay.labelled(element), label) for element in near)
    return next(filter(None, found), None) if essay.lacks(label) else None


def _missing_at(label: str, end: slice, essay: QuotableEssay) -> Finding | None:
    sentences = [each for each in essay.sentences if any(shared(each, own) for own in essay.own_sentences[end])]
    return essay.best(sentences, label) if essay.lacks(label) else None


def _one_sided(essay: QuotableEssay) -> Finding | None:
    """A writer who has yet to develop their own side has a better next step."""
    is_ready = essay.own_words >= _ROOM_FOR_ANOTHER_SIDE and not essay.showing(_OPPONENTS_SAY)
    return _missing("counterclaim", ("claim", "position"), essay) if is_ready else None


_topic = partial(CommentTemplate, genres=(Genre.ARGUMENT,))


NEXT_STEPS = {
    "add-position": _topic(
        "Add a position",
        Aspect.POSITION,
        partial(_missing_at, "position", slice(1)),
        ("Add one sentence that says exactly what you think. A good place is near your opening:",),
    ),
    "add-claim": _topic(
        "Add reasons",
        Aspect.SUPPORT,
        partial(_missing, "claim", ("position",)),
        ("Give two or three reasons why you believe this, each in its own paragraph:",),
    ),
    "add-evidence": _topic(
        "Add evidence",
        Aspect.SUPPORT,
        partial(_missing, "evidence", ("claim", "position")),
        ("Add an example or a fact to show your reader that this is true:",),
    ),
    "add-conclusion": _topic(
        "Add a conclusion",
        Aspect.CONCLUSION,
        partial(_missing_at, "conclusion", slice(-1, None)),
        (
            "Finish with a short conclusion that reminds your reader of your main point. It could come after this:",
            "Add a last paragraph that sums up what you want your reader to remember. It could follow this:",
        ),
    ),
    "add-rebuttal": _topic(
        "Answer the other side",
        Aspect.OTHER_SIDE,
        partial(_missing, "rebuttal", ("counterclaim",)),
        ("You mention the other side. Next, explain why your own view is still the stronger one:",),
    ),
    "support-claim": _topic(
        "Support a reason",
        Aspect.SUPPORT,
        _thin_claim,
        ("Take this reason further with an example or a fact:", "This reason deserves more room. Add an example:"),
    ),
    "add-counterclaim": _topic(
        "Add a counterclaim",
        Aspect.OTHER_SIDE,
        _one_sided,
        (
            "Imagine someone who disagrees. Add what they would say about this, then answer them:",
            "What might the other side say to this? Put their point in a sentence, then reply to it:",
            "Show that you have weighed both sides. Give one objection to this, and your answer:",
        ),
    ),
}
