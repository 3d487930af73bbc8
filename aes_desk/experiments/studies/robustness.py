"""What one odd grade or one odd essay does to everyone else's scores."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

import numpy as np

from aes_desk.experiments.classroom import Classroom
from aes_desk.experiments.experiment import Experiment, MeanTable
from aes_desk.scoring.class_model import ClassModel
from aes_desk.values.scales import Scale

_GRADED = 15
_PROMPTS = 2
"""Of each corpus, one class of so many prompts has essays added to it."""
_GIANT_ESSAYS = 15
_PLACEHOLDERS = ("N/A", "I will hand this in tomorrow, sorry.", "See the attached file.", "absent", "idk", "Essay")


def run(experiment: Experiment) -> str:
    zeros = MeanTable(f"QWK lost to one zero among {_GRADED} grades")
    moved = MeanTable("Other scores changed by", default=".1%")
    tried: defaultdict[str, set[str]] = defaultdict(set)
    for room in experiment.classrooms():
        zeros.extend(_lost_to_a_zero(room), room.corpus.upper())
        prompts = tried[room.corpus]
        if room.target.name not in prompts and len(prompts) < _PROMPTS * experiment.settings.repeats:
            prompts.add(room.target.name)
            moved.extend(_moved(room), room.corpus.upper())
    return f"## Odd grades and odd essays\n\n{zeros}\n{moved}"


def _lost_to_a_zero(room: Classroom) -> Iterator[tuple[str, float]]:
    """Against the same 15 essays graded in earnest. As percentages, the grades run from 50 to 100."""
    own, scorer = room.target, room.scorer()
    percent = np.round(50 + 50 * (own.scores - own.scale.low) / (own.scale.high - own.scale.low))
    scales = {
        "The lowest grade of the scale": own,
        "A zero, on the scale taken down to 0": replace(own, scale=Scale(0, own.scale.high, own.scale.step)),
        "A zero, on percentages": replace(own, scale=Scale(0, 100), scores=percent),
    }
    for row, target in scales.items():
        rescaled = replace(room, target=target)
        for graded, rest in (np.split(order, [_GRADED]) for order in room.orders):
            given = rescaled.grade_set(graded)
            late = replace(given, grades={**given.grades, int(graded[0]): target.scale.low})
            fair, harsh = (rescaled.agreement(scorer.fit(each).predicted, rest) for each in (given, late))
            yield row, fair - harsh


def _moved(room: Classroom) -> Iterator[tuple[str, float]]:
    """By the whole road that the app takes, setting aside included."""
    *texts, late = room.target.prompt.texts
    giant = "\n\n".join(
        islice((text for source in room.sources or [room.target] for text in source.prompt.texts), _GIANT_ESSAYS)
    )

    def scores(*added: str) -> np.ndarray:
        prompt = replace(room.target.prompt, texts=(*texts, *added))
        model = ClassModel(prompt, [source.prompt for source in room.sources], options=room.options)
        by_order = (model.score(room.grade_set(order[order < len(texts)][:_GRADED])) for order in room.orders)
        return np.array([[each.score if each else -1 for each in given[: len(texts)]] for given in by_order])

    before = scores()
    for row, added in {"A giant essay": [giant], "Six placeholders": _PLACEHOLDERS, "A late essay": [late]}.items():
        yield row, float(np.mean(scores(*added) != before))
