"""Remake the settings for other languages: python -m scripts.scorer.language_tuning DATA

They start from those for English without the encoder.
"""

import argparse
import json
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np

from aes_desk.experiments.classroom import Classroom
from aes_desk.models.loading import NO_MODELS
from aes_desk.scoring.settings import OTHER_LANGUAGES, Settings, shipped_settings
from aes_desk.support.messages import silent
from scripts.scorer.language_classes import GRADED, classes
from scripts.scorer.tuning import Exercise, mean_agreement, search

_TUNED = ("content_in_holistic", "length_in_holistic", "strings", "length", "noise", "mean_spread", "stretch")


def tuned(rooms: Sequence[Classroom]) -> Settings:
    found = []
    for room in rooms:
        splits = (np.split(order, [GRADED]) for order in room.orders)
        trials = [("", room.grade_set(graded), rest, room.target.scores[rest]) for graded, rest in splits]
        found.append(Exercise(room.corpus, room, trials))
    return _with_outlook(found, search(partial(mean_agreement, found), shipped_settings(NO_MODELS), _TUNED, silent))


def _with_outlook(found: Sequence[Exercise], settings: Settings) -> Settings:
    """The level, the worth of a varied class, and the doubt. What criteria and key points cost stays as in English."""
    rows, sizes = [], Counter(exercise.group for exercise in found)
    for exercise in found:
        fits = [(exercise.room.scorer(settings).fit(given), rest, truth) for _, given, rest, truth in exercise.trials]
        reached = np.mean([np.corrcoef(fit.predicted[rest], truth)[0, 1] for fit, rest, truth in fits])
        rows.append((fits[0][0].circumstances[1], np.arctanh(reached), 1 / sizes[exercise.group]))
    variety, reached, weights = np.array(rows).T
    slope, level = np.polyfit(variety, reached, 1, w=weights**0.5).round(3).tolist()
    doubt = np.average((reached - level - slope * variety) ** 2, weights=weights) ** 0.5
    return replace(settings, outlook=[level, slope, 0, *settings.outlook[3:]], outlook_doubt=round(float(doubt), 3))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds languages")
    settings = tuned(classes(parser.parse_args().data, for_tuning=True))
    own = {name: getattr(settings, name) for name in (*_TUNED, "outlook", "outlook_doubt")}
    OTHER_LANGUAGES.write_text(json.dumps(own, indent=1) + "\n", encoding="utf-8")
