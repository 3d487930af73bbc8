"""One thing that a remark can be about."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from enum import StrEnum

from aes_desk.annotating.comments.genre import Genre
from aes_desk.annotating.comments.quoting import Finding, QuotableEssay

BLANK = "{quote}"


class Aspect(StrEnum):
    """A side of writing. Its value finds the criterion of a rubric that covers it, the best guess first."""

    POSITION = "thesis|claim|position|focus|purpose argu idea|content|understand"
    MEANING = "idea|theme|reflect|meaning content|purpose|focus"
    OTHER_SIDE = "counter|oppos|rebut argu|reason idea|content|develop"
    SUPPORT = "evidence|support|elaborat|detail develop|reason|analy idea|content|argu"
    ANALYSIS = "analy|reason|explan|commentary elaborat|develop|support|evidence idea|content|argu"
    DETAIL = "detail|descri|imagery narrat|develop|elaborat style|voice idea|content"
    DIALOGUE = "dialogue|character narrat|detail style|voice idea|content"
    ORGANISATION = "organi[sz]|structur cohe|flow"
    WORDS = "vocab|word|diction style|voice language"
    SENTENCES = "sentence|syntax|fluency grammar convention|mechanic|accuracy|spag"
    GRAMMAR = "grammar|usage convention|mechanic|accuracy|spag"
    CONVENTIONS = "convention|mechanic|spag spelling|punctuation accuracy|grammar"


@dataclass(frozen=True)
class Topic:
    title: str
    """As the teacher sees it in a list."""
    aspect: Aspect
    finder: Callable[[QuotableEssay], Finding | None]
    wordings: tuple[str, ...]
    """Ways to say the same thing, so that neighbours' sheets do not read alike. The quotation follows each."""
    genres: Collection[Genre] = tuple(Genre)
    is_fallback: bool = False
    """True of nearly any essay, so said only for want of anything else, and never counted for a class."""
    unless: Collection[str] = ()
    """The topics beside which it would read as a repeat or a contradiction."""

    def find(self, essay: QuotableEssay) -> Finding | None:
        return self.finder(essay) if essay.genre in self.genres else None

    def wording(self, variant: int = 0) -> str:
        return f"{self.wordings[variant % len(self.wordings)]} {BLANK}"
