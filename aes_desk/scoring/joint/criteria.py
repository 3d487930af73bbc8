"""What a criterion's name suggests that the teacher is looking for. It is a prior, which their grades can overrule."""

import re
from dataclasses import dataclass


@dataclass(frozen=True)
class Trait:
    head: str | None
    name_pattern: str
    blend_prior: tuple[float, float, float, float]
    """From wholly holistic marking to wholly language marking."""


_MOSTLY_HOLISTIC, _MIXED, _MOSTLY_LANGUAGE = (0.55, 0.3, 0.1, 0.05), (0.35, 0.3, 0.15, 0.2), (0.06, 0.24, 0.35, 0.35)

OVERALL = Trait(None, "", (0.5, 0.25, 0.1, 0.15))
TRAITS = (
    Trait("conventions", r"convention|mechanic|spell|punctuat|capital|spag|proofread|editing", _MOSTLY_LANGUAGE),
    Trait("grammar", r"gramma|usage", _MOSTLY_LANGUAGE),
    Trait("vocabulary", r"vocab|word choice|wording|diction|lexi|phras|style|voice|tone", _MOSTLY_LANGUAGE),
    Trait("sentences", r"sentence|synta|fluen", _MOSTLY_LANGUAGE),
    Trait("organisation", r"organi[sz]|structur|cohe[sr]|transition|paragraph|flow|narrativ", _MIXED),
    Trait("grammar", r"language", _MIXED),
    Trait(
        "content",
        r"content|idea|evidence|support|develop|elaborat|analy|argument|claim|thesis|reason|focus|prompt|task|detail",
        _MOSTLY_HOLISTIC,
    ),
)
"""The first that fits is taken, so "sentence structure" is about sentences."""


def trait_of(criterion: str) -> Trait:
    name = criterion.casefold().replace("_", " ")
    return next((trait for trait in TRAITS if re.search(rf"\b(?:{trait.name_pattern})", name)), OVERALL)
