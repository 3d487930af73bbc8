"""Where an essay misspells, repeats or copies, as places in the text that the teacher sees."""

from aes_desk.text.analysed import analysed
from aes_desk.text.lexicon import NO_APOSTROPHE, look_up
from aes_desk.text.reuse import copied_words, repeated_words, runs_of
from aes_desk.values.results import Span, SpanKind


def find_spans(text: str, given: str) -> list[Span]:
    """`given` is the task and the reading passage."""
    essay = analysed(text)
    # A capital may mark a name, which no dictionary can judge.
    spans = [
        Span(SpanKind.SPELLING, *place)
        for place, word in zip(essay.word_places, essay.words, strict=True)
        if essay[place].islower() and word and (look_up(word).misspelt or word in NO_APOSTROPHE.split())
    ]
    reused = {
        SpanKind.REPEATED: repeated_words(essay.words),
        SpanKind.COPIED: copied_words(essay.words, runs_of(given)),
    }
    spans += [Span(kind, *place) for kind, chosen in reused.items() for place in essay.places_of(chosen)]
    return sorted(spans, key=lambda span: span.start)
