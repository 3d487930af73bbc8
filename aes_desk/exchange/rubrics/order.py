"""Which way a row of levels runs: 1 from the worst to the best, -1 the other way, 0 if that cannot be told."""

from collections.abc import Sequence
from itertools import combinations, pairwise

from aes_desk.exchange.rubrics.vocabulary import rank_of
from aes_desk.exchange.rubrics.written import Points


def direction_of_points(points: Sequence[Points | None]) -> int:
    highs = [(each.high, each.low) for each in points if each]
    steps = {(later > earlier) - (later < earlier) for earlier, later in pairwise(highs)}
    return steps.pop() if len(steps) == 1 else 0


def direction_of_names(names: Sequence[str]) -> int:
    """One pair in four may disagree, since one school's "Competent" is another's "Good"."""
    ranks = [rank for name in names if (rank := rank_of(name)) is not None]
    steps = [(later > earlier) - (later < earlier) for earlier, later in combinations(ranks, 2)]
    rising, falling = steps.count(1), steps.count(-1)
    return 1 if rising and rising >= 3 * falling else -1 if falling and falling >= 3 * rising else 0
