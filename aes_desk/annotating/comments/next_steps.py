"""What would most improve an essay's ideas and their order. An absence is named only from the outline's test."""

from functools import partial
from itertools import groupby, pairwise

from aes_desk.annotating.comments.quoting import Finding, QuotableEssay
from aes_desk.annotating.comments.strengths import Finder, from_the_reading
from aes_desk.text.analysed import Extent
from aes_desk.values.marks import MarkKind

_SHORT_ANSWER_WORDS, LONG_SENTENCE_WORDS, LONG_PARAGRAPH_WORDS = 50, 55, 250
_SAME_OPENINGS = 4


def _missing(label: str, near: tuple[str, ...], essay: QuotableEssay) -> Finding | None:
    """Quotes the element `near` which the missing one belongs."""
    found = (essay.best(essay.labelled(element), label) for element in near)
    return next(filter(None, found), None) if essay.lacks(label) else None


def _missing_at(label: str, end: slice, essay: QuotableEssay) -> Finding | None:
    return essay.best(essay.sentences[end], label) if essay.lacks(label) else None


def _bare_claim(essay: QuotableEssay) -> Finding | None:
    """A reason that has a paragraph almost to itself. The first and last paragraphs list reasons by design."""
    evidence = [mark for mark in essay.of_kind(MarkKind.ARGUMENT) if mark.label == "evidence"]
    paragraphs = essay.text.paragraphs
    bare = [
        claim
        for claim in essay.labelled("claim")
        for paragraph, following in pairwise(paragraphs[1:])
        if paragraph.start <= claim.start < paragraph.end
        and not any(mark.overlaps(paragraph.start, following.start + 1) for mark in evidence)
        and any(mark.start < claim.start for mark in evidence)
    ]
    return essay.best(bare, "claim")


def _unexplained_quotation(essay: QuotableEssay) -> Finding | None:
    ends = {essay.text.words_in(paragraph).stop for paragraph in essay.text.paragraphs}
    return essay.best(place for place in from_the_reading(essay) if essay.text.words_in(place).stop in ends)


def _short_answer(essay: QuotableEssay) -> Finding | None:
    is_short = sum(len(essay.words(sentence)) for sentence in essay.own_sentences) < _SHORT_ANSWER_WORDS
    return essay.best(reversed(essay.sentences)) if is_short else None


def _long_sentence(essay: QuotableEssay) -> Finding | None:
    longest = max(essay.sentences, key=lambda sentence: len(essay.words(sentence)), default=None)
    return essay.quoting(longest) if longest and len(essay.words(longest)) >= LONG_SENTENCE_WORDS else None


def _long_paragraph(essay: QuotableEssay) -> Finding | None:
    """An essay in one piece may have lost its paragraphs in a table or a form, which is not its writer's fault."""
    own = [paragraph for paragraph in essay.text.paragraphs if essay.may_quote(paragraph)]
    starts = {paragraph.start for paragraph in own if len(essay.words(paragraph)) >= LONG_PARAGRAPH_WORDS}
    return essay.best(each for each in essay.sentences if each.start in starts) if len(own) > 1 else None


def _same_openings(essay: QuotableEssay) -> Finding | None:
    runs: list[list[Extent]] = [list(run) for _, run in groupby(essay.text.sentences, lambda s: essay.words(s)[:1])]
    later = (each for run in runs if len(run) >= _SAME_OPENINGS for each in run[1:])
    return essay.best(each for each in later if each in essay.sentences)


FINDERS: dict[str, Finder] = {
    "add-position": partial(_missing_at, "position", slice(1)),
    "add-claim": partial(_missing, "claim", ("position",)),
    "add-evidence": partial(_missing, "evidence", ("claim", "position")),
    "add-conclusion": partial(_missing_at, "conclusion", slice(-1, None)),
    "add-rebuttal": partial(_missing, "rebuttal", ("counterclaim",)),
    "support-claim": _bare_claim,
    "add-counterclaim": partial(_missing, "counterclaim", ("position", "claim")),
    "explain-quotation": _unexplained_quotation,
    "say-more": _short_answer,
    "split-sentence": _long_sentence,
    "split-paragraph": _long_paragraph,
    "vary-openings": _same_openings,
}
"""By topic, the one most worth saying first."""
