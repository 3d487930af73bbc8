"""Remake the matcher of key points, with and without the encoder: python -m scripts.points.train DATA [--cache DIR]

The corpora say only whether a whole answer is right, so an answer stands as the mean over its model answer's points of
the sentence that comes nearest to each. The model answer to a neighbouring question shows what a point looks like when
the answer is about something else.
"""

from collections.abc import Iterator, Sequence

import numpy as np
from sklearn.linear_model import LogisticRegression

from aes_desk.analysis.class_analysis import ClassAnalysis
from aes_desk.analysis.entailment import WEIGHTS, comparisons
from aes_desk.analysis.key_points import features_by_point, log_odds, matcher_name
from aes_desk.analysis.point_features import FEATURES, Answer
from aes_desk.models.loading import NO_MODELS, installed_models
from aes_desk.models.weights import weights_file
from aes_desk.values.essays import Task
from scripts.points.questions import SHORT, parse_arguments, questions

_NEARNESS = np.isin(FEATURES, ("cosine", "words"))


def _rows(analysis: ClassAnalysis, task: Task) -> list[np.ndarray]:
    points, answers = [point.text for point in task.key_points], list(map(Answer.of, analysis.essays))
    return [
        np.mean([table[(table @ _NEARNESS).argmax()] if len(table) else 0 * _NEARNESS for table in tables], axis=0)
        for tables in zip(*features_by_point(points, answers, analysis.essays[0]), strict=True)
    ]


def _entailment_rows(analysis: ClassAnalysis) -> Iterator[tuple[int, np.ndarray]]:
    """For each answer that the entailment model reads, the mean over the points for which it does."""
    points, answers = [point.text for point in analysis.task.key_points], list(map(Answer.of, analysis.essays))
    for at, tables in enumerate(zip(*features_by_point(points, answers, analysis.essays[0]), strict=True)):
        odds = [log_odds(table, analysis.models) for table in tables]
        if rows := [each.features for each in comparisons(analysis.essays[at], answers[at], tables, odds)]:
            yield at, np.mean(rows, axis=0)


def _fit(name: str, rows: Sequence[np.ndarray], is_right: Sequence[bool]) -> None:
    model = LogisticRegression(max_iter=1000).fit(rows, is_right)
    np.savez(weights_file(name), **{"out.weight": model.coef_, "out.bias": model.intercept_})
    print(name, model.coef_[0].round(2), model.intercept_.round(2))


def main() -> None:
    data, cache = parse_arguments(__doc__)
    found = [each for each in questions(data, for_tuning=True) if each.corpus in SHORT]
    for models in (NO_MODELS, installed_models()):
        rows, is_right = [], []
        for question, other in zip(found, [*found[1:], found[0]], strict=True):
            analysis = ClassAnalysis.whole(question.answers.prompt, models, cache)
            rows += _rows(analysis, analysis.task)
            is_right += (question.labels == "correct").tolist()
            # Beetle's questions share their model answers.
            if question.corpus == "scientsbank":
                rows += (foreign := _rows(analysis, other.answers.prompt.task)[::2])
                is_right += [False] * len(foreign)
        _fit(matcher_name(models), rows, is_right)
    weighed = [
        (row, question.labels[at] == "correct")
        for question in found
        for at, row in _entailment_rows(ClassAnalysis.whole(question.answers.prompt, models, cache))
    ]
    _fit(WEIGHTS, *zip(*weighed, strict=True))


if __name__ == "__main__":
    main()
