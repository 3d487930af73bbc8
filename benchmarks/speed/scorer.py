"""The default scorer, as the window uses it."""

import tempfile
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
from sklearn.model_selection import KFold
from sklearn.svm import NuSVR

from aes_desk.experiments.corpora import ASAP, ELLIPSE, EssaySet
from aes_desk.models.cache import Cache
from aes_desk.models.loading import installed_models
from aes_desk.scoring.class_model import ClassModel
from aes_desk.scoring.hisk.kernel import hisk_matrix
from aes_desk.scoring.interface import GradeSet, Options, SourceGrades
from aes_desk.values.essays import KeyPoint, Prompt
from benchmarks.speed.timing import Figure, Material, plain, seconds
from scripts.points.questions import questions

# Model-written, for ASAP's prompt 3.
_POINTS = ("The heat wears him out.", "He runs out of water.", "The towns are deserted.", "The hills slow him down.")
_WORDINGS = ("He loses hope.", "He fears that he will die.", "He starts to despair.", "The empty land frightens him.")


def live(material: Material) -> Iterator[Figure]:
    """An update gives the cross-validated figures, so ν-SVR is fitted once for each of five folds.

    It works on the finished kernel, which is of one size with the encoder or without, so the encoding is spared.
    """
    source, target = material.first(1783, 150)
    model = ClassModel(target.prompt, [source.prompt], options=Options(cache=Cache(material.cache)))
    starts = iter(range(100))

    def update() -> None:
        start = next(starts)
        model.assess(_grade_set(source, target, range(start, start + 50)))

    counts = hisk_matrix(plain(source) + plain(target)[:50])
    similarities = counts / np.sqrt(np.outer(counts.diagonal(), counts.diagonal()))
    grades = np.concatenate([(source.scores - 2) / 10, (target.scores[:50] - 1) / 5])

    def refit() -> None:
        for kept, _ in KFold(5).split(range(50)):
            train = np.concatenate([np.arange(len(source)), len(source) + kept])
            NuSVR(kernel="precomputed", C=1000, nu=0.1).fit(similarities[np.ix_(train, train)], grades[train])

    update()
    fast, slow = np.median([(seconds(update, 5), seconds(refit)) for _ in range(3)], axis=0)
    what = "A live update with 1,783 source essays and 50 grades, times as fast as refitting ν-SVR"
    yield Figure(what, slow / fast, f"{1000 * fast:.0f} ms, {slow:.1f} s", least=50)


def criteria(material: Material) -> Iterator[Figure]:
    """Without the encoder, whose one reading would hide the rest."""
    source, target = (material.corpora[ELLIPSE][name] for name in ("being-busy", "career-commitment"))

    def score(count: int) -> None:
        model = ClassModel(target.prompt, [source.prompt])
        for trait in list(target.traits)[:count]:
            own, earlier = dict(enumerate(target.traits[trait][:25])), dict(enumerate(source.traits[trait]))
            grade_set = GradeSet(target.trait_scale, own, (SourceGrades(source.trait_scale, earlier),), trait)
            model.assess(grade_set)
            model.score(grade_set)

    score(1)
    one, six = seconds(lambda: score(1)), seconds(lambda: score(6))
    yield Figure("Scoring six criteria, over one", six / one, f"{six:.1f} s, {one:.1f} s", most=2)


def late(material: Material) -> Iterator[Figure]:
    """From the essays to the first figures."""
    source, target = material.first(150, 150)

    def analyse(essays: int, cache: Path) -> float:
        own = target.subset(range(essays))
        return seconds(lambda: _model(source, own, cache).assess(_grade_set(source, own, range(25))))

    # So that loading the libraries and models does not count as analysing the class.
    _model(*(each.subset(range(150, 160)) for each in material.first(160, 160)), None)
    with tempfile.TemporaryDirectory() as folder:
        fresh, again, *more = (analyse(essays, Path(folder)) for essays in (147, 147, 148, 149, 150))
    one = float(np.median(more))
    yield Figure("Reopening 150 + 150 essays, over analysing them", again / fresh, f"{again:.1f} s", most=0.05)
    yield Figure("One late essay, over analysing them", one / fresh, f"{one:.1f} s, {fresh:.0f} s", most=0.05)


def points(material: Material) -> Iterator[Figure]:
    """From the texts, or the reworded point, to the window's first figures. Short texts are the hard case."""
    essays = material.corpora[ASAP]["set3"].subset(range(150))
    yield _edit("short essays", essays, [(*_POINTS, wording) for wording in _WORDINGS])
    # One point is the hardest case of all, as every answer is then weighed again.
    found = questions(material.data, for_tuning=False, size=150)
    answers = max((each.answers for each in found if each.corpus == "beetle"), key=len)
    [point] = answers.prompt.task.key_points
    yield _edit("short answers", answers, [[opening + point.text] for opening in ("", "So ", "And ", "Here ")])


def _edit(what: str, essays: EssaySet, wordings: Sequence[Sequence[str]]) -> Figure:
    grade_set = GradeSet(essays.scale, essays.grades(range(25)))

    def analyse(prompt: Prompt, points: Sequence[str], cache: Path | None, at_once: bool = False) -> float:
        prompt = replace(prompt, task=replace(prompt.task, key_points=tuple(map(KeyPoint, points))), at_once=at_once)
        options = Options(cache=Cache(cache), models=installed_models())
        return seconds(lambda: ClassModel(prompt, options=options).assess(grade_set))

    others = tuple(f"{text} Indeed." for text in essays.prompt.texts[:25])
    analyse(replace(essays.prompt, texts=others), wordings[0], None)  # Loads the libraries and models.
    with tempfile.TemporaryDirectory() as folder:
        fresh = analyse(essays.prompt, wordings[0], Path(folder))
        edits = [[analyse(essays.prompt, each, Path(folder), now) for now in (True, False)] for each in wordings[1:]]
    first, rest = np.median(edits, axis=0).tolist()
    detail = f"{first:.2f} s, {fresh:.0f} s; {rest:.2f} s more to the last word"
    return Figure(
        f"Editing a key point for {len(essays)} {what}, over analysing them", first / fresh, detail, most=0.05
    )


def _model(source: EssaySet, target: EssaySet, cache: Path | None) -> ClassModel:
    return ClassModel(target.prompt, [source.prompt], options=Options(cache=Cache(cache), models=installed_models()))


def _grade_set(source: EssaySet, target: EssaySet, graded: range) -> GradeSet:
    return GradeSet(target.scale, target.grades(graded), (SourceGrades(source.scale, source.grades()),))
