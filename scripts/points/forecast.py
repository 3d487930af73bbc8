"""Remake the forecast for short answers, as `tuning` does last: python -m scripts.points.forecast DATA [--cache DIR]

On two or three levels a grade is far from a line plus normal noise, and the simulated QWK is too low and too sure.
So after the correlation that such classes reach, this measures the line from the simulated QWK to the true one.
"""

import json
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass, replace

import numpy as np

from aes_desk.experiments.classroom import Classroom
from aes_desk.models.cache import Cache
from aes_desk.models.loading import NO_MODELS, Models, installed_models
from aes_desk.scoring.agreement.calibration import CORRECTED_GRADES, Calibration
from aes_desk.scoring.interface import Options
from aes_desk.scoring.settings import Settings, settings_file, shipped_settings
from aes_desk.values.results import UsualCorrelation
from aes_desk.values.scales import Scale
from scripts.points.questions import GRADED, Question, parse_arguments, questions

_COUNTS = (GRADED, GRADED, GRADED, CORRECTED_GRADES)
_FEWEST_LEFT = 10
_TELLING = np.array([1, 0, 0, 0, 1])
"""Of `JointFit.circumstances`: the level, and how far the answers follow key points. The others hardly vary here."""


@dataclass(frozen=True, eq=False)
class Trial:
    circumstances: np.ndarray
    inputs: tuple[np.ndarray, np.ndarray, np.ndarray, Scale]
    """Those of its `Calibration`."""
    correlation: float
    qwk: float


def _trials(room: Classroom, settings: Settings) -> Iterator[Trial]:
    scorer, truth = room.scorer(settings), room.target.scores
    for graded, rest in (np.split(order, [count]) for order, count in zip(room.orders, _COUNTS, strict=False)):
        if rest.size >= _FEWEST_LEFT and np.ptp(truth[graded]) and np.ptp(truth[rest]):
            fit = scorer.fit(room.grade_set(graded))
            unseen, sound = fit.predicted.copy(), graded[~fit.outliers]
            unseen[graded] = fit.held_out()
            correlation, qwk = np.corrcoef(fit.predicted[rest], truth[rest])[0, 1], room.agreement(fit.predicted, rest)
            yield Trial(fit.circumstances, (unseen, sound, truth[sound], room.target.scale), correlation, qwk)


def calibrated(found: Sequence[Question], settings: Settings, models: Models, cache: Cache) -> Settings:
    """On each question of short answers, with its key points and without."""
    trials = []
    for question in found:
        for own in (question.answers.prompt.task, question.bare_task):
            room = question.classroom(Options(cache=cache, models=models), own)
            trials += _trials(room, settings) if room.is_short else ()
    circumstances = np.array([each.circumstances for each in trials]) * _TELLING
    reached = np.arctanh([0.99 * each.correlation for each in trials])
    outlook = np.linalg.lstsq(circumstances, reached)[0].round(3)
    doubt = round(float(np.std(reached - circumstances @ outlook)), 3)
    usual = (UsualCorrelation(value, doubt) for value in np.tanh(circumstances @ outlook))
    simulated = np.array([Calibration(*each.inputs, r).forecast().value for each, r in zip(trials, usual, strict=True)])
    truth = np.array([each.qwk for each in trials])
    slope, intercept = np.polyfit(simulated, truth, 1)
    reach = np.quantile(np.abs(truth - intercept - slope * simulated), 0.8)
    correction = np.round([intercept, slope, reach], 3).tolist()
    return replace(settings, outlook=(outlook + 0).tolist(), outlook_doubt=doubt, outlook_correction=correction)


if __name__ == "__main__":
    data, cache = parse_arguments(__doc__)
    for models in (installed_models(), NO_MODELS):
        settings = calibrated(list(questions(data, for_tuning=True)), shipped_settings(models, True), models, cache)
        settings_file(models, True).write_text(json.dumps(asdict(settings), indent=1) + "\n", encoding="utf-8")
