"""Whether the scores favour a group of ELLIPSE's writers, and how much they lean on length."""

from collections import defaultdict

import numpy as np

from aes_desk.experiments.experiment import Experiment, MeanTable
from aes_desk.experiments.tables import markdown_table
from aes_desk.scoring.agreement.metrics import snap

_GRADED = 25
_SMALLEST_GROUP = 10


def run(experiment: Experiment) -> str:
    length = MeanTable("Correlation with the root of the word count", default=".2f")
    pairs = MeanTable("Where the raters put an essay above one half as long again", default=".0%")
    gaps: defaultdict[str, defaultdict[str, list[float]]] = defaultdict(lambda: defaultdict(list))
    for room in experiment.classrooms():
        target, scorer, corpus = room.target, room.scorer(), room.corpus.upper()
        words = np.array([len(text.split()) for text in target.prompt.texts])
        for graded, rest in (np.split(order, [min(_GRADED, len(target) - 3)]) for order in room.orders):
            predicted, human = scorer.fit(room.grade_set(graded)).predicted, target.scores
            machine = snap(predicted, target.scale)
            for row, scores in (("Human scores", human), ("Machine scores", machine)):
                if np.ptp(scores[rest]):
                    length.add(row, corpus, np.corrcoef(np.sqrt(words[rest]), scores[rest])[0, 1])
            shorter_wins = (1.5 * words[rest, None] <= words[rest]) & (human[rest, None] > human[rest])
            for agrees in (predicted[rest, None] > predicted[rest])[shorter_wins]:
                pairs.add("The machine does too", corpus, agrees)
            standardised = (machine - human) / human.std(ddof=1)
            for essay in rest if target.demographics else ():
                for group in ("All", *(values[essay] for values in target.demographics.values())):
                    gaps[group][target.prompt.texts[essay]].append(standardised[essay])

    # An essay is drawn many times, but it is one piece of evidence.
    by_group = {group: np.array([np.mean(draws) for draws in essays.values()]) for group, essays in gaps.items()}
    rows = (
        [group, f"{means.size:,}", f"{means.mean():+.2f}", f"{1.96 * means.std(ddof=1) / np.sqrt(means.size):.2f}"]
        for group, means in sorted(by_group.items())
        if group and means.size >= _SMALLEST_GROUP
    )
    groups = markdown_table(["Group", "Essays", "SMD", "± 95%"], rows)
    return f"## Groups of writers, and length: {_GRADED} graded\n\n{groups}\n\n{length}\n{pairs}"
