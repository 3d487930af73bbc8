"""A strength or a next step, addressed to the student."""

from dataclasses import dataclass

from aes_desk.values.marks import Mark


@dataclass(frozen=True)
class Remark:
    topic: str
    """What it is about, such as "add-counterclaim". One wording serves every remark on a topic."""
    is_strength: bool
    text: str
    places: tuple[tuple[int, int], ...]
    """The stretches of the essay that it quotes, in code points."""
    quote: str = ""
    """What fills the blank in the topic's wording."""
    label: str = ""
    """The label of the marks on which it rests, or of the element that the essay lacks."""

    def rests_on(self, mark: Mark) -> bool:
        return mark.label == self.label and any(mark.overlaps(*place) for place in self.places)
