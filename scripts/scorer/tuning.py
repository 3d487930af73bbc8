"""Remake the scorer's settings, with and without the encoder: python -m scripts.scorer.tuning DATA [--cache DIR]

No reported figure is measured on the essays of these classes.
"""

import argparse
import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import asdict, dataclass, replace
from functools import partial
from pathlib import Path
from statistics import fmean

import numpy as np

from aes_desk.cli.terminal import terminal_progress
from aes_desk.experiments.choices import BenchSettings
from aes_desk.experiments.classroom import Classroom
from aes_desk.experiments.corpora import ASAP, ELLIPSE, PERSUADE, EssaySet, load_small_prompts
from aes_desk.experiments.experiment import Experiment
from aes_desk.experiments.head_training import MOST_ESSAYS
from aes_desk.experiments.studies.year import EARLIER, FEW, teachers_year
from aes_desk.models.cache import Cache
from aes_desk.models.loading import NO_MODELS, installed_models
from aes_desk.scoring.interface import GradeSet
from aes_desk.scoring.settings import Settings, settings_file
from aes_desk.support.messages import Progress, reported

REPORTED_ESSAYS = 300
"""PERSUADE is reported on so many first essays of each prompt, and tuned on the next."""

_ASAP_PAIRS = (("set7", "set1"), ("set1", "set7"), ("set3", "set5"), ("set5", "set3"))
_SMALLEST_CLASS, _FOLDS = 29, 3
_ORDERS = 12
_STEP, _FINE_STEP, _FINE = 1.6, 1.06, ("stretch", "mean_spread", "level_slope")
ON_POINTS = ("lead_share", "meaning", "points")
"""`scripts.points.tuning` finds these, after this script has run."""
_UNTUNED = (
    "content_evidence",
    "lead_share_with_passage",
    "heads_alone",
    "outlook",
    "outlook_doubt",
    "outlook_correction",
)
_TUNED = [name for name in asdict(Settings()) if name not in (*ON_POINTS, *_UNTUNED)]
_WORTHWHILE = 0.0003
_PROMPT_VARIANCE = 0.02


@dataclass(frozen=True, eq=False)
class Exercise:
    """Ways of grading one class, each with the essays left over and their true scores."""

    group: str
    room: Classroom
    trials: Sequence[tuple[str, GradeSet, np.ndarray, np.ndarray]]


def exercises(experiment: Experiment) -> Iterator[Exercise]:
    random = np.random.default_rng(0)

    def some(essays: EssaySet) -> EssaySet:
        return essays.subset(random.permutation(len(essays))[: experiment.settings.class_size])

    def classroom(corpus: str, target: EssaySet, source: EssaySet, *unseen: EssaySet) -> Classroom:
        members = some(target)
        orders = [random.permutation(len(members)) for _ in range(_ORDERS)]
        return Classroom(corpus, members, [some(source)], orders, experiment.options(*unseen))

    persuade = [each.subset(range(REPORTED_ESSAYS, MOST_ESSAYS)) for each in experiment.whole[PERSUADE].values()]
    for index, target in enumerate(persuade):
        run = [persuade[index - back] for back in range(EARLIER + 1)]
        for source in run[1:3]:
            yield _exercise(PERSUADE, classroom(PERSUADE, target, source, target, source), (10, 25))
            yield _exercise("year", teachers_year(experiment, PERSUADE, run, random), (FEW,))
    for earlier, own in _ASAP_PAIRS:
        source, target = (experiment.whole[ASAP][name].first(REPORTED_ESSAYS) for name in (earlier, own))
        for _ in range(2):
            yield _exercise(ASAP, classroom(ASAP, target, source, target), (10, 25, 60))
    small = [each for each in load_small_prompts(experiment.data).values() if len(each) >= _SMALLEST_CLASS]
    for fold in (small[start::_FOLDS] for start in range(_FOLDS)):
        for index, target in enumerate(fold):
            yield _exercise(ELLIPSE, classroom(ELLIPSE, target, fold[index - 1], *fold), (10,))


def search(worth: Callable[[Settings], float], best: Settings, names: Iterable[str], progress: Progress) -> Settings:
    """One setting at a time, up or down for as long as that gains more than chance would."""
    most = worth(best)
    for name in reported(list(names), "Tuning", progress):
        step, start = _FINE_STEP if name in _FINE else _STEP, best
        for factor in (step, 1 / step):
            while (
                tried := worth(moved := replace(best, **{name: round(getattr(best, name) * factor, 4)}))
            ) > most + _WORTHWHILE:
                best, most = moved, tried
            if best is not start:
                break
    return best


def with_outlook(found: Sequence[Exercise], settings: Settings) -> Settings:
    """With the regression from a class's circumstances to the correlation that it truly reaches."""
    rows, values = [], []
    for exercise in found:
        scorer = exercise.room.scorer(settings)
        for _, given, rest, truth in exercise.trials:
            fit, weight = scorer.fit(given), (_PROMPT_VARIANCE + 1 / rest.size) ** -0.5
            rows.append(weight * fit.circumstances)
            values.append(weight * np.arctanh(np.corrcoef(fit.predicted[rest], truth)[0, 1]))
    return replace(settings, outlook=np.linalg.lstsq(np.array(rows), np.array(values))[0].round(3).tolist())


def mean_agreement(found: Sequence[Exercise], settings: Settings) -> float:
    """QWK with the cost of rounding put in by formula, so that a small change of setting makes a small change."""
    groups: dict[str, list[float]] = {}
    for exercise in found:
        scorer = exercise.room.scorer(settings)
        for kind, given, rest, truth in exercise.trials:
            scores = np.clip(scorer.fit(given).predicted[rest], given.scale.low, given.scale.high)
            by_chance = scores.var() + given.scale.step**2 / 12 + truth.var() + (scores.mean() - truth.mean()) ** 2
            kappa = 2 * np.mean((scores - scores.mean()) * truth) / by_chance
            groups.setdefault(f"{exercise.group}{kind}", []).append(kappa)
    return fmean(map(fmean, groups.values()))


def _exercise(group: str, room: Classroom, counts: Sequence[int]) -> Exercise:
    def trial(kind: str, rubric: Classroom, turn: int, count: int) -> tuple[str, GradeSet, np.ndarray, np.ndarray]:
        graded, rest = np.split(rubric.orders[turn % len(rubric.orders)], [count])
        given = rubric.grade_set(graded)
        return kind, replace(given, sources=()) if kind == ", no source" else given, rest, rubric.target.scores[rest]

    trials = [trial("", room, turn, counts[turn % len(counts)]) for turn in range(len(room.orders))]
    if group != "year":
        trials += [trial(", no source", room, turn, 10) for turn in range(len(room.orders) // 2)]
        for turn, name in enumerate(room.target.traits):
            kind, given, rest, truth = trial(", criteria", room.on_trait(name), turn, 10)
            trials.append((kind, room.rubric(np.array(list(given.grades)))[turn], rest, truth))
    return Exercise(group, room, trials)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds asap, persuade, ellipse and ellipse-more")
    parser.add_argument("--cache", type=Path)
    args = parser.parse_args()
    settings = None
    for models in (installed_models(), NO_MODELS):  # They share all but the outlook.
        with terminal_progress() as progress:
            found = list(
                exercises(Experiment(args.data, BenchSettings(models=models, cache=Cache(args.cache)), progress))
            )
            settings = with_outlook(
                found, settings or search(partial(mean_agreement, found), Settings(), _TUNED, progress)
            )
        settings_file(models, is_short=False).write_text(
            json.dumps(asdict(settings), indent=1) + "\n", encoding="utf-8"
        )
