"""Strengths that rest on the argument's marks."""

import re
from functools import partial

from aes_desk.languages.citing import MARK
from aes_desk.languages.quoting import Finding, QuotableEssay
from aes_desk.languages.templates import Aspect, CommentTemplate
from aes_desk.text.analysed import Extent, analysed
from aes_desk.text.annotation import Genre
from aes_desk.values.marks import MarkKind

_CONCRETE = re.compile(
    r"\b(according to|a study|studies show|research shows|one time|when i was|last year|(1[5-9]|20)\d\d)\b"
    r"|\bfor (example|instance),? (i|my|when|in|at|last)\b|\b(?!100)\d+ ?(%|percent)",
    re.IGNORECASE,
)
_GIVES_A_REASON = re.compile(r"\b(reason|because)\b(\W+\w+){4}[^?]*$", re.IGNORECASE)
OTHERS_SAY = re.compile(
    r"\b(some|many|others?|people|one|critics|opponents|you)\b( \w+){0,3} (say|argue|think|believe|claim|feel|object)"
    r"|\b(although|even though|admittedly|granted|i understand|i know|on the other hand)\b",
    re.IGNORECASE,
)
_TURNS = re.compile(r"\b(but|however|yet|still|even so|nevertheless|(al)?though|while)\b", re.IGNORECASE)
_QUESTION = re.compile(r"^(imagine|picture)\b|\?$", re.IGNORECASE)
LISTS_REASONS = re.compile(r"\b(because|since|due to|reasons)\b.+,.+\band\b", re.IGNORECASE)
_SUMS_UP = re.compile(
    r"^(in (conclusion|summary|closing|the end)|to (conclude|sum)|all in all|overall|therefore|th(at|is)\W+i?s why"
    r"|these are|for (all )?these|as you can see|ultimately)",
    re.IGNORECASE,
)
_STATES_A_VIEW = re.compile(r"\b(I (\w+ )?(think|believe|feel|agree|disagree)|my opinion|should)\b", re.IGNORECASE)
LIKELY = 0.5
_FULL_WORDS, _FULL_SENTENCES = 90, 3


def _with(pattern: re.Pattern[str], label: str, essay: QuotableEssay) -> Finding | None:
    """The student must be able to see, in the words quoted, what is being praised."""
    shown = (each for each in essay.labelled(label) if essay.is_whole(each) and pattern.search(essay.text[each]))
    return essay.best(shown, label)


def _conclusion(essay: QuotableEssay) -> Finding | None:
    found = _with(_SUMS_UP, "conclusion", essay)
    return found if found and found.places[0] in essay.paragraphs[-1] else None


def _hook(essay: QuotableEssay) -> Finding | None:
    """The task's own question, asked again, draws nobody in."""
    found = _with(_QUESTION, "lead", essay)
    if not found or found.places[0] != essay.sentences[0]:
        return None
    own, asked = essay.stems(found.places[0]), essay.language.content_stems(analysed(essay.task.text).words)
    return found if 2 * len(own & asked) < len(own) else None


def _position(essay: QuotableEssay) -> Finding | None:
    """A less certain mark will do where the words themselves state a view."""
    stated = (each for each in essay.labelled("position", LIKELY) if _STATES_A_VIEW.search(essay.text[each]))
    return essay.best(
        (each for each in (*stated, *essay.labelled("position")) if "?" not in essay.text[each]), "position"
    )


def _evidence(essay: QuotableEssay) -> Finding | None:
    """A quotation is praised only once it is found in the passage."""
    found = _with(_CONCRETE, "evidence", essay)
    return None if found and MARK.search(essay.text[found.places[0]]) else found


def support(essay: QuotableEssay) -> list[tuple[Extent, int]]:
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
    return essay.best((claim for claim, words in support(essay) if words >= _FULL_WORDS and claim in full), "claim")


_topic = partial(CommentTemplate, genres=(Genre.ARGUMENT,))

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
        partial(_with, OTHERS_SAY, "counterclaim"),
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
        Aspect.INTRODUCTION,
        _hook,
        ("Your opening gets your reader thinking:", "You draw your reader in from the start:"),
    ),
    "preview": _topic(
        "Previews the reasons",
        Aspect.POSITION,
        partial(_with, LISTS_REASONS, "position"),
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
        is_opinion=True,
    ),
    "claim": _topic(
        "Gives a reason",
        Aspect.SUPPORT,
        partial(_with, _GIVES_A_REASON, "claim"),
        ("You give a reason for your view:", "You back up your view with a reason:"),
    ),
    "conclusion": _topic(
        "Concludes",
        Aspect.CONCLUSION,
        _conclusion,
        ("You round off your writing with a conclusion:", "You close with a clear signal that you are summing up:"),
    ),
}
"""Those that most arguments have."""
