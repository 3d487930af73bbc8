"""Classroom QWK on rubric criteria, beside the word count."""

from dataclasses import replace

import numpy as np

from aes_desk.experiments.baselines import word_count
from aes_desk.experiments.corpora import ASAP, ELLIPSE
from aes_desk.experiments.experiment import Experiment, MeanTable


def run(experiment: Experiment) -> str:
    table, rows = MeanTable("Criterion"), {}
    columns = ("desk", "desk, not told its name", "Word count")
    for room in experiment.classrooms(ASAP, ELLIPSE):
        scorer = room.scorer()
        for trait in room.target.traits:
            rubric, row = room.on_trait(trait), f"{room.corpus.upper()} {trait.replace('_', ' ')}"
            baseline, rows[row] = word_count(rubric.target, room.options), room.corpus.upper()
            for order in rubric.orders:
                graded, rest = np.split(order, [experiment.settings.graded])
                given = rubric.grade_set(graded)
                named, unnamed = (scorer.fit(each).predicted for each in (given, replace(given, criterion="")))
                for column, predicted in zip(columns, (named, unnamed, baseline(graded)), strict=True):
                    table.add(row, column, rubric.agreement(predicted, rest))
    for row, corpus in rows.items():
        for column in columns:
            table.add("**Mean of all**", column, table.mean(row, column))
            table.add(f"**{corpus}, mean**", column, table.mean(row, column))
    return f"## Rubric criteria: QWK with {experiment.settings.graded} graded\n\n{table}"
