"""A next step for each kind of language mark."""

import re
from functools import partial

from aes_desk.languages.quoting import Finding, QuotableEssay
from aes_desk.languages.templates import Aspect, CommentTemplate, error_topic
from aes_desk.text.analysed import AnalysedText, Extent
from aes_desk.text.annotation import SURE, TITLES
from aes_desk.values.marks import Mark, MarkStatus

_PLAIN_ALONE = ("spelling", "apostrophe")
"""Labels whose slips need no words around them to make sense."""
_PAUSE = re.compile("[,;:]")
_MOST_EXAMPLES = 3
_WORDS_AROUND = 2
_LONGEST_SLIP_WORDS = 5
_TIPS: dict[str, tuple[Aspect, *tuple[str, ...]]] = {
    "spelling": (Aspect.CONVENTIONS, "Read through once more just for spelling.", "Give your spelling one more check."),
    "homophone": (
        Aspect.CONVENTIONS,
        "Watch for words that sound or look alike but mean different things.",
        "Some words are easy to mix up, and a spell checker misses them.",
    ),
    "apostrophe": (Aspect.CONVENTIONS, "Check your apostrophes: they show a missing letter, or who owns something."),
    "capital": (
        Aspect.CONVENTIONS,
        "Check your capital letters: sentences, names and the word I start with one.",
        "Read through once more just for capital letters.",
    ),
    "punctuation": (Aspect.CONVENTIONS, "Read through once more just for punctuation."),
    "agreement": (Aspect.GRAMMAR, "Check that each verb matches its subject: one dog runs, two dogs run."),
    "verb-form": (Aspect.GRAMMAR, "Read your sentences aloud and listen to the form of each verb."),
    "plural": (Aspect.GRAMMAR, "For each noun, check whether you mean one or more than one."),
    "article": (Aspect.GRAMMAR, "Check the small words a, an and the."),
    "preposition": (Aspect.GRAMMAR, "Check small words such as in, on, to and for."),
    "extra-word": (Aspect.GRAMMAR, "Read your work aloud to catch words that you do not need."),
    "missing-word": (Aspect.GRAMMAR, "Read your work aloud to catch missing words."),
    "word-form": (Aspect.GRAMMAR, "Check that each word has the ending that its sentence needs."),
    "run-on": (
        Aspect.SENTENCES,
        "When one complete idea ends, start a new sentence.",
        "Read aloud, and end a sentence wherever your voice stops.",
    ),
    "fragment": (Aspect.SENTENCES, "Check that each sentence has a subject and a verb, and makes sense alone."),
}


def _examples(label: str, essay: QuotableEssay) -> Finding | None:
    """The surest marks that say what to write instead."""
    sure = (mark for mark in essay.slips if mark.confidence >= SURE or mark.status is MarkStatus.ACCEPTED)
    marks = [mark for mark in sure if mark.label == label and essay.is_fit(Extent(mark.start, mark.end))]
    marks.sort(key=lambda mark: (not mark.suggestion, -mark.confidence))
    if label in _PLAIN_ALONE and marks:
        return _listed(essay.text, marks)
    return next(filter(None, (_among_neighbours(essay, mark) for mark in marks)), None)


def _listed(text: AnalysedText, marks: list[Mark]) -> Finding:
    distinct = {text.text[mark.start : mark.end].lower(): mark for mark in reversed(marks)}
    chosen = sorted([mark for mark in marks if mark in distinct.values()][:_MOST_EXAMPLES], key=lambda m: m.start)
    places = tuple(Extent(mark.start, mark.end) for mark in chosen)
    shown = (
        f"“{text[place]}” → {mark.suggestion}" if mark.suggestion else f"“{text[place]}”"
        for place, mark in zip(places, chosen, strict=True)
    )
    return Finding(places, "; ".join(shown) + ".", marks[0].label)


def _among_neighbours(essay: QuotableEssay, mark: Mark) -> Finding | None:
    text, place, around = essay.text, Extent(mark.start, mark.end), _in_context(essay.text, mark)
    if len(essay.words(place)) > _LONGEST_SLIP_WORDS:
        return essay.quoting(place, mark.label)
    # A neighbouring slip would stand uncorrected in the corrected words.
    if not essay.may_quote(around) or essay.faults(around) > 1:
        return None
    if not mark.suggestion:
        return Finding((place,), f"“{text[around]}”.", mark.label)
    mended = text.text[around.start : mark.start] + mark.suggestion + text.text[mark.end : around.end]
    return Finding((place,), f"“{text[around]}” → {mended}" + ("." if mended[-1].isalnum() else ""), mark.label)


def _in_context(text: AnalysedText, mark: Mark) -> Extent:
    """The mark with a few words of its sentence on either side."""
    sentences = [each for each in text.sentences if mark.overlaps(*each)] or [Extent(mark.start, mark.end)]
    pause = _PAUSE.search(text.text, mark.end, sentences[-1].end)
    before = text.words_in(Extent(sentences[0].start, mark.start))[-_WORDS_AROUND:]
    after = text.words_in(Extent(mark.end, pause.start() if pause else sentences[-1].end))[:_WORDS_AROUND]
    start = text.word_places[before[0]].start if before else mark.start
    return Extent(start, text.word_places[after[-1]].end if after else mark.end)


def _topic(label: str, title: str) -> CommentTemplate:
    aspect, *tips = _TIPS.get(label, (Aspect.GRAMMAR, f"Read through once more and check your {title}."))
    return CommentTemplate(
        f"Check {title}", aspect, partial(_examples, label), tuple(f"{tip} Start here:" for tip in tips)
    )


NEXT_STEPS = {error_topic(label): _topic(label, title) for label, title in TITLES.items()}
