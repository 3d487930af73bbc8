"""A prompt's scale: whole points, part points or labels."""

import math
import re
from dataclasses import dataclass

from aes_desk.support.errors import MAX_SCALE_LEVELS, InputError, LimitError

_NUMBER = r"\d+(?:[.,]\d+)?|[.,]\d+"
_RANGE = re.compile(rf"(-?(?:{_NUMBER}))\s*(?:[-–—]|to)\s*(-?(?:{_NUMBER}))(?:\s*/\s*({_NUMBER}))?", re.IGNORECASE)
_HOW_TO_WRITE = "Write it as 1-6, as 1-5/0.5 for half points, or as labels from low to high, such as F,D,C,B,A."
_TOLERANCE = 1e-6


@dataclass(frozen=True)
class Scale:
    """Evenly spaced levels from `low` to `high`. A grade is a float; labels stand for 0, 1, 2 and so on."""

    low: float
    high: float
    step: float = 1.0
    labels: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        if not (self.low < self.high and self.step > 0):
            raise InputError(f"A scale must rise from its lowest grade to its highest. {_HOW_TO_WRITE}")
        steps = (self.high - self.low) / self.step
        if not steps < MAX_SCALE_LEVELS:
            raise LimitError(f"A scale can have at most {MAX_SCALE_LEVELS:,} levels. Use larger steps.")
        if abs(steps - round(steps)) > _TOLERANCE or round(steps) < 1:
            raise InputError(f"Steps of {self.step:g} do not lead from {self.low:g} to {self.high:g}. {_HOW_TO_WRITE}")

    @classmethod
    def parse(cls, text: str) -> "Scale":
        """Read `1-6`, `1-5/0.5` or `F,D,C,B,A`; the inverse of `str`."""
        if match := _RANGE.fullmatch(text.strip()):
            low, high, step = (float(number.replace(",", ".")) for number in match.groups("1"))
            return cls(low, high, step)
        labels = tuple(label.strip() for label in re.split("[,;]", text))
        if len(labels) < 2 or not all(labels):
            raise InputError(f"“{text}” is not a scale. {_HOW_TO_WRITE}")
        if all(re.fullmatch(r"-?\d+(\.\d+)?", label) for label in labels):
            return cls._from_listed_numbers([float(label) for label in labels], text)
        if len({label.casefold() for label in labels}) < len(labels):
            raise InputError(f"The scale “{text}” has the same label twice. Give each level its own.")
        return cls(0, len(labels) - 1, 1, labels)

    @classmethod
    def _from_listed_numbers(cls, numbers: list[float], text: str) -> "Scale":
        # As labels, "1,2,3" would stand for 0, 1, 2 and every grade would be off by one.
        scale = cls(numbers[0], numbers[-1], (numbers[-1] - numbers[0]) / (len(numbers) - 1))
        if any(abs(number - level) > _TOLERANCE for number, level in zip(numbers, scale.levels, strict=True)):
            raise InputError(f"The levels “{text}” are not evenly spaced. {_HOW_TO_WRITE}")
        return scale

    def __str__(self) -> str:
        if self.labels:
            return ",".join(self.labels)
        span = f"{self.format(self.low)}-{self.format(self.high)}"
        return span if self.step == 1 else f"{span}/{self.format(self.step)}"

    @property
    def levels(self) -> tuple[float, ...]:
        return tuple(self._level(index) for index in range(round((self.high - self.low) / self.step) + 1))

    @property
    def is_coarse(self) -> bool:
        """With so few levels, even guesses are mostly within one of a grade, so only equal grades tell anything."""
        return len(self.levels) <= 5

    def snap(self, value: float) -> float:
        """The nearest level; halfway goes up."""
        return self._level(math.floor((min(max(value, self.low), self.high) - self.low) / self.step + 0.5))

    def is_like(self, other: "Scale") -> bool:
        """Whether a grade means the same on both, as on 1-6 and on 0-6 by halves."""
        return (self.high, self.labels) == (other.high, other.labels)

    def holds(self, value: float) -> bool:
        return math.isfinite(value) and abs(self.snap(value) - value) <= _TOLERANCE

    def format(self, value: float) -> str:
        """A grade as the teacher writes it."""
        return self.labels[int(self.snap(value))] if self.labels else f"{value:.10g}"

    def read(self, text: str) -> float:
        """The level that a typed label or number names."""
        typed = text.strip()
        for index, label in enumerate(self.labels):
            if label.casefold() == typed.casefold():
                return float(index)
        if not self.labels and re.fullmatch(rf"-?(?:{_NUMBER})", typed):
            value = float(typed.replace(",", "."))
            if self.holds(value):
                return self.snap(value)
        raise InputError(f"“{typed}” is not on the scale {self}.")

    def _level(self, index: int) -> float:
        return round(float(self.low + index * self.step), 9)
