"""The things that a remark can be about, and the sides of writing by which remarks and criteria are matched."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from enum import Enum, auto

from aes_desk.languages.quoting import Finding, QuotableEssay
from aes_desk.text.annotation import Genre

BLANK = "{quote}"
MISSING_POINT, INVENTED_QUOTATION, POINT_MADE = "add-point", "find-quotation", "key-point"
"""Topics that come before all others. The first gives a key point away."""

LONG_SENTENCE_WORDS, LONG_PARAGRAPH_WORDS = 55, 250


class Aspect(Enum):
    """A side of writing."""

    POSITION = auto()
    ARGUMENT = auto()
    MEANING = auto()
    OTHER_SIDE = auto()
    SUPPORT = auto()
    SOURCES = auto()
    ANALYSIS = auto()
    DETAIL = auto()
    NARRATIVE = auto()
    ORGANISATION = auto()
    INTRODUCTION = auto()
    CONCLUSION = auto()
    WORDS = auto()
    STYLE = auto()
    LANGUAGE = auto()
    SENTENCES = auto()
    GRAMMAR = auto()
    CONVENTIONS = auto()


@dataclass(frozen=True)
class CommentTemplate:
    title: str
    """As the teacher sees it in a list."""
    aspect: Aspect
    finder: Callable[[QuotableEssay], Finding | None]
    wordings: tuple[str, ...]
    """Ways to say the same thing, so that neighbours' sheets do not read alike. The quotation follows each."""
    genres: Collection[Genre] = tuple(Genre)
    is_opinion: bool = False
    """It praises a view for being stated, which needs no check against the passage or the key points."""
    unless: Collection[str] = ()
    """The topics beside which it would read as a repeat or a contradiction."""

    def find(self, essay: QuotableEssay) -> Finding | None:
        return self.finder(essay) if essay.annotation.genre in self.genres else None

    def wording(self, variant: int = 0) -> str:
        return f"{self.wordings[variant % len(self.wordings)]} {BLANK}"


@dataclass(frozen=True)
class Templates:
    """Each by its topic, the one most worth saying first."""

    strengths: Mapping[str, CommentTemplate] = field(default_factory=dict)
    on_ideas: Mapping[str, CommentTemplate] = field(default_factory=dict)
    on_sentences: Mapping[str, CommentTemplate] = field(default_factory=dict)
    on_errors: Mapping[str, CommentTemplate] = field(default_factory=dict)

    @property
    def all(self) -> dict[str, CommentTemplate]:
        return {**self.strengths, **self.on_ideas, **self.on_sentences, **self.on_errors}


def error_topic(label: str) -> str:
    return f"check-{label}"
