"""Remarks on words, sentences and paragraphs that are no errors."""

import re
from collections import Counter
from itertools import groupby

from aes_desk.languages.english.lexicon import look_up
from aes_desk.languages.quoting import Finding, QuotableEssay
from aes_desk.languages.templates import LONG_PARAGRAPH_WORDS, LONG_SENTENCE_WORDS, Aspect, CommentTemplate
from aes_desk.text.analysed import Extent

_LINKING = re.compile(r"^(However|As a result|In addition|On the other hand|Therefore|Furthermore|In contrast)\b")
_VAGUE = re.compile(r"\b(?:stuff|things|nice)\b")
_LONG_WORD = re.compile(r"(?<![\w-])(?!un)[a-z]{8,}(?![\w-])")
_SAME_OPENINGS, _OVERUSED = 4, 4
_FEW_SLIPS = 0.03
_RARE, _OBSCURE = 3.95, 4.5
"""About the 9,000th and the 30,000th commonest word."""


def _long_sentence(essay: QuotableEssay) -> Finding | None:
    """Words in quotation marks are someone else's, and often hide a full stop."""
    unquoted = (each for each in essay.sentences if not re.search('["“”]', essay.text[each]))
    longest = max(unquoted, key=lambda sentence: len(essay.words(sentence)), default=None)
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


def _vague_word(essay: QuotableEssay) -> Finding | None:
    """A word of the task's is the subject, however vague."""
    sentences = sorted(essay.sentences, key=essay.faults)
    found = [match for each in sentences for match in _VAGUE.finditer(essay.text.text, *each)]
    counts = Counter(match[0] for match in found if match[0] not in essay.task.text)
    overused = [word for word, count in counts.most_common(1) if count >= _OVERUSED]
    return next((essay.pointing(Extent(*match.span())) for match in found if match[0] in overused), None)


def _precise_word(essay: QuotableEssay) -> Finding | None:
    """From a shaky speller a rare word is more often a slip for a common one."""
    if sum(map(essay.faults, essay.own_sentences)) > _FEW_SLIPS * essay.own_words:
        return None
    given = essay.task.given.lower()
    faultless = (each for each in essay.sentences if not essay.faults(each))
    rare = (
        (entry.rarity, Extent(*match.span()))
        for each in faultless
        for match in _LONG_WORD.finditer(essay.text.text, *each)
        if (entry := look_up(match[0])).tag in ("JJ", "VB") and _RARE <= (entry.rarity or 0) <= _OBSCURE
        if entry.stem not in given and essay.text.words.count(match[0]) == 1
    )
    return essay.pointing(found[1]) if (found := max(rare, default=None)) else None


STRENGTHS = {
    "precise-word": CommentTemplate(
        "Chooses precise words",
        Aspect.WORDS,
        _precise_word,
        ("You reach for a precise word:", "You stretch your vocabulary with"),
    ),
    "linking": CommentTemplate(
        "Links ideas",
        Aspect.ORGANISATION,
        lambda essay: essay.showing(_LINKING),
        ("You guide your reader with linking words:", "You show how one idea connects to the one before:"),
        unless=("link-paragraphs",),
    ),
}
NEXT_STEPS = {
    "split-sentence": CommentTemplate(
        "Split a long sentence",
        Aspect.SENTENCES,
        _long_sentence,
        (
            "Try turning this long sentence into two or three, so that each idea stands out:",
            "Read this long sentence aloud, and start a new one wherever a thought ends:",
        ),
    ),
    "split-paragraph": CommentTemplate(
        "Split a long paragraph",
        Aspect.ORGANISATION,
        _long_paragraph,
        ("Look for where a new idea starts, and begin a new paragraph there. Try it in the one that opens:",),
    ),
    "vary-openings": CommentTemplate(
        "Vary sentence openings",
        Aspect.SENTENCES,
        _same_openings,
        ("Several sentences in a row start with the same word. Try a new opening for one, such as:",),
    ),
    "exact-word": CommentTemplate(
        "Choose exact words",
        Aspect.WORDS,
        _vague_word,
        ("You use one everyday word several times. Try a more exact one in place of",),
    ),
}
