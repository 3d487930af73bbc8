"""Remake the weights that find key points: python -m scripts.points.train DATA [--cache DIR]

The corpora say only whether a whole answer is right, so an answer stands as the mean over its model answer's points of
the sentence that comes nearest to each. The model answer to a neighbouring question shows what a point looks like when
the answer is about something else.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np
from sklearn.linear_model import LogisticRegression

from aes_desk.analysis.class_analysis import ClassAnalysis
from aes_desk.analysis.entailment import WEIGHTS, comparisons
from aes_desk.analysis.essay import EssayAnalysis
from aes_desk.analysis.key_points import features_by_point, log_odds, matcher_name
from aes_desk.analysis.point_features import FEATURES, Answer
from aes_desk.models.loading import NO_MODELS, installed_models
from aes_desk.models.weights import weights_file
from aes_desk.values.essays import Prompt
from scripts.points.questions import SHORT, Question, parse_arguments, questions

_NEARNESS = np.isin(FEATURES, ("cosine", "words"))


def _matcher_rows(essay: EssayAnalysis, answer: Answer, tables: Sequence[np.ndarray]) -> list[np.ndarray]:
    return [table[(table @ _NEARNESS).argmax()] if len(table) else 0 * _NEARNESS for table in tables]


def _entailment_rows(essay: EssayAnalysis, answer: Answer, tables: Sequence[np.ndarray]) -> list[np.ndarray]:
    odds = [log_odds(table, essay.models) for table in tables]
    return [each.features for each in comparisons(essay, answer, tables, odds).values() if each]


def _examples(found: Sequence[Question]) -> Iterator[tuple[Prompt, np.ndarray]]:
    """Classes, with which of their answers are right."""
    for question, other in zip(found, [*found[1:], found[0]], strict=True):
        prompt = question.answers.prompt
        yield prompt, question.labels == "correct"
        # Beetle's questions share their model answers.
        if question.corpus == "scientsbank":
            task, texts = replace(prompt.task, key_points=other.answers.prompt.task.key_points), prompt.texts[::2]
            yield Prompt(texts, task), np.zeros(len(texts), dtype=bool)


def main() -> None:
    data, cache = parse_arguments(__doc__)
    found = [each for each in questions(data, for_tuning=True) if each.corpus in SHORT]
    for name, models, by_point in (
        (matcher_name(NO_MODELS), NO_MODELS, _matcher_rows),
        (matcher_name(installed_models()), installed_models(), _matcher_rows),
        (WEIGHTS, installed_models(), _entailment_rows),
    ):
        rows, labels = [], []
        for prompt, is_right in _examples(found):
            essays = ClassAnalysis.whole(prompt, models, cache).essays
            points, answers = [point.text for point in prompt.task.key_points], list(map(Answer.of, essays))
            for at, tables in enumerate(zip(*features_by_point(points, answers, essays[0]), strict=True)):
                if own := by_point(essays[at], answers[at], tables):
                    rows.append(np.mean(own, axis=0))
                    labels.append(is_right[at])
        model = LogisticRegression(max_iter=1000).fit(rows, labels)
        np.savez(weights_file(name), **{"out.weight": model.coef_, "out.bias": model.intercept_})
        print(name, model.coef_[0].round(2), model.intercept_.round(2))


if __name__ == "__main__":
    main()
