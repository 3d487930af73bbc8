"""Which of the teacher's key points each answer makes, and where points come from.

A logistic regression, which scripts/points/train.py fits, gives each sentence its odds of making a point. The teacher's
corrections then move the odds of every sentence that is like the corrected one.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from statistics import median

import numpy as np
from scipy.special import expit

from aes_desk.analysis.entailment import Comparison, comparisons
from aes_desk.analysis.essay import EssayAnalysis
from aes_desk.analysis.not_essays import are_short
from aes_desk.analysis.point_features import FEATURES, Answer, Statement, point_features, sought, statement
from aes_desk.models.catalogue import ENTAILMENT, MINILM
from aes_desk.models.loading import Models
from aes_desk.models.threads import Ahead
from aes_desk.models.weights import shipped_weights
from aes_desk.support.messages import Progress, reported
from aes_desk.text.annotation import MADE, MISSING, PointFinding, PointStatus
from aes_desk.text.tokens import fold, words
from aes_desk.values.essays import KeyPoint, Prompt

_REVERSED, _WORDS = FEATURES.index("reversed"), FEATURES.index("words")
_FEWEST_SHARED = 0.25
"""Of a point's words, in a sentence that is said to contradict it, unless that gives something a place."""
_CERTAIN, _SHARED_SHIFT, _REACH, _NOISE = 2.5, 0.15, 0.3, 0.1
"""A correction's log odds; the part of it that moves every essay; how unlike a sentence may be; and its own doubt."""
_MOST_SUGGESTED, _MOST_CANDIDATES, _SAME_IDEA = 5, 200, 0.55
_CANDIDATE_WORDS, _SHORT_CANDIDATE_WORDS = range(4, 36), range(1, 36)


def matcher_name(models: Models) -> str:
    return "points/matcher" if MINILM in models else "points/matcher-without-encoder"


def features_by_point(points: Sequence[str], answers: Sequence[Answer], essay: EssayAnalysis) -> list[list[np.ndarray]]:
    """For each point, a table for each answer. `essay` is any of the class."""
    task, *points = map(fold, (essay.task.text, *points))
    # A word that most of the points have tells none of them from another, any more than a word of the task does.
    uses = Counter(word for point in essay.task.key_points for word in set(words(point.text)))
    common = " ".join(sorted(word for word, count in uses.items() if count >= max(3, len(essay.task.key_points) / 2)))
    wanted = (sought(point, task, common, essay.language, essay.models, essay.cache) for point in points)
    return [[point_features(point, answer) for answer in answers] for point in wanted]


def find_points(essays: Sequence[EssayAnalysis], prompt: Prompt, progress: Progress) -> list[tuple[PointFinding, ...]]:
    """For each essay, a finding for each of the task's points."""
    if not essays or not (points := [point.text for point in prompt.task.key_points]):
        return [()] * len(essays)
    answers = [Answer.of(essay) for essay in reported(essays, "Looking for the key points", progress)]
    by_point, features = [], features_by_point(points, answers, essays[0])
    found = [[log_odds(table, essays[0].models) for table in tables] for tables in features]
    compared: list[dict[int, Comparison | None]] = [{}] * len(essays)
    if {ENTAILMENT, MINILM} <= essays[0].models and are_short(essay.own for essay in essays):
        by_essay = list(zip(essays, answers, zip(*features, strict=True), zip(*found, strict=True), strict=True))
        with Ahead(lambda each: comparisons(*each, at_once=prompt.at_once), by_essay) as results:
            compared = [
                own for _, own in zip(reported(essays, "Weighing the key points", progress), results, strict=True)
            ]
    for at, own in enumerate(compared):
        for number, each in own.items():
            found[number][at] += each.odds - found[number][at][each.sentence] if each else 0
    # Where the teacher finds a point that the machine missed, it is seldom in a sentence that makes another.
    taken = [np.maximum(np.max(own, axis=0), 0) for own in zip(*found, strict=True)]
    for number, (point, tables, odds) in enumerate(zip(points, features, found, strict=True)):
        said = {at: own[point] for at, own in prompt.corrections.items() if point in own}
        nearest = {at: int((odds[at] - said[at] * taken[at] * (odds[at] < 0)).argmax()) for at in said if odds[at].size}
        odds = _corrected(odds, answers, nearest, said)
        by_answer = enumerate(zip(answers, tables, odds, strict=True))
        findings = [_finding(*each, said.get(at), compared[at].get(number)) for at, each in by_answer]
        is_provisional = any(number in own and not own[number] for own in compared)
        by_point.append([replace(each, is_provisional=True) for each in findings] if is_provisional else findings)
    return list(zip(*by_point, strict=True))


def suggested_points(essays: Sequence[EssayAnalysis], grades: Mapping[int, float]) -> tuple[KeyPoint, ...]:
    """Sentences of the best-graded essays that say what others among them say too, and the weaker ones less often."""
    middle = median(grades.values()) if grades else 0
    best = [at for at, grade in grades.items() if grade > middle] or [at for at in grades if grades[at] == middle]
    answers = {at: Answer.of(essays[at]) for at in grades}
    # "It vibrates" is a whole point beside its question.
    is_short = are_short(essay.own for essay in essays)
    candidates = [
        (at, fold(essays[at].text[place.start : place.end]), each, vector)
        for at in sorted(best, key=lambda at: -grades[at])
        if not essays[at].concerns
        for place, each, vector in zip(answers[at].places, answers[at].statements, answers[at].vectors, strict=True)
        if len(each.words) in (_SHORT_CANDIDATE_WORDS if is_short else _CANDIDATE_WORDS)
    ][:_MOST_CANDIDATES]
    if len(best) < 2 or not candidates:
        return ()
    first, is_best = essays[best[0]], np.isin(list(grades), best)
    tables = features_by_point([text for _, text, _, _ in candidates], list(answers.values()), first)
    chances = expit([[log_odds(table, first.models).max(initial=-9) for table in row] for row in tables])
    ranked = []
    for (at, text, sentence, vector), row in zip(candidates, chances, strict=True):
        among_best, is_own = row[is_best & (np.array(list(grades)) != at)], first.language.is_personal(text)
        if among_best.max() > MADE and not is_own and (is_short or not first.language.leans_on_another(text)):
            misspelt = sum(map(first.language.is_misspelt, statement(text, first.language).words))
            among_rest = row[~is_best].sum() / max((~is_best).sum(), 1)
            ranked.append((among_best.mean() - 0.5 * among_rest - 0.15 * misspelt, text, sentence, vector))
    chosen: dict[str, tuple[Statement, np.ndarray]] = {}
    for worth, text, sentence, vector in sorted(ranked, key=lambda each: -each[0]):
        if worth > 0 and all(_likeness(sentence, vector, *other) < _SAME_IDEA for other in chosen.values()):
            chosen[text] = sentence, vector
    return tuple(map(KeyPoint, chosen))[:_MOST_SUGGESTED]


def log_odds(table: np.ndarray, models: Models) -> np.ndarray:
    return shipped_weights(matcher_name(models)).linear("out", table)[:, 0]


def _corrected(
    odds: list[np.ndarray], answers: Sequence[Answer], nearest: Mapping[int, int], said: Mapping[int, bool]
) -> list[np.ndarray]:
    """A Gaussian process on what the corrected essays' nearest sentences were short of, or over."""
    if not nearest:
        return odds
    anchors = [(answers[at].statements[row], answers[at].vectors[row]) for at, row in nearest.items()]

    def kernel(sentence: Statement, vector: np.ndarray) -> np.ndarray:
        return _SHARED_SHIFT + np.exp((np.array([_likeness(sentence, vector, *each) for each in anchors]) - 1) / _REACH)

    misses = [
        max(_CERTAIN - odds[at][row], 0) if said[at] else min(-_CERTAIN - odds[at][row], 0)
        for at, row in nearest.items()
    ]
    dual = np.linalg.solve(np.array([kernel(*each) for each in anchors]) + _NOISE * np.eye(len(anchors)), misses)
    return [
        own + [kernel(*each) @ dual for each in zip(answer.statements, answer.vectors, strict=True)]
        for own, answer in zip(odds, answers, strict=True)
    ]


def _likeness(one: Statement, vector: np.ndarray, other: Statement, other_vector: np.ndarray) -> float:
    in_letters = len(one.letters & other.letters) / max(len(one.letters) * len(other.letters), 1) ** 0.5
    return float(0.7 * vector @ other_vector + 0.3 * in_letters) if vector.size > 1 else in_letters


def _finding(
    answer: Answer, table: np.ndarray, odds: np.ndarray, said: bool | None, compared: Comparison | None
) -> PointFinding:
    place, chance = (answer.places[int(odds.argmax())], float(expit(odds.max()))) if odds.size else (None, 0.0)
    if said is not None:
        return PointFinding(
            PointStatus.MADE if said else PointStatus.MISSING, float(said), place if said else None, True
        )
    closest = int((table[:, 0] + table[:, _WORDS]).argmax()) if odds.size else None
    reversals = [
        row
        for row in np.flatnonzero(table[:, _REVERSED]).tolist()
        if table[row, _WORDS] >= _FEWEST_SHARED or any(each.is_placing for each in answer.statements[row].clauses)
    ]
    denial = compared.sentence if compared and compared.is_denial else None
    # Beside a sentence that makes the point, one that is less like it is seldom a denial.
    if closest in reversals or (reversals and (chance < MADE or odds.argmax() in reversals)):
        denial = closest if closest in reversals else reversals[0]
    if denial is not None:
        return PointFinding(PointStatus.CONTRADICTED, min(chance, MISSING), answer.places[denial])
    if chance < MISSING:
        return PointFinding(PointStatus.MISSING, chance)
    return PointFinding(PointStatus.MADE if chance >= MADE else PointStatus.UNSURE, chance, place)
