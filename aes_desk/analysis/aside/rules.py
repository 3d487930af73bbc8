"""The rules that find what is no part of an essay, and the text that is left."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from aes_desk.analysis.aside import task
from aes_desk.languages.known import CONVENTIONS
from aes_desk.languages.language import Finder
from aes_desk.text.analysed import AnalysedText, Extent, analysed, blanked
from aes_desk.text.reuse import Given, repeats
from aes_desk.text.tokens import HEADING_WORDS, WORD, fold, name_in_heading
from aes_desk.values.essays import NO_TASK, Prompt, Task
from aes_desk.values.marks import Mark, MarkKind, in_reading_order

HEADING, REFERENCES, TASK, REPEATED, OFF_TOPIC = "heading", "references", "task", "repeated", "off-topic"

_EDGE_LINES, _OPENING = 4, 1000

Rule = tuple[str, Finder]
"""A label, and what finds the passages that get it."""


def name_lines(essay: AnalysedText, name: str, given: Given) -> Iterator[Extent]:
    """Near either end: lines that are the writer's name, or a field such as "Date:"."""
    lines = essay.paragraphs
    for line in sorted({*lines[:_EDGE_LINES], *lines[-_EDGE_LINES:]}):
        folded = fold(essay[line])
        is_field = len(folded.split()) <= HEADING_WORDS and any(each.field.match(folded) for each in CONVENTIONS)
        if is_field or (name and name_in_heading(folded, fold(name))):
            yield line


RULES: tuple[Rule, ...] = (
    (TASK, task.pasted_task),
    (TASK, task.pasted_passage),
    (REPEATED, repeats),
    *((REFERENCES, finder) for each in CONVENTIONS for finder in each.references),
    (TASK, task.circulated_task),
    (TASK, task.template_task),
    *((HEADING, finder) for each in CONVENTIONS for finder in each.headings),
    (HEADING, task.template_headings),
    (HEADING, name_lines),
    *((HEADING, finder) for each in CONVENTIONS for finder in each.footers),
)
"""Each sees only what those before it have left."""

PLAIN_RULES: tuple[Rule, ...] = ((HEADING, task.template_lines), (HEADING, name_lines))
"""All that the papers' methods leave out."""


def by_rules(text: str, name: str, given: Given, rules: Sequence[Rule]) -> list[Mark]:
    marks: list[Mark] = []
    essay = analysed(text)
    for label, rule in rules:
        if found := [mark for extent in rule(essay, name, given) for mark in marks_in(essay, extent, label, marks)]:
            marks += found
            essay = AnalysedText(blanked(essay.text, found))
    return marks


def marks_in(essay: AnalysedText, extent: Extent, label: str, taken: Sequence[Mark], sure: float = 1.0) -> list[Mark]:
    """The extent as marks, parted where something inside it is already set aside."""
    inside = sorted((mark.start, mark.end) for mark in taken if extent.start <= mark.start < extent.end)
    starts, ends = [extent.start, *(end for _, end in inside)], [*(start for start, _ in inside), extent.end]
    pieces = ((start, end, essay.text[start:end]) for start, end in zip(starts, ends, strict=True))
    return [
        Mark(MarkKind.SET_ASIDE, label, end - len(piece.lstrip()), start + len(piece.rstrip()), sure)
        for start, end, piece in pieces
        if piece.strip()
    ]


def leaving_something(text: str, marks: list[Mark], given: Given) -> list[Mark]:
    """A blank worksheet has no writing. Anything else keeps a sentence, and so gets a score along with its flags."""
    is_worksheet = all(fold(line) in given.template for line in text.splitlines() if fold(line))
    if is_worksheet or not marks or WORD.search(blanked(text, marks)):
        return marks
    *others, last = sorted(marks, key=lambda mark: (mark.label != REPEATED, mark.start))
    essay = analysed(text)
    kept = next((sentence for sentence in essay.sentences if sentence.end > last.start), last)
    return others + marks_in(essay, Extent(min(kept.end, last.end), last.end), last.label, ())


@lru_cache(maxsize=512)
def essay_start(text: str, name: str, task: Task = NO_TASK) -> int:
    """Where the student's own words begin, below any heading and pasted task. Quick enough for a list's previews."""
    opening, start = text[: _OPENING + len(task.text)], 0
    found = by_rules(
        opening, name, Given(Prompt((), Task(task.text))), [rule for rule in RULES if rule[0] in (HEADING, TASK)]
    )
    for mark in in_reading_order(found):
        start = start if opening[start : mark.start].strip() else mark.end
    return start if text[start:].strip() else 0
