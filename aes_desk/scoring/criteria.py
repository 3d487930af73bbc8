"""What a criterion is scored from. Its words suggest that, as a prior which the teacher's grades can overrule."""

from dataclasses import dataclass, replace

from aes_desk.languages.known import WHOLE_ESSAY, aspects_of
from aes_desk.languages.templates import Aspect
from aes_desk.values.rubric import Criterion


@dataclass(frozen=True)
class Trait:
    head: str | None
    blend_prior: tuple[float, float, float, float]
    """From wholly holistic marking to wholly language marking."""
    aspects: tuple[Aspect, ...] = ()

    @property
    def is_of_content(self) -> bool:
        """Whether it turns on what the essay says, as an overall score does."""
        return self.head in (None, "content")


_MOSTLY_HOLISTIC, _MIXED, _MOSTLY_LANGUAGE = (0.55, 0.3, 0.1, 0.05), (0.35, 0.3, 0.15, 0.2), (0.06, 0.24, 0.35, 0.35)

OVERALL, _CONTENT = Trait(None, (0.5, 0.25, 0.1, 0.15)), Trait("content", _MOSTLY_HOLISTIC)
_TRAITS = {
    Aspect.CONVENTIONS: Trait("conventions", _MOSTLY_LANGUAGE),
    Aspect.GRAMMAR: Trait("grammar", _MOSTLY_LANGUAGE),
    Aspect.WORDS: Trait("vocabulary", _MOSTLY_LANGUAGE),
    Aspect.STYLE: Trait("vocabulary", _MOSTLY_LANGUAGE),
    Aspect.SENTENCES: Trait("sentences", _MOSTLY_LANGUAGE),
    Aspect.ORGANISATION: Trait("organisation", _MIXED),
    Aspect.INTRODUCTION: Trait("organisation", _MIXED),
    Aspect.CONCLUSION: Trait("organisation", _MIXED),
    Aspect.NARRATIVE: Trait("organisation", _MIXED),
    Aspect.LANGUAGE: Trait("grammar", _MIXED),
}

EVIDENCE_TITLES = {
    Aspect.POSITION: "the stated position",
    Aspect.ARGUMENT: "the reasons given",
    Aspect.OTHER_SIDE: "counterclaims and rebuttals",
    Aspect.SUPPORT: "examples, facts and quotations",
    Aspect.SOURCES: "use of the passage or sources",
    Aspect.ANALYSIS: "explanation of the reasons",
    Aspect.MEANING: "key points and ideas covered",
    Aspect.ORGANISATION: "paragraphs and links",
    Aspect.INTRODUCTION: "the opening",
    Aspect.CONCLUSION: "the ending",
    Aspect.WORDS: "vocabulary",
    Aspect.STYLE: "wording and style",
    Aspect.SENTENCES: "sentence building",
    Aspect.GRAMMAR: "slips in grammar",
    Aspect.CONVENTIONS: "slips in spelling and punctuation",
    Aspect.LANGUAGE: "slips of every kind",
}
"""What the machine looks at for each side of writing, in a teacher's words. It has nothing for the others."""
EVIDENCE_GROUP = "The criterion’s own evidence"
_WHOLE_TITLE = "the essay as a whole"

EVIDENCE_CHOICES = {aspect.name.lower(): title for aspect, title in EVIDENCE_TITLES.items()} | {
    WHOLE_ESSAY: _WHOLE_TITLE
}
"""By the value of a criterion's `evidence`."""


def trait_of(criterion: Criterion | str) -> Trait:
    return trait_for(aspects_of(criterion))


def trait_for(aspects: tuple[Aspect, ...]) -> Trait:
    return replace(_TRAITS.get(aspects[0], _CONTENT), aspects=aspects) if aspects else OVERALL


def scored_from(criterion: Criterion) -> str:
    """Such as "counterclaims and rebuttals"."""
    titles = [EVIDENCE_TITLES[aspect] for aspect in aspects_of(criterion) if aspect in EVIDENCE_TITLES]
    return "; ".join(titles) or _WHOLE_TITLE
