"""A teacher's year: a run of prompts on one rubric, of which they grade only some essays each."""

import time
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from aes_desk.experiments.classroom import Classroom
from aes_desk.experiments.corpora import ELLIPSE, PERSUADE, EssaySet
from aes_desk.experiments.experiment import Experiment, MeanTable
from aes_desk.experiments.protocols import CLASSES, SAMPLES_PER_CLASS
from aes_desk.scoring.agreement.advice import missing_grades
from aes_desk.scoring.agreement.metrics import snap
from aes_desk.scoring.fitted import Fitted
from aes_desk.scoring.interface import SourceGrades
from aes_desk.support.errors import InputError
from aes_desk.support.messages import reported

EARLIER, EARLIER_GRADED, FEW = 3, 25, 3
_STRICTNESS, _WIDTH = 0.5, 0.15
"""Teachers' levels vary by this many standard deviations of the scores, and their spreads by this share."""
_MANY = 8
_LOWEST, _TIMES = "The reversed source has the lowest ρ", f"Live update with {_MANY} sources, over one"


def run(experiment: Experiment) -> str:
    table, graded = MeanTable("QWK", {_LOWEST: ".0%", _TIMES: ".2f"}), experiment.settings.graded
    runs = [
        (name, [sets[index - back] for back in range(EARLIER + 1)])
        for name in (PERSUADE, ELLIPSE)
        if len(sets := list(experiment.corpora.get(name, {}).values())) > EARLIER
        for index in range(len(sets))
    ]
    if not runs:
        raise InputError(
            f"{experiment.data} lacks the prompts for that protocol. It needs 4 of {PERSUADE} or {ELLIPSE}."
        )
    random = np.random.default_rng(0)
    for name, prompts in reported(runs, "Playing years", experiment.progress):
        for _ in range(CLASSES * experiment.settings.repeats):
            room = teachers_year(experiment, name, prompts, random)
            table.extend(_figures(room, graded, random), name.upper())
        table.add(_TIMES, name.upper(), _live_time(room, _MANY, graded) / _live_time(room, 1, graded))
    return f"## A year: {EARLIER} earlier assignments with {EARLIER_GRADED} graded in each\n\n{table}"


def teachers_year(
    experiment: Experiment, corpus: str, prompts: Sequence[EssaySet], random: np.random.Generator
) -> Classroom:
    """The first prompt is the class. The heads have seen none of the run."""
    shift, width = random.normal(0, _STRICTNESS), np.exp(random.normal(0, _WIDTH))
    scores = np.concatenate([prompt.scores for prompt in prompts])

    def as_graded(essays: EssaySet, size: int) -> EssaySet:
        essays = essays.subset(random.permutation(len(essays))[:size])
        # A score stands for a stretch of the scale. Without that, a shift of under half a level would change nothing.
        exact = essays.scores + essays.scale.step * random.uniform(-0.5, 0.5, len(essays))
        moved = scores.mean() + shift * scores.std() + width * (exact - scores.mean())
        return replace(essays, scores=snap(moved, essays.scale))

    target = as_graded(prompts[0], experiment.settings.class_size)
    orders = [random.permutation(len(target)) for _ in range(SAMPLES_PER_CLASS)]
    earlier = [as_graded(prompt, EARLIER_GRADED) for prompt in prompts[1:]]
    return Classroom(corpus, target, earlier, orders, experiment.options(*prompts))


def _figures(room: Classroom, graded: int, random: np.random.Generator) -> Iterator[tuple[str, float]]:
    scorer, scale = room.scorer(), room.target.scale
    for turn, order in enumerate(room.orders):
        usual, few, rest = room.grade_set(order[:graded]), room.grade_set(order[:FEW]), order[max(graded, FEW) :]
        variants = {
            f"No source, {FEW} grades": replace(few, sources=()),
            f"No source, {graded} grades": replace(usual, sources=()),
            f"{EARLIER} earlier, no grade": replace(usual, grades={}),
            f"{EARLIER} earlier, {FEW} grades": few,
            f"{EARLIER} earlier, {graded} grades": usual,
        }
        for row, given in variants.items():
            yield row, room.agreement(scorer.fit(given).predicted, rest)
        spoilt = turn % EARLIER
        grades = np.array(list(usual.sources[spoilt].grades.values()))
        spoilers = {"random": random.choice(scale.levels, grades.size), "reversed": scale.low + scale.high - grades}
        for kind, wrong in spoilers.items():
            sources = list(usual.sources)
            sources[spoilt] = SourceGrades(scale, dict(enumerate(wrong.tolist())))
            for given in (few, usual):
                fit = scorer.fit(replace(given, sources=tuple(sources)))
                lost = room.agreement(scorer.fit(given).predicted, rest) - room.agreement(fit.predicted, rest)
                yield f"Lost to one {kind} source, {len(given.grades)} grades", lost
        rhos = [rho.value if rho else 0.0 for rho in fit.rhos]
        yield _LOWEST, rhos.pop(spoilt) < min(rhos)


def _live_time(room: Classroom, sources: int, graded: int) -> float:
    room = replace(room, sources=[room.sources[index % EARLIER] for index in range(sources)])
    scorer, seconds = room.scorer(), []
    for given in (room.grade_set(order[: max(graded, 10)]) for order in room.orders):
        start = time.process_time()
        fitted = Fitted(scorer.fit(given), given)
        if not missing_grades(given.grades.values()):
            fitted.assessment()
        seconds.append(time.process_time() - start)
    return max(float(np.mean(seconds[1:])), 1e-6)  # The first also learns from the sources.
