"""All that the machine marks on one essay, and how marks are grouped. Free of numpy, so that it loads at once."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from enum import Enum, StrEnum, auto

from aes_desk.text.analysed import AnalysedText, Extent
from aes_desk.text.tokens import fold
from aes_desk.values.marks import Mark, MarkKind

ELEMENTS = ("lead", "position", "claim", "evidence", "counterclaim", "rebuttal", "conclusion")
"""The labels of argument marks."""
SURE = 0.7
"""The confidence from which an argument mark is fit to be quoted to a student."""


class Genre(Enum):
    """So that a story is not asked for evidence, nor a summary for dialogue."""

    ARGUMENT = auto()
    RESPONSE = auto()
    """A summary of a reading, or an answer about one."""
    STORY = auto()
    OTHER = auto()


@dataclass(frozen=True)
class Outline:
    """An element that is in neither `has` nor `lacks` is in doubt, and nothing may be said of it."""

    has: Mapping[str, int]
    """How many separate stretches of each element were found."""
    lacks: tuple[str, ...]
    words: Mapping[str, float] = field(default_factory=dict, compare=False)
    """How many words are expected to belong to each element, doubtful sentences counting in part."""

    def __str__(self) -> str:
        def counted(element: str) -> str:
            count = self.has[element]
            return f"{count} claims" if element == "claim" and count > 1 else element

        parts = [counted(element) for element in ELEMENTS if element in self.has]
        # With no counterclaim there is nothing to rebut.
        lacks = [element for element in self.lacks if element != "rebuttal" or "counterclaim" in self.has]
        return " · ".join([*parts, *(f"no {element}" for element in lacks)]).capitalize()


MADE, MISSING = 0.5, 0.2
"""Between these chances a point is unsure."""


class PointStatus(StrEnum):
    MADE = "made"
    UNSURE = "unsure"
    MISSING = "missing"
    CONTRADICTED = "contradicted"


@dataclass(frozen=True)
class PointFinding:
    """What one essay does with one key point."""

    status: PointStatus
    chance: float
    """That the essay makes it."""
    place: Extent | None = None
    """The sentence that makes it, contradicts it, or comes nearest."""
    is_teachers: bool = False
    is_provisional: bool = False

    @property
    def earns_marks(self) -> bool:
        """An unsure point does if it is nearer to made than to missing."""
        return self.chance >= (MADE + MISSING) / 2


@dataclass(frozen=True)
class Annotation:
    marks: tuple[Mark, ...] = ()
    """In the order of the text."""
    outline: Outline | None = None
    """None where the essay is no argument, or the encoder did not read it."""
    genre: Genre = Genre.OTHER
    language: str = "en"
    """The code of the language in which it was read."""
    foreign: tuple[Extent, ...] = ()
    """The sentences that are in another."""
    borrowed: tuple[Extent, ...] = ()
    """What comes from the task or the reading, with or without quotation marks."""
    points: tuple[PointFinding, ...] = ()
    """One for each of the task's key points."""
    answers: tuple["Annotation", ...] = ()
    """In a quiz, one for each question."""


def argument_runs(text: str, marks: Iterable[Mark]) -> list[list[Mark]]:
    """The argument marks in runs of neighbours within a paragraph that share a label and a status."""
    found: list[list[Mark]] = []
    for mark in sorted((mark for mark in marks if mark.kind is MarkKind.ARGUMENT), key=lambda mark: mark.start):
        last = found[-1][-1] if found else None
        if (
            last
            and (last.label, last.status) == (mark.label, mark.status)
            and not text[last.end : mark.start].strip(" ")
        ):
            found[-1].append(mark)
        else:
            found.append([mark])
    return found


def stretches(text: str, marks: Iterable[Mark]) -> list[Mark]:
    """One mark for each run."""
    return [replace(run[0], end=run[-1].end) for run in argument_runs(text, marks)]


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
