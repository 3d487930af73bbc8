"""The bundled sample as scorers take it."""

import csv

from aes_desk.scoring.interface import GradeSet, SourceGrades
from aes_desk.support.folders import RESOURCES
from aes_desk.values.essays import Prompt, Task
from aes_desk.values.scales import Scale

SCALE = Scale(1, 6)


def _read(name):
    with (RESOURCES / "sample" / f"{name}.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    task = (RESOURCES / "sample" / f"{name}-task.txt").read_text(encoding="utf-8")
    return Prompt(tuple(row["essay"] for row in rows), Task(task)), [float(row["score"]) for row in rows]


CLASS, CLASS_SCORES = _read("class")
EARLIER, EARLIER_SCORES = _read("earlier")


def grade_set(graded=12, source=EARLIER_SCORES):
    return GradeSet(SCALE, dict(enumerate(CLASS_SCORES[:graded])), (SourceGrades(SCALE, dict(enumerate(source))),))
