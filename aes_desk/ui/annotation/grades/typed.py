"""Turning key presses into a level of a scale."""

from aes_desk.values.scales import Scale


def takes_one_key(scale: Scale) -> bool:
    """Otherwise every grade ends with Enter: were "3" to act at once, the rest of "3.5" would grade the next essay."""
    return len(scale.levels) <= 36 and all(len(scale.format(level)) == 1 for level in scale.levels)


def starts_a_grade(scale: Scale, key: str) -> bool:
    if scale.labels:
        return any(label.casefold().startswith(key.casefold()) for label in scale.labels)
    return key.isdecimal() or key in ".,-"


def read_typed(scale: Scale, typed: str) -> float:
    """A number, a label, or enough of a label to tell it from the others. Raises `InputError`."""
    begun = [label for label in scale.labels if label.casefold().startswith(typed.strip().casefold())]
    return scale.read(begun[0] if len(begun) == 1 else typed)
