"""Remarks that rest on the argument's marks. An absence is named only from the outline's test."""

import re
from functools import partial

from aes_desk.annotating.comments.genre import Genre
from aes_desk.annotating.comments.quoting import Finding, QuotableEssay, shared
from aes_desk.annotating.comments.topic import Aspect, Topic
from aes_desk.text.analysed import Extent
from aes_desk.values.marks import MarkKind

CONCRETE = re.compile(
    r"\b(for (example|instance)|according to|a study|studies show|research shows|one time|when i was|last year)\b"
    r"|\b(text|article|passage|author) (says|states)\b|\d ?(%|percent)|\b(1[5-9]|20)\d\d\b",
    re.IGNORECASE,
)

_OTHERS_SAY = re.compile(
    r"\b(some|many|others?|people|one|critics|opponents|you)\b( \w+){0,3} (say|argue|think|believe|claim|feel|object)"
    r"|\b(although|even though|admittedly|granted|i understand|i know|on the other hand)\b",
    re.IGNORECASE,
)
_OPPONENTS_SAY = re.compile(r"\b(some|others|critics|opponents)( \w+){0,2} (say|argue|think|believe)", re.IGNORECASE)
_TURNS = re.compile(r"\b(but|however|yet|still|even so|nevertheless|(al)?though|while)\b", re.IGNORECASE)
_QUESTION = re.compile(r"^(imagine|picture)\b|\?$", re.IGNORECASE)
_LISTS_REASONS = re.compile(r"\b(because|since|due to|reasons)\b.+,.+\band\b", re.IGNORECASE)
_SUMS_UP = re.compile(
    r"^(in (conclusion|summary|closing|the end)|to (conclude|sum)|all in all|overall|so\b|therefore|th(at|is)\W+i?s why"
    r"|these are|for (all )?these|as you can see|ultimately)",
    re.IGNORECASE,
)
_STATES_A_VIEW = re.compile(r"\b(I (\w+ )?(think|believe|feel|agree|disagree)|my opinion|should)\b", re.IGNORECASE)
_LIKELY, _FULL_SENTENCES = 0.5, 3
_THIN_WORDS, _FULL_WORDS, _ROOM_FOR_ANOTHER_SIDE = 45, 90, 200


def _element(label: str, essay: QuotableEssay) -> Finding | None:
    return essay.best(essay.labelled(label), label)


def _with(pattern: re.Pattern[str], label: str, essay: QuotableEssay) -> Finding | None:
    """The student must be able to see, in the words quoted, what is being praised."""
    shown = (each for each in essay.labelled(label) if essay.is_whole(each) and pattern.search(essay.text[each]))
    return essay.best(shown, label)


def _conclusion(essay: QuotableEssay) -> Finding | None:
    return _with(_SUMS_UP, "conclusion", essay)


def _position(essay: QuotableEssay) -> Finding | None:
    """A less certain mark will do where the words themselves state a view."""
    stated = (each for each in essay.labelled("position", _LIKELY) if _STATES_A_VIEW.search(essay.text[each]))
    return essay.best([*stated, *essay.labelled("position")], "position")


def _evidence(essay: QuotableEssay) -> Finding | None:
    """A quotation is praised as one."""
    found = _with(CONCRETE, "evidence", essay)
    return None if found and re.search('["“”¨]', essay.text[found.places[0]]) else found


def _support(essay: QuotableEssay) -> list[tuple[Extent, int]]:
    """Each reason that opens a middle paragraph, with how many words follow it. The first and last only list them."""
    body = [Extent(each[0].start, each[-1].end) for each in essay.paragraphs[1:-1]]
    marks = essay.of_kind(MarkKind.ARGUMENT)
    found = []
    for claim in essay.labelled("claim"):
        if paragraph := next((each for each in body if each.start == claim.start), None):
            turns = (mark.start for mark in marks if mark.start >= paragraph.end and mark.label != "evidence")
            found.append((claim, len(essay.words(Extent(claim.end, min(turns, default=len(essay.text.text)))))))
    return found


def _developed(essay: QuotableEssay) -> Finding | None:
    full = {each[0] for each in essay.paragraphs if len(each) >= _FULL_SENTENCES}
    return essay.best((claim for claim, words in _support(essay) if words >= _FULL_WORDS and claim in full), "claim")


def _thin_claim(essay: QuotableEssay) -> Finding | None:
    thin = sorted((words, claim) for claim, words in _support(essay) if words < _THIN_WORDS)
    return essay.best([claim for _, claim in thin if not _LISTS_REASONS.search(essay.text[claim])][:1], "claim")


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


def _untested_reason(essay: QuotableEssay) -> Finding | None:
    """A challenge on one reason, which says nothing of what the rest has. It suits only a case for doing something."""
    answers = any(mark.label in ("counterclaim", "rebuttal") for mark in essay.marks) or essay.showing(_OTHERS_SAY)
    urges = any("should" in essay.words(each) for each in essay.labelled("position", _LIKELY))
    if answers or not urges or essay.own_words < _ROOM_FOR_ANOTHER_SIDE:
        return None
    return essay.best(filter(essay.is_whole, essay.labelled("claim")), "claim")


def _plain_start(essay: QuotableEssay) -> Finding | None:
    return _missing_at("lead", slice(1), essay) if essay.own_words >= _ROOM_FOR_ANOTHER_SIDE else None


_topic = partial(Topic, genres=(Genre.ARGUMENT,))

STRENGTHS = {
    "rebuttal": _topic(
        "Answers the other side",
        Aspect.OTHER_SIDE,
        partial(_with, _TURNS, "rebuttal"),
        ("You answer people who disagree with you:", "You reply to the other side, which strengthens your case:"),
    ),
    "counterclaim": _topic(
        "Sees the other side",
        Aspect.OTHER_SIDE,
        partial(_with, _OTHERS_SAY, "counterclaim"),
        ("You think about the other side too:", "You are fair to people who see it differently:"),
    ),
    "evidence": _topic(
        "Gives evidence",
        Aspect.SUPPORT,
        _evidence,
        ("You support your point with a fact or an example:", "You give your reader something specific to go on:"),
    ),
    "hook": _topic(
        "Draws the reader in",
        Aspect.ORGANISATION,
        partial(_with, _QUESTION, "lead"),
        ("Your opening gets your reader thinking:", "You draw your reader in from the start:"),
    ),
    "preview": _topic(
        "Previews the reasons",
        Aspect.POSITION,
        partial(_with, _LISTS_REASONS, "position"),
        ("You give your view and your reasons together, so your reader knows what is coming:",),
    ),
    "developed": _topic(
        "Develops a reason",
        Aspect.SUPPORT,
        _developed,
        ("You open a paragraph with a reason, then take time to develop it:", "You build a full paragraph on this:"),
    ),
}
PLAIN_STRENGTHS = {
    "position": _topic(
        "States a position",
        Aspect.POSITION,
        _position,
        ("You tell your reader where you stand:", "Your reader can tell what you think:", "You state your view:"),
    ),
    "claim": _topic(
        "Gives a reason",
        Aspect.SUPPORT,
        partial(_element, "claim"),
        ("You give a reason for your view:", "You back up your view with a reason:"),
    ),
    "conclusion": _topic(
        "Concludes",
        Aspect.ORGANISATION,
        _conclusion,
        ("You round off your writing with a conclusion:", "You close with a clear signal that you are summing up:"),
    ),
}
"""Those that most arguments have."""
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
        Aspect.ORGANISATION,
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
    "test-reason": _topic(
        "Test a reason",
        Aspect.OTHER_SIDE,
        _untested_reason,
        (
            "For a next challenge, put one reason to the test. How would you answer a reader who doubts this?",
            "Think of a reader who is hard to convince. What would they ask about this, and how would you reply?",
        ),
        is_fallback=True,
    ),
    "add-lead": _topic(
        "Add a lead",
        Aspect.ORGANISATION,
        _plain_start,
        ("Try drawing your reader in with a question or a short scene, before this:",),
    ),
}
