"""What each part of the default scorer adds, and what a missing or bad source costs, in classroom QWK."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from aes_desk.experiments.baselines import word_count
from aes_desk.scoring.joint.scorer import JointScorer
from aes_desk.scoring.joint.settings import Settings
from aes_desk.scoring.joint.starter import LENGTH, Starter
from benchmarks.classes import Classroom, Study, Table

GRADED = (10, 25)
PARTS = {
    "No stretch to the teacher's spread": Settings(stretch=0),
    "No prior on the spread": Settings(spread_prior=10),
    "No string kernel": Settings(strings=0),
    "No radial kernels": Settings(radial=0, curve=0),
    "No linear kernel": Settings(linear=0, length=0, language=0, content=0),
    "No content in the starter": Settings(content_in_starter=0, passage_in_starter=0),
}


def variants(room: Classroom) -> Iterator[tuple[str, JointScorer, dict[int, float]]]:
    target, source, grades = room.target.prompt, room.source.prompt, room.source.grades()
    whole = JointScorer(target, source, room.options)
    yield "The whole scorer", whole, grades
    for name, settings in PARTS.items():
        yield name, JointScorer(target, source, room.options, settings=settings), grades
    unlearned = replace(room.options, starter=Starter(LENGTH, LENGTH))
    yield "Length in place of the starter weights", JointScorer(target, source, unlearned), grades
    yield "No source", whole, {}
    scale, scores = room.source.scale, room.source.scores
    yield "Source's scores shuffled", whole, dict(enumerate(np.random.default_rng(0).permutation(scores)))
    yield "Source's scores reversed", whole, dict(enumerate(scale.low + scale.high - scores))


def main() -> None:
    agreement, rho = Table("QWK"), Table("Mean ρ", default=".2f")
    for room in Study(__doc__).classrooms():
        samples = [(f"{room.corpus} {n}", order[:n], order[n:]) for n in GRADED for order in room.orders]
        for name, scorer, source_grades in variants(room):
            for column, graded, rest in samples:
                fit = scorer.fit(replace(room.grade_set(graded), source_grades=source_grades))
                agreement.add(name, column, room.agreement(fit.predicted, rest))
                if fit.rho and name.startswith(("The whole", "Source's")):
                    rho.add(name, column, fit.rho.value)
        baseline = word_count(room.target, room.options)
        for column, graded, rest in samples:
            agreement.add("Word count", column, room.agreement(baseline(graded), rest))
    print(agreement, rho, sep="\n")


if __name__ == "__main__":
    main()
