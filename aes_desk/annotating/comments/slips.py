"""The language slips that are most worth a student's time."""

from collections import defaultdict

from aes_desk.annotating.comments.quoting import Finding, QuotableEssay
from aes_desk.text.analysed import AnalysedText, Extent
from aes_desk.values.marks import Mark

_PLAIN_ALONE = ("spelling", "apostrophe")
"""Labels whose slips need no words around them to make sense."""
_MOST_EXAMPLES = 3
_WORDS_AROUND = 2
_LONGEST_SLIP_WORDS = 5


def commonest_slips(essay: QuotableEssay) -> list[Finding]:
    """One finding for each label, the most frequent first. Its examples are the surest marks."""
    by_label = defaultdict(list)
    for mark in sorted(essay.slips, key=lambda mark: -mark.confidence):
        by_label[mark.label].append(mark)
    groups = sorted(by_label.values(), key=len, reverse=True)
    return [finding for marks in groups if (finding := _examples(essay, marks))]


def in_context(text: AnalysedText, mark: Mark) -> Extent:
    """The mark with a few words of its sentence on either side."""
    sentences = [each for each in text.sentences if mark.overlaps(*each)] or [Extent(mark.start, mark.end)]
    before = text.words_in(Extent(sentences[0].start, mark.start))[-_WORDS_AROUND:]
    after = text.words_in(Extent(mark.end, sentences[-1].end))[:_WORDS_AROUND]
    start = text.word_places[before[0]].start if before else mark.start
    return Extent(start, text.word_places[after[-1]].end if after else mark.end)


def _examples(essay: QuotableEssay, marks: list[Mark]) -> Finding | None:
    text, label = essay.text, marks[0].label
    if label in _PLAIN_ALONE:
        distinct = {text.text[mark.start : mark.end].lower(): mark for mark in reversed(marks)}
        chosen = sorted([mark for mark in marks if mark in distinct.values()][:_MOST_EXAMPLES], key=lambda m: m.start)
        places = tuple(Extent(mark.start, mark.end) for mark in chosen)
        shown = (
            f"“{text[place]}” → {mark.suggestion}" if mark.suggestion else f"“{text[place]}”"
            for place, mark in zip(places, chosen, strict=True)
        )
        return Finding(places, "; ".join(shown) + ".", label)
    for mark in marks:
        place, around = Extent(mark.start, mark.end), in_context(text, mark)
        if len(essay.words(place)) > _LONGEST_SLIP_WORDS:
            return essay.quoting(place, label)
        # A neighbouring slip would stand uncorrected in the corrected words.
        if not essay.may_quote(around) or sum(other.overlaps(*around) for other in essay.slips) > 1:
            continue
        if not mark.suggestion:
            return Finding((place,), f"“{text[around]}”.", label)
        mended = text.text[around.start : mark.start] + mark.suggestion + text.text[mark.end : around.end]
        return Finding((place,), f"“{text[around]}” → {mended}" + ("." if mended[-1].isalnum() else ""), label)
    return None
