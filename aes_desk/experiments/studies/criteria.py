"""Classroom QWK on rubric criteria, beside the word count."""

from dataclasses import replace

import numpy as np

from aes_desk.experiments.baselines import word_count
from aes_desk.experiments.corpora import ASAP, ELLIPSE
from aes_desk.experiments.experiment import Experiment, MeanTable


def run(experiment: Experiment) -> str:
    table, rows = MeanTable("Criterion"), {}
    columns = ("desk", "desk, learned apart", "desk, apart and not told its name", "Word count")
    for room in experiment.classrooms(ASAP, ELLIPSE):
        scorer, rubrics = room.scorer(), list(map(room.on_trait, room.target.traits))
        baselines = [word_count(rubric.target, room.options) for rubric in rubrics]
        is_scored = np.asarray(~np.isnan(list(room.target.traits.values())).any(axis=0))
        for order in room.orders if rubrics else ():
            graded, rest = np.split(order[is_scored[order]], [experiment.settings.graded])
            for rubric, given, baseline in zip(rubrics, room.rubric(graded), baselines, strict=True):
                row, apart = f"{room.corpus.upper()} {given.criterion.replace('_', ' ')}", replace(given, others=())
                rows[row] = room.corpus.upper()
                ways = [scorer.fit(each).predicted for each in (given, apart, replace(apart, criterion=""))]
                for column, predicted in zip(columns, (*ways, baseline(graded)), strict=True):
                    table.add(row, column, rubric.agreement(predicted, rest))
    for row, corpus in rows.items():
        for column in columns:
            table.add("**Mean of all**", column, table.mean(row, column))
            table.add(f"**{corpus}, mean**", column, table.mean(row, column))
    return f"## Rubric criteria: QWK with {experiment.settings.graded} graded\n\n{table}"
