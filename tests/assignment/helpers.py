import csv
import queue
from datetime import UTC, datetime

from aes_desk.assignment.rubrics import on_scale
from aes_desk.jobs.worker import Reply
from aes_desk.storage.state import Snapshot, in_use
from aes_desk.support.folders import RESOURCES
from aes_desk.values.concerns import Concern
from aes_desk.values.essays import Essay, EssayBatch, GradeColumn
from aes_desk.values.marks import Mark, MarkKind
from aes_desk.values.results import FlagKind, MachineScore
from aes_desk.values.rubric import OVERALL
from aes_desk.values.scales import Scale

SIX = Scale(1, 6)


def essays(count, start=0):
    numbers = range(start, start + count)
    return [Essay(f"s{n}", f"Student {n:02}", f"Text number {n}." + " More words." * n) for n in numbers]


def batch(rows, grades=None, scale=SIX, own_ids=True):
    return EssayBatch(tuple(rows), (GradeColumn(OVERALL, scale, grades or {}),), has_own_ids=own_ids)


def sample_rows(name):
    with (RESOURCES / "sample" / f"{name}.csv").open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def sample_batch(name, graded):
    rows = sample_rows(name)
    grades = {row["id"]: float(row["score"]) for row in rows[:graded]}
    return batch([Essay(row["id"], row["name"], row["essay"]) for row in rows], grades)


def snapshot(assignment, scores, flags=None, uncertainty=None):
    """A snapshot that gives each essay in `scores` that score on every criterion. A concern's flag finds one."""
    cells = {
        (key, criterion): MachineScore(score, score - 1, score + 1, (uncertainty or {}).get(key, 0.5))
        for key, score in scores.items()
        for criterion in in_use(assignment.state.criteria)
    }
    flags, found = dict(flags or {}), []
    for key, raised in list(flags.items()):
        flags[key] = tuple(flag for flag in raised if flag.kind is not FlagKind.CONCERN)
        found += [concern(assignment, key)] if flags[key] != raised else []
    flags = {key: raised for key, raised in flags.items() if raised}
    return Snapshot(datetime.now(UTC), "desk", assignment.state.versions, cells, flags, found=tuple(found))


def concern(assignment, key, start=0, end=4, label="abuse"):
    """For `assignment.concerns.add`."""
    essay = assignment.essays[key]
    return Concern(key, essay.id, essay.name, essay.text, Mark(MarkKind.CONCERN, label, start, end))


class MainThread:
    """Plays the part of the window's event loop."""

    def __init__(self):
        self.calls = queue.Queue()
        self.post = self.calls.put
        self.results, self.failures, self.stages = [], [], []
        self.reply = Reply(self.results.append, self.failures.append, lambda stage, *_: self.stages.append(stage))

    def finish(self, worker):
        while worker.busy():
            self.calls.get(timeout=120)()


def set_scale(assignment, scale, convert=False):
    """Of the first criterion."""
    first, *rest = assignment.rubric.criteria
    assignment.rubric.edit(list(enumerate([on_scale(first, scale), *rest])), convert)
