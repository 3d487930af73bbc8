"""Classes in German, Czech and Portuguese. Half of the essays are for tuning, and half for reporting."""

import csv
import zlib
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

import numpy as np

from aes_desk.experiments.classroom import Classroom
from aes_desk.experiments.corpora import EssaySet
from aes_desk.scoring.agreement.metrics import snap
from aes_desk.scoring.interface import Options
from aes_desk.text.key_points import points_of
from aes_desk.text.normalise import tidy
from aes_desk.values.essays import NO_TASK, Prompt, Task
from aes_desk.values.scales import Scale

GERMAN, MIXED, CZECH, PORTUGUESE = "German, one exam", "German, all exams", "Czech", "Portuguese"
SHORT = "German short answers"
GRADED = 10
_CLASS_SIZE, _TRIALS = 55, 60
"""The trials are shared among the classes of a corpus."""

_Rows = Sequence[Mapping[str, str]]


def classes(data: Path, for_tuning: bool) -> list[Classroom]:
    """Each has its corpus's name as `corpus`. MERLIN does not name its tasks, so its classes mix several."""
    folder, half = data / "languages", slice(not for_tuning, None, 2)
    exams = [rows[half] for rows in _grouped(folder / "german.csv", "exam").values()]
    [czech] = _grouped(folder / "czech.csv", "prompt").values()
    tasks = {
        name: Task(tidy(row["task"])) for name, [row] in _grouped(folder / "portuguese-tasks.csv", "prompt").items()
    }
    prompts = list(_grouped(folder / "portuguese.csv", "prompt").items())[half]
    levels = Scale(1, 6)
    return [
        *_rooms(GERMAN, levels, [(part, NO_TASK) for rows in exams for part in _dealt(rows)]),
        *_rooms(MIXED, levels, [(part, NO_TASK) for part in _dealt([row for rows in exams for row in rows])[:4]]),
        *_rooms(CZECH, levels, [(part, NO_TASK) for part in _dealt(czech[half])]),
        *_rooms(PORTUGUESE, Scale(0, 1000, 40), [(rows, tasks[name]) for name, rows in prompts]),
    ]


def short_answers(data: Path, with_points: bool) -> list[Classroom]:
    """Nothing is tuned on these."""
    questions = [
        (_dealt(rows)[0], Task(rows[0]["question"], "", points_of(rows[0]["reference"]) if with_points else ()))
        for rows in _grouped(data / "answers" / "saf-german.csv", "question_id").values()
    ]
    return list(_rooms(SHORT, Scale(0, 1, 0.25), questions))


def _grouped(path: Path, column: str) -> dict[str, list[dict[str, str]]]:
    groups = defaultdict(list)
    with path.open(encoding="utf-8-sig", newline="") as file:
        for row in csv.DictReader(file):
            groups[row[column]].append(row)
    return groups


def _dealt(rows: _Rows) -> list[_Rows]:
    order = np.random.default_rng(0).permutation(len(rows))
    return [[rows[at] for at in part] for part in np.array_split(order, max(round(len(rows) / _CLASS_SIZE), 1))]


def _rooms(corpus: str, scale: Scale, found: Sequence[tuple[_Rows, Task]]) -> Iterator[Classroom]:
    random = np.random.default_rng(zlib.crc32(corpus.encode()))
    for rows, task in found:
        prompt = Prompt(tuple(tidy(row["essay"]) for row in rows), task)
        scores = snap(np.array([float(row["score"]) for row in rows]), scale)
        essays = EssaySet(corpus, prompt, scale, scores, np.zeros(len(rows)), {}, scale, {}, {})
        orders = [random.permutation(len(rows)) for _ in range(-(-_TRIALS // len(found)))]
        yield Classroom(corpus, essays, [], orders, Options())
