"""How true the forecast, the advice, the ranges and ρ are, against the grades that the teacher did not give."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from aes_desk.experiments.classroom import Classroom
from aes_desk.experiments.experiment import Experiment, MeanTable
from aes_desk.scoring.agreement.advice import READY_QWK, WEAK_QWK, missing_grades, near_enough
from aes_desk.scoring.agreement.metrics import agreement_within
from aes_desk.scoring.fitted import Fitted
from aes_desk.scoring.interface import GradeSet, Scorer
from aes_desk.values.results import Advice

_COUNTS = (10, 25)
_CRITERION_ORDERS = 3
_GOOD_QWK = 0.75
_Rows = Iterator[tuple[str, float]]


def run(experiment: Experiment) -> str:
    formats = dict.fromkeys(("True QWK", "Forecast", "Its miss", "CV's miss", "ρ", "ρ below the real grades'"), ".3f")
    corners = ("Real grades", "Random grades", "Rubric criteria")
    real, by_chance, by_criterion = (MeanTable(corner, formats, ".0%") for corner in corners)
    random = np.random.default_rng(0)
    for room in experiment.classrooms():
        scorer = room.scorer()
        for count in (count for count in _COUNTS if count + 2 <= len(room.target)):
            columns = (f"{room.corpus.upper()} {count}", f"All {count}")
            for order in room.orders:
                given = room.grade_set(order[:count])
                found = dict(_truth(room, scorer, given, order[count:]))
                grades = dict(zip(given.grades, random.choice(given.scale.levels, count).tolist(), strict=True))
                real.extend(found.items(), *columns)
                by_chance.extend(_collapse(scorer, replace(given, grades=grades), found.get("ρ")), *columns)
            for rubric in map(room.on_trait, room.target.traits):
                for order in rubric.orders[:_CRITERION_ORDERS]:
                    rows = _truth(rubric, scorer, rubric.grade_set(order[:count]), order[count:])
                    by_criterion.extend((row for row in rows if row[0] not in ("ρ", "CV's miss")), *columns)
    return f"## Advice, by corpus and number graded\n\n{real}\n{by_chance}\n{by_criterion}"


def _truth(room: Classroom, scorer: Scorer, given: GradeSet, rest: np.ndarray) -> _Rows:
    if missing_grades(given.grades.values()):
        return
    fitted = Fitted(scorer.fit(given), given)
    said, truth = fitted.assessment(), room.target.scores[rest]
    levels, lows, highs = np.array([(each.score, each.low, each.high) for each in fitted.scores()])[rest].T
    actual = room.agreement(fitted.fit.predicted, rest)
    expected, is_ready = said.expected_qwk, said.advice is Advice.READY
    assert expected and said.cv_qwk and said.within_point is not None
    yield from {"True QWK": actual, "Forecast": expected.value, "Its miss": abs(expected.value - actual)}.items()
    yield "CV's miss", abs(said.cv_qwk.value - actual)
    yield "The forecast's interval covers", expected.low <= actual <= expected.high
    yield "Says “ready”", is_ready
    if is_ready:
        yield "“Ready” and truly .60 or more", actual >= WEAK_QWK
        yield "“Ready” and truly .70 or more", actual >= READY_QWK
    if actual >= _GOOD_QWK:
        yield "Truly .75 or more, and “ready”", is_ready
    yield "Asks for more grades", said.advice is Advice.KEEP_GRADING
    yield "Says “do not rely”", said.advice is Advice.UNRELIABLE
    yield "Said to be near", said.within_point
    yield "Truly near", agreement_within(truth, levels, near_enough(given.scale)) or 0.0
    yield "A score's range covers", float(np.mean((lows <= truth) & (truth <= highs)))
    if said.rho:
        yield from {"ρ": said.rho.value, "ρ is shown": said.rho_is_known}.items()


def _collapse(scorer: Scorer, given: GradeSet, real_rho: float | None) -> _Rows:
    if missing_grades(given.grades.values()):
        return
    said = Fitted(scorer.fit(given), given).assessment()
    assert said.expected_qwk
    yield "Forecast", said.expected_qwk.value
    yield "Says “ready”", said.advice is Advice.READY
    yield "Says “do not rely”", said.advice is Advice.UNRELIABLE
    if said.rho and real_rho is not None:
        yield from {"ρ": said.rho.value, "ρ below the real grades'": real_rho - said.rho.value}.items()
