"""The rules that find what is no part of an essay, and the text that is left."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache

from aes_desk.text.analysed import AnalysedText, Extent, analysed
from aes_desk.text.aside import headings, references, repeats, task
from aes_desk.text.aside.given import Given
from aes_desk.text.tokens import WORD, fold
from aes_desk.values.essays import Prompt
from aes_desk.values.marks import Mark, MarkKind, in_reading_order

HEADING, REFERENCES, TASK, REPEATED, OFF_TOPIC = "heading", "references", "task", "repeated", "off-topic"

Rule = tuple[str, Callable[[AnalysedText, str, Given], Iterable[Extent]]]
"""A label, and a function of an essay, its writer's name and what the class was given."""

RULES: tuple[Rule, ...] = (
    (TASK, task.pasted_task),
    (TASK, task.pasted_passage),
    (REPEATED, repeats.repeats),
    (REFERENCES, references.references),
    (TASK, task.circulated_task),
    (TASK, headings.template_task),
    (HEADING, headings.opening_lines),
    (HEADING, headings.run_in_heading),
    (HEADING, headings.template_headings),
    (HEADING, headings.name_lines),
    (HEADING, headings.word_count),
)
"""Each sees only what those before it have left."""

PLAIN_RULES: tuple[Rule, ...] = ((HEADING, headings.template_lines), (HEADING, headings.name_lines))
"""All that the papers' methods leave out."""

_OPENING = 1000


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


def blanked(text: str, marks: Iterable[Mark]) -> str:
    """The text with line breaks in place of the marked passages, so that all else keeps its place."""
    for mark in marks:
        text = text[: mark.start] + "\n" * (mark.end - mark.start) + text[mark.end :]
    return text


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
def essay_start(text: str, name: str, task: str = "") -> int:
    """Where the student's own words begin, below any heading and pasted task. Quick enough for a list's previews."""
    opening, start = text[: _OPENING + len(task)], 0
    found = by_rules(opening, name, Given(Prompt((), task)), [rule for rule in RULES if rule[0] in (HEADING, TASK)])
    for mark in in_reading_order(found):
        start = start if opening[start : mark.start].strip() else mark.end
    return start if text[start:].strip() else 0
