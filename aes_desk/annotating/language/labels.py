"""Language marks: their labels, how one is made, and how repeats of one slip are grouped."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from aes_desk.text.analysed import AnalysedText, Extent
from aes_desk.text.tokens import fold
from aes_desk.values.marks import Mark, MarkKind

TITLES = {
    "spelling": "spelling",
    "homophone": "words that sound alike",
    "apostrophe": "apostrophes",
    "capital": "capital letters",
    "agreement": "subject and verb agreement",
    "verb-form": "verb forms",
    "plural": "singular and plural",
    "article": "a, an and the",
    "preposition": "prepositions",
    "extra-word": "extra words",
    "missing-word": "missing words",
    "word-form": "word forms",
    "punctuation": "punctuation",
    "run-on": "run-on sentences",
    "fragment": "sentence fragments",
}
"""Each label as it is named in a sentence."""


def slip(text: AnalysedText, label: str, place: Extent, confidence: float, note: str, suggestion: str = "") -> Mark:
    """The suggestion replaces the marked text, and takes on its capital and the writer's kind of apostrophe."""
    if text[place][0].isupper():
        suggestion = capitalised(suggestion)
    if "’" in text.text:
        suggestion = suggestion.replace("'", "’")
    return Mark(MarkKind.LANGUAGE, label, *place, confidence, note, suggestion)


def capitalised(words: str) -> str:
    return words[:1].upper() + words[1:]


@dataclass(frozen=True)
class Repeat:
    title: str
    marks: tuple[Mark, ...]

    def __str__(self) -> str:
        return self.title if len(self.marks) == 1 else f"{self.title}, {len(self.marks)} times"


def repeats(text: str, marks: Iterable[Mark]) -> list[Repeat]:
    """The language marks in groups, the largest first. Homophones are grouped by the pair, such as its/it's."""
    groups = defaultdict(list)
    for mark in marks:
        if mark.kind is MarkKind.LANGUAGE:
            pair = {fold(word).lower() for word in (text[mark.start : mark.end], mark.suggestion) if word}
            by_length = sorted(pair, key=lambda word: (len(word), word))
            groups["/".join(by_length) if mark.label == "homophone" else TITLES[mark.label]].append(mark)
    return sorted((Repeat(title, tuple(group)) for title, group in groups.items()), key=lambda each: -len(each.marks))
