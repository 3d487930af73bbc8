"""Comments that the teacher gave to essays like the one at hand."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from statistics import fmean
from typing import Self

from aes_desk.text.annotation import Annotation
from aes_desk.values.marks import MarkKind, MarkStatus

_ALIKE = 0.6
_MOST_SUGGESTED = 2


@dataclass(frozen=True)
class Profile:
    """What a comment is likely to be about. The machine's score is left out, as it must not anchor the teacher."""

    words: int
    traits: frozenset[str]
    """The elements that the essay has and lacks, and the slips that it repeats."""
    grade: float | None
    """The teacher's, from 0 to 1."""

    @classmethod
    def of(cls, text: str, annotation: Annotation, grade: float | None) -> Self:
        standing = (mark for mark in annotation.marks if mark.status is not MarkStatus.REJECTED)
        slips = Counter(mark.label for mark in standing if mark.kind is MarkKind.LANGUAGE)
        outline = annotation.outline
        elements = [*outline.has, *(f"no {element}" for element in outline.lacks)] if outline else []
        return cls(len(text.split()), frozenset([*elements, *(label for label in slips if slips[label] > 1)]), grade)

    def likeness(self, other: "Profile") -> float:
        """From 0 to 1: the mean of the likeness in length, in traits and, where both have one, in grade."""
        parts = [min(self.words, other.words) / max(self.words, other.words, 1)]
        if either := self.traits | other.traits:
            parts.append(len(self.traits & other.traits) / len(either))
        if self.grade is not None and other.grade is not None:
            parts.append(max(0.0, 1 - 2 * abs(self.grade - other.grade)))
        return fmean(parts)


def suggested(essay: Profile, given: Mapping[str, Iterable[Profile]]) -> list[str]:
    """`given` has, for each comment, the essays that got it. The one given to the likest essay comes first."""
    likeness = {comment: max(map(essay.likeness, others), default=0.0) for comment, others in given.items()}
    ranked = sorted((comment for comment in given if likeness[comment] >= _ALIKE), key=lambda each: -likeness[each])
    return ranked[:_MOST_SUGGESTED]
