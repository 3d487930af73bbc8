"""Remake the matcher of key points, with and without the encoder: python -m scripts.points.train DATA [--cache DIR]

The corpora say only whether a whole answer is right, so an answer stands as the mean over its model answer's points of
the sentence that comes nearest to each.
"""

import numpy as np
from sklearn.linear_model import LogisticRegression

from aes_desk.analysis.class_analysis import ClassAnalysis
from aes_desk.analysis.key_points import features_by_point, matcher_name
from aes_desk.analysis.point_features import FEATURES, Answer
from aes_desk.models.loading import NO_MODELS, installed_models
from aes_desk.models.weights import weights_file
from scripts.points.questions import SHORT, parse_arguments, questions

_NEARNESS = np.isin(FEATURES, ("cosine", "words"))


def main() -> None:
    data, cache = parse_arguments(__doc__)
    for models in (NO_MODELS, installed_models()):
        rows, is_right = [], []
        for question in (each for each in questions(data, for_tuning=True) if each.corpus in SHORT):
            analysis = ClassAnalysis.whole(question.answers.prompt, models, cache)
            answers, points = list(map(Answer.of, analysis.essays)), [point.text for point in analysis.task.key_points]
            for label, *tables in zip(
                question.labels, *features_by_point(points, answers, analysis.essays[0]), strict=True
            ):
                if len(tables[0]):
                    rows.append(np.mean([table[(table @ _NEARNESS).argmax()] for table in tables], axis=0))
                    is_right.append(label == "correct")
        model = LogisticRegression(max_iter=1000).fit(rows, is_right)
        np.savez(weights_file(matcher_name(models)), **{"out.weight": model.coef_, "out.bias": model.intercept_})
        print(dict(zip(FEATURES, model.coef_[0].round(2).tolist(), strict=True)), model.intercept_.round(2))


if __name__ == "__main__":
    main()
