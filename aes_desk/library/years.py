"""What to call a year."""

from collections.abc import Collection
from datetime import date


def usual_name(dates: Collection[date]) -> str:
    """From the dates of its assignments, since school years start in different months round the world."""
    first, last = min(dates).year, max(dates).year
    return str(first) if first == last else f"{first}–{last % 100:02}"
