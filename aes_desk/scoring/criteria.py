"""What a criterion's name suggests that the teacher is looking for. It is a prior, which their grades can overrule."""

from dataclasses import dataclass

from aes_desk.languages.known import aspects_in
from aes_desk.languages.templates import Aspect


@dataclass(frozen=True)
class Trait:
    head: str | None
    blend_prior: tuple[float, float, float, float]
    """From wholly holistic marking to wholly language marking."""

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
    Aspect.NARRATIVE: Trait("organisation", _MIXED),
    Aspect.LANGUAGE: Trait("grammar", _MIXED),
}


def trait_of(criterion: str) -> Trait:
    return next((_TRAITS.get(aspect, _CONTENT) for aspect in aspects_in(criterion)), OVERALL)
