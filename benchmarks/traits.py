"""Classroom QWK on rubric criteria, beside the word count, with 10 essays graded."""

from dataclasses import replace

import numpy as np

from aes_desk.experiments.baselines import word_count
from aes_desk.experiments.corpora import ASAP, ELLIPSE, EssaySet
from aes_desk.scoring.methods import DEFAULT_METHOD, prepare
from benchmarks.classes import Study, Table

GRADED = 10


def on_trait(essays: EssaySet, trait: str) -> EssaySet:
    """A source that lacks the trait on any essay teaches with its overall score, as in the app."""
    if trait not in essays.traits or np.isnan(essays.traits[trait]).any():
        return essays
    return replace(essays, scores=essays.traits[trait], scale=essays.trait_scale)


def main() -> None:
    table = Table("Criterion")
    for room in Study(__doc__).classrooms(ASAP, ELLIPSE):
        scorer = prepare(DEFAULT_METHOD, room.target.prompt, [room.source.prompt], room.options)
        for trait, scores in room.target.traits.items():
            target = replace(room.target, scores=scores, scale=room.target.trait_scale)
            rubric = replace(room, target=target, source=on_trait(room.source, trait))
            baseline, row = word_count(target, room.options), f"{room.corpus}: {trait.replace('_', ' ')}"
            for order in room.orders:
                graded, rest = np.split(order[~np.isnan(scores[order])], [GRADED])
                table.add(row, "desk", rubric.agreement(scorer.fit(rubric.grade_set(graded)).predicted, rest))
                table.add(row, "Word count", rubric.agreement(baseline(graded), rest))
    print(table)


if __name__ == "__main__":
    main()
