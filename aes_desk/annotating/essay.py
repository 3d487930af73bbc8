"""An essay as every kind of mark sees it."""

from collections.abc import Callable
from dataclasses import dataclass

from aes_desk.annotating.results import Annotation
from aes_desk.encoder.cache import Arrays
from aes_desk.encoder.vectors import TokenVectors
from aes_desk.text.analysed import AnalysedText, Extent
from aes_desk.values.marks import Mark


@dataclass(frozen=True)
class EssayInContext:
    text: AnalysedText
    given: str = ""
    """The task, the passage and the writer's name, whose words are no errors."""
    set_aside: tuple[Mark, ...] = ()
    encoded: Arrays | None = None
    """What the markers kept of the encoder's reading; None without the encoder."""

    def is_own(self, place: Extent) -> bool:
        """Whether nothing in `place` is set aside."""
        return not any(mark.start < place.end and place.start < mark.end for mark in self.set_aside)


@dataclass(frozen=True)
class Marker:
    """One kind of mark."""

    find: Callable[[EssayInContext], Annotation]
    keep: Callable[[AnalysedText, TokenVectors], Arrays] | None = None
    """What `find` needs of the encoder's reading. It is cached, so it depends on the text alone."""
