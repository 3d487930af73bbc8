"""Where an essay misspells, repeats or copies, as places in the text that the teacher sees."""

from itertools import groupby

from aes_desk.text.lexicon import NO_APOSTROPHE, look_up
from aes_desk.text.reuse import copied_words, repeated_words, runs_of
from aes_desk.text.tokens import WORD, fold
from aes_desk.values.results import Span, SpanKind


def find_spans(text: str, given: str) -> list[Span]:
    """`given` is the task and the reading passage."""
    matches = list(WORD.finditer(text))
    tokens = [fold(match[0]).lower() for match in matches]
    # A capital may mark a name, which no dictionary can judge.
    spans = [
        Span(SpanKind.SPELLING, *match.span())
        for match, token in zip(matches, tokens, strict=True)
        if match[0].islower() and token and (look_up(token).misspelt or token in NO_APOSTROPHE.split())
    ]
    reused = {SpanKind.REPEATED: repeated_words(tokens), SpanKind.COPIED: copied_words(tokens, runs_of(given))}
    for kind, marks in reused.items():
        for marked, group in groupby(range(len(marks)), marks.__getitem__):
            if marked:
                places = list(group)
                spans.append(Span(kind, matches[places[0]].start(), matches[places[-1]].end()))
    return sorted(spans, key=lambda span: span.start)
