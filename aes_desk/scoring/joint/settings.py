"""The default scorer's constants. They were tuned on PERSUADE, ELLIPSE and the reversed ASAP pairs only."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Settings:
    """Variances are relative to a standardised score. The ablation sets them to zero one at a time."""

    linear: float = 0.06
    """The variance of the weights on all features, together."""
    length: float = 0.02
    language: float = 0.012
    content: float = 0.006
    """Further variance along the directions in which teachers differ most."""
    radial: float = 0.04
    strings: float = 0.3
    curve: float = 0.025
    """The variance of a smooth bend in the holistic starter, as where a short scale has a ceiling."""
    length_in_starter: float = 0.4
    content_in_starter: float = 0.1
    passage_in_starter: float = 0.4
    """Plain measures blended into the holistic starter, which makes it travel better to other kinds of prompt."""
    starter: float = 0.75
    """The standard deviation of the starter's prediction."""
    stretch: float = 1.05
    """1 gives the predictions exactly the teacher's spread; 0 leaves them shrunk."""
    spread_prior: float = 0.2
    """How far the log of the class's spread is expected to lie from the source's."""
