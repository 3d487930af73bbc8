"""How often a change is claimed for simulated students, with and without one: python -m benchmarks.growth

Each student has a level, each essay a good or bad day, and each task a pull on the whole class.
"""

from collections import Counter

import numpy as np

from aes_desk.library.growth.trend import Direction, Series, trends
from aes_desk.values.results import Measure

_DAILY_SPREAD, _TAIL_FREEDOM, _MISSING, _MEASURE_ERROR = 0.4, 6, 0.1, 0.7


def simulated(
    chance: np.random.Generator, assignments: int, task_spread: float, students: int, growth: float, error: float
) -> dict[str, Series]:
    line = growth * np.linspace(0, 1, assignments)
    values = chance.normal(0, 1, (students, 1)) + chance.normal(0, task_spread, assignments) + line
    values += _DAILY_SPREAD * chance.standard_t(_TAIL_FREEDOM, values.shape)
    return {
        str(student): {at: Measure(value, error) for at, value in enumerate(row) if chance.random() >= _MISSING}
        for student, row in enumerate(values.tolist())
    }


def claims(
    classes: int, assignments: int, task_spread: float, students: int = 30, growth: float = 0.0, error: float = 0.0
) -> dict[Direction, float]:
    """The share of each verdict among the students who have enough essays for one."""
    chance = np.random.default_rng(0)
    years = (simulated(chance, assignments, task_spread, students, growth, error) for _ in range(classes))
    counts = Counter(each.direction for year in years for each in trends(year).values() if each.change is not None)
    return {direction: counts[direction] / counts.total() for direction in Direction}


def main() -> None:

    print("| Assignments | No change, said to change | Rose by 1, said to rise | Rose by 2, said to rise |")
    print("|---|---|---|---|")
    for assignments in (3, 4, 6, 10):
        still, *rising = (claims(200, assignments, 0.3, growth=growth, error=_MEASURE_ERROR) for growth in (0, 1, 2))
        shares = (still[Direction.UP] + still[Direction.DOWN], *(each[Direction.UP] for each in rising))
        print(f"| {assignments} | {' | '.join(f'{share:.1%}' for share in shares)} |")


if __name__ == "__main__":
    main()
