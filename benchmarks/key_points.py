"""Key points and short answers, with 10 graded, on questions that nothing was tuned on.

python -m benchmarks.key_points DATA [--cache DIR]
"""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from aes_desk.analysis.class_analysis import ClassAnalysis
from aes_desk.experiments.baselines import word_count
from aes_desk.experiments.classroom import Classroom
from aes_desk.experiments.experiment import MeanTable
from aes_desk.models.catalogue import ENTAILMENT
from aes_desk.models.loading import NO_MODELS, installed_models
from aes_desk.scoring.fitted import Fitted
from aes_desk.scoring.interface import Options
from aes_desk.text.annotation import PointStatus
from aes_desk.values.results import Advice
from scripts.points.questions import GRADED, SHORT, parse_arguments, questions, trials


def _forecasts(room: Classroom) -> Iterator[tuple[str, float]]:
    scorer = room.scorer()
    for graded, rest in (np.split(order, [GRADED]) for order in room.orders[:3]):
        if np.ptp(room.target.scores[graded]):
            fitted = Fitted(scorer.fit(given := room.grade_set(graded)), given)
            said, truth = fitted.assessment(), room.agreement(fitted.fit.predicted, rest)
            forecast = said.expected_qwk
            yield from {"True QWK": truth, "Forecast": forecast.value, "Its miss": abs(forecast.value - truth)}.items()
            yield "Its 80% interval covers", forecast.low <= truth <= forecast.high
            yield "The panel says Ready", said.advice is Advice.READY


def main() -> None:
    data, cache = parse_arguments(__doc__)
    found, options = list(questions(data, for_tuning=False)), Options(cache=cache, models=installed_models())
    scores, forecasts, shown = MeanTable("Scores"), MeanTable("Forecast"), MeanTable("Points shown", default=".0%")
    for number, question in enumerate(found):
        task, columns = question.answers.prompt.task, (question.corpus, "All")
        others = [each for each in found if each.corpus != question.corpus]
        rooms = {
            "key points": question.classroom(options),
            "none": question.classroom(options, question.bare_task),
            "another subject's": question.classroom(
                options, replace(task, key_points=others[number * 7 % len(others)].answers.prompt.task.key_points)
            ),
            "key points, no entailment": question.classroom(replace(options, models=options.models - {ENTAILMENT})),
            "key points, no encoder": question.classroom(replace(options, models=NO_MODELS)),
        }
        rows = [
            (scores, f"{measure}: {name}", value)
            for name, room in rooms.items()
            for measure, value in trials(question, room, room.scorer())
        ]
        room, by_length = rooms["key points"], word_count(question.answers, options)
        rows += [(scores, "QWK: word count", room.agreement(by_length(o[:GRADED]), o[GRADED:])) for o in room.orders]
        if question.corpus in SHORT:
            rows += [(forecasts, *each) for each in _forecasts(room)]
            essays = ClassAnalysis.of(room.target.prompt, options.models, cache).essays
            rows += [
                (shown, f"{label}: {status}", point.status is status)
                for label, essay in zip(question.labels, essays, strict=True)
                for point in essay.points
                for status in PointStatus
            ]
        for table, row, value in rows:
            for column in columns:
                table.add(row, column, value)
    print(scores, forecasts, shown, sep="\n")


if __name__ == "__main__":
    main()
