"""How true the forecast, the advice and the score ranges are, against the grades that the teacher did not give."""

from dataclasses import replace

import numpy as np

from aes_desk.scoring.agreement.advice import READY_QWK, WEAK_QWK
from aes_desk.scoring.class_model import ClassModel
from aes_desk.values.results import Advice
from benchmarks.classes import Classroom, Study, Table

SHARES = (
    "Interval covers",
    "Says ready",
    "Ready, but under .70",
    "Ready, but under .60",
    "Range covers",
    "Says not to rely",
)


def check(table: Table, room: Classroom, model: ClassModel, graded: np.ndarray, rest: np.ndarray) -> None:
    row, grade_set, truth = f"{room.corpus}, {graded.size}", room.grade_set(graded), room.target.scores[rest]
    assessment = model.assess(grade_set)
    if not (assessment.expected_qwk and assessment.cv_qwk):
        return
    scores = model.score(grade_set)
    levels, lows, highs = np.array([(s.score, s.low, s.high) if s else (np.nan,) * 3 for s in scores]).T
    actual, expected = room.agreement(levels, rest), assessment.expected_qwk
    table.add(row, "True QWK", actual)
    table.add(row, "Forecast", expected.value)
    table.add(row, "Forecast's miss", abs(expected.value - actual))
    table.add(row, "Cross-validation's miss", abs(assessment.cv_qwk.value - actual))
    table.add(row, "Interval covers", expected.low <= actual <= expected.high)
    table.add(row, "Says ready", assessment.advice is Advice.READY)
    if assessment.advice is Advice.READY:
        table.add(row, "Ready, but under .70", actual < READY_QWK)
        table.add(row, "Ready, but under .60", actual < WEAK_QWK)
    table.add(row, "Range covers", np.mean((lows[rest] <= truth) & (truth <= highs[rest])))
    table.add(row, "Range / scale", np.mean(highs[rest] - lows[rest]) / (grade_set.scale.high - grade_set.scale.low))


def main() -> None:
    percentages = dict.fromkeys(SHARES, ".0%")
    real, by_chance = Table("Graded", percentages), Table("25 random grades", percentages)
    random = np.random.default_rng(0)
    for room in Study(__doc__).classrooms():
        model = ClassModel(room.target.prompt, [room.source.prompt], options=room.options)
        for order in room.orders:
            for count in (10, 25):
                check(real, room, model, order[:count], order[count:])
            grades = {int(essay): float(random.choice(room.target.scale.levels)) for essay in order[:25]}
            assessment = model.assess(replace(room.grade_set(order[:0]), grades=grades))
            if assessment.expected_qwk:
                by_chance.add(room.corpus, "Forecast", assessment.expected_qwk.value)
                by_chance.add(room.corpus, "Says not to rely", assessment.advice is Advice.UNRELIABLE)
                by_chance.add(room.corpus, "Says ready", assessment.advice is Advice.READY)
    print(real, by_chance, sep="\n")


if __name__ == "__main__":
    main()
