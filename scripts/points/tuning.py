"""Remake the settings for key points and short answers: python -m scripts.points.tuning DATA [--cache DIR]"""

import json
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import asdict, replace
from functools import partial
from statistics import fmean

import numpy as np

from aes_desk.experiments.classroom import Classroom
from aes_desk.models.loading import NO_MODELS, installed_models
from aes_desk.scoring.interface import Options
from aes_desk.scoring.settings import Settings, settings_file, shipped_settings
from aes_desk.support.messages import silent
from scripts.points.forecast import calibrated
from scripts.points.questions import GRADED, Question, parse_arguments, questions, trials
from scripts.scorer.tuning import ON_POINTS, search

_FOR_SHORT = ("strings", *ON_POINTS, "embedding", "noise", "mean_spread", "stretch")
_WITHOUT_POINTS = ("heads_alone", "content_in_holistic")
_Rooms = Sequence[tuple[Question, Classroom]]


def _worth(rooms: _Rooms, settings: Settings) -> float:
    """Each corpus counts by the root of its number of questions."""
    found = defaultdict(list)
    for question, room in rooms:
        for measure, value in trials(question, room, room.scorer(settings)):
            found[question.corpus, measure].append(value)
    return fmean(map(fmean, found.values()), [len(values) ** 0.5 for values in found.values()])


def _with_outlook(rooms: _Rooms, settings: Settings) -> Settings:
    """What key points do to the correlation that essays reach."""
    circumstances, reached = [], []
    for _, room in rooms:
        scorer = room.scorer(settings)
        for graded, rest in (np.split(order, [GRADED]) for order in room.orders):
            fit, truth = scorer.fit(room.grade_set(graded)), room.target.scores
            if np.ptp(truth[graded]) and np.ptp(truth[rest]):
                circumstances.append(fit.circumstances)
                reached.append(np.arctanh(0.99 * np.corrcoef(fit.predicted[rest], truth[rest])[0, 1]))
    others, led = np.array(circumstances)[:, :-1], np.array(circumstances)[:, -1]
    slope = led @ (reached - others @ settings.outlook[:-1]) / (led @ led)
    return replace(settings, outlook=[*settings.outlook[:-1], round(float(slope), 3)])


def main() -> None:
    data, cache = parse_arguments(__doc__)
    found, tuned = list(questions(data, for_tuning=True)), {}
    for models in (installed_models(), NO_MODELS):  # They share all but the outlook.
        options = Options(cache=cache, models=models)
        rooms = [(each, each.classroom(options)) for each in found]
        for is_short, names in ((False, ["points", "meaning"]), (True, _FOR_SHORT)):
            own = [pair for pair in rooms if pair[1].is_short == is_short]
            settings = shipped_settings(models)
            if is_short not in tuned:
                start = replace(settings, **{name: getattr(Settings(), name) for name in ON_POINTS})
                tuned[is_short] = search(partial(_worth, own), start, names, silent)
                if is_short:
                    bare = [(each, each.classroom(options, each.bare_task)) for each, _ in own]
                    tuned[is_short] = search(partial(_worth, bare), tuned[is_short], _WITHOUT_POINTS, silent)
            settings = replace(tuned[is_short], outlook=settings.outlook)
            settings = calibrated(found, settings, models, cache) if is_short else _with_outlook(own, settings)
            settings_file(models, is_short).write_text(json.dumps(asdict(settings), indent=1) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
