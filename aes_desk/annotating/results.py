"""What annotating tells the rest of the program. Free of numpy, so that the window can load it at once."""

from collections.abc import Mapping
from dataclasses import dataclass

from aes_desk.values.marks import Mark, MarkKind

ELEMENTS = ("lead", "position", "claim", "evidence", "counterclaim", "rebuttal", "conclusion")
"""The labels of argument marks."""
SURE = 0.7
"""The confidence from which an argument mark is fit to be quoted to a student."""


@dataclass(frozen=True)
class Outline:
    """An element that is in neither `has` nor `lacks` is in doubt, and nothing may be said of it."""

    has: Mapping[str, int]
    """How many separate stretches of each element were found."""
    lacks: tuple[str, ...]

    def __str__(self) -> str:
        def counted(element: str) -> str:
            count = self.has[element]
            return f"{count} claims" if element == "claim" and count > 1 else element

        parts = [counted(element) for element in ELEMENTS if element in self.has]
        # With no counterclaim there is nothing to rebut.
        lacks = [element for element in self.lacks if element != "rebuttal" or "counterclaim" in self.has]
        return " · ".join([*parts, *(f"no {element}" for element in lacks)]).capitalize()


@dataclass(frozen=True)
class Annotation:
    marks: tuple[Mark, ...] = ()
    """In the order of the text."""
    outline: Outline | None = None
    """None where the essay is no argument, or the encoder did not read it."""

    def concerns_only(self) -> "Annotation":
        """For a text that is no essay: a note to the teacher can still be a call for help."""
        return Annotation(tuple(mark for mark in self.marks if mark.kind is MarkKind.CONCERN))
