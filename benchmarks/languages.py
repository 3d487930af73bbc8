"""Classes in other languages, with 10 graded, on essays that nothing was tuned on.

python -m benchmarks.languages DATA [--left-out]
"""

import argparse
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from aes_desk.experiments.baselines import word_count
from aes_desk.experiments.classroom import Classroom
from aes_desk.experiments.experiment import MeanTable
from aes_desk.scoring.fitted import Fitted
from aes_desk.scoring.flags import text_flags, with_doubts
from aes_desk.scoring.settings import Settings
from aes_desk.support.messages import silent
from scripts.scorer.language_classes import GRADED, SHORT, classes, short_answers
from scripts.scorer.language_tuning import tuned


def _figures(room: Classroom, settings: Settings | None) -> Iterator[tuple[str, float]]:
    scorer, by_length = room.scorer(settings), word_count(room.target, room.options)
    raised = text_flags(room.analysis, silent)
    for graded, rest in (np.split(order, [GRADED]) for order in room.orders):
        fit = scorer.fit(given := room.grade_set(graded))
        truth, baseline = room.agreement(fit.predicted, rest), room.agreement(by_length(graded), rest)
        yield from {"Word count": baseline, "AES Desk": truth, "Gain": truth - baseline}.items()
        flags = with_doubts(raised, room.analysis, graded.tolist(), fit.score_parts())
        yield "Flagged", np.mean([bool(each) for each in flags])
        if np.ptp(room.target.scores[graded]) and (forecast := Fitted(fit, given).assessment().expected_qwk):
            yield "Forecast", forecast.value
            yield "Its 80% interval covers", forecast.low <= truth <= forecast.high


def _language(room: Classroom) -> str:
    return room.corpus.partition(",")[0]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of corpora")
    parser.add_argument("--left-out", action="store_true", help="tune the settings again without each language")
    args = parser.parse_args()
    essays, settings = classes(args.data, for_tuning=False), {}
    if args.left_out:
        taught = classes(args.data, for_tuning=True)
        for language in set(map(_language, essays)):
            settings[language] = tuned([room for room in taught if _language(room) != language])
    table = MeanTable("QWK", {"Flagged": ".0%", "Its 80% interval covers": ".0%", "Gain": "+.3f"})
    for room in essays:
        table.extend(_figures(room, settings.get(_language(room))), room.corpus)
    for with_points in () if args.left_out else (False, True):
        for room in short_answers(args.data, with_points):
            table.extend(_figures(room, None), SHORT + ", with the model answer" * with_points)
    print(table)


if __name__ == "__main__":
    main()
