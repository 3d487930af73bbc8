"""Kills a process at random moments while it works on a project, and checks the file after each.

    python -m benchmarks.kills [--kills 1000] [--seed 0]

The process announces each action before it starts and after it returns. The file must then hold every action that
returned, and the one that was under way either wholly or not at all.
"""

import argparse
import multiprocessing
import os
import random
import sqlite3
import tempfile
import time
from collections import Counter
from contextlib import closing, suppress
from dataclasses import replace
from datetime import UTC, datetime
from multiprocessing.connection import Connection
from pathlib import Path

from aes_desk.assignment.assignment import Assignment
from aes_desk.assignment.scoring.analysis import Analysis, Texts
from aes_desk.exchange.importing.loading import load
from aes_desk.exchange.importing.preview import preview
from aes_desk.exchange.tables.choices import Choices
from aes_desk.storage.database import read_state
from aes_desk.storage.state import Snapshot
from aes_desk.support.bundled import RESOURCES
from aes_desk.support.folders import sample_folder
from aes_desk.support.progress import silent
from aes_desk.values.essays import Essay, EssayBatch, GradeColumn
from aes_desk.values.rubric import OVERALL
from aes_desk.values.scales import Scale

ACTIVITIES = ("grading", "importing", "scoring", "reopening")
_LATE_ESSAYS = 40
_LONGEST_WAIT = 0.15


def kill_repeatedly(kills: int, seed: int) -> Counter[str]:
    """Raises AssertionError at the first loss. Works on the sample in `AES_DESK_HOME`."""
    chance, seen = random.Random(seed), Counter[str]()
    with _sample_class() as assignment:
        for turn, key in enumerate(assignment.grading.order()[:12]):
            assignment.grading.grade(key, 1 + turn % 6)
        path, held = assignment.path, _contents(assignment)
        scores = Analysis(assignment.state, Texts.of(assignment.state).analyse(None, silent)).score(silent)
    for number in range(kills):
        activity = ACTIVITIES[number % len(ACTIVITIES)]
        lines = _run_and_kill(path, activity, scores, chance)
        seen["kills"] += 1
        seen["kills in mid-transaction"] += Path(f"{path}-journal").exists()
        before = after = held
        for line in lines:
            if line == "saved":
                before = after
                seen["actions shown as saved"] += 1
            else:
                after = {name: value for name, value in (before | line).items() if value is not None}
        with Assignment.open(path) as assignment, closing(sqlite3.connect(path)) as connection:
            assert connection.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
            assert not connection.execute("PRAGMA foreign_key_check").fetchall()
            held = _contents(assignment)
            assert held in (before, after), f"kill {number + 1}, while {activity}, lost or tore an action"
            for backup in assignment.backups():
                read_state(backup.path)
    return seen


def _contents(assignment: Assignment) -> dict[str, object]:
    """Each essay's grade, 0 for none, and the time and size of the snapshot."""
    contents: dict[str, object] = {
        e.id: assignment.grading.grades(key)[0] or 0 for key, e in assignment.essays.all().items()
    }
    if snapshot := assignment.scores.snapshot:
        contents["snapshot"] = f"{snapshot.made_at} {_size(assignment, snapshot)}"
    return contents


def _size(assignment: Assignment, snapshot: Snapshot) -> int:
    """Late essays are left out, because deleting one takes its score with it."""
    return sum(not assignment.essays[essay].id.startswith("late") for essay, _ in snapshot.scores)


def _sample_class() -> Assignment:
    paths, choices = (RESOURCES / "sample" / f"{name}.csv" for name in ("class", "earlier")), Choices(scale=Scale(1, 6))
    own, earlier = (preview(load([path]), choices).batch() for path in paths)
    sample_folder().mkdir(parents=True, exist_ok=True)
    assignment = Assignment.create(sample_folder() / "Kills")
    assignment.essays.add(replace(own, columns=()))
    assignment.sources.add(earlier)
    return assignment


def _run_and_kill(path: Path, activity: str, scores: Snapshot, chance: random.Random) -> list:
    # A fork server spares each process its imports, which would take most of the time.
    context = multiprocessing.get_context("spawn" if os.name == "nt" else "forkserver")
    context.set_forkserver_preload([Analysis.__module__, Assignment.__module__])
    ours, theirs = context.Pipe(duplex=False)
    process = context.Process(target=_work, args=(path, activity, scores, chance.randrange(10**9), theirs))
    with ours:
        with theirs:
            process.start()
        lines = [ours.recv()]
        time.sleep(chance.uniform(0, _LONGEST_WAIT))
        assert process.is_alive(), "the process ended before it was killed"
        process.kill()
        process.join()
        with suppress(EOFError, OSError):
            while True:
                lines.append(ours.recv())
    return lines


def _work(path: Path, activity: str, scores: Snapshot, seed: int, parent: Connection) -> None:
    assignment, chance = Assignment.open(path), random.Random(seed)
    regular = [key for key, essay in assignment.essays.all().items() if not essay.id.startswith("late")]
    while True:
        key, value = chance.choice(regular[:20]), chance.randint(1, 6)
        parent.send({assignment.essays[key].id: value})
        assignment.grading.grade(key, value)
        parent.send("saved")
        if activity == "scoring":
            some = dict(chance.sample(sorted(scores.scores.items()), chance.randint(1, len(scores.scores))))
            snapshot = replace(scores, made_at=datetime.now(UTC), stamps=assignment.state.stamps, scores=some)
            parent.send({"snapshot": f"{snapshot.made_at} {_size(assignment, snapshot)}"})
            assignment.scores.keep(snapshot)
            parent.send("saved")
        elif activity == "importing":
            _import_or_delete(assignment, regular, parent)
        elif activity == "reopening":
            assignment.close()
            assignment = Assignment.open(path)


def _import_or_delete(assignment: Assignment, regular: list[int], parent: Connection) -> None:
    if late := [key for key in assignment.essays.all() if key not in regular]:
        parent.send(dict.fromkeys(assignment.essays[key].id for key in late))
        assignment.essays.delete(late)
    else:
        texts = [assignment.essays[key].text for key in regular]
        essays = tuple(Essay(f"late{n}", "", f"{texts[n % len(texts)]} {n}") for n in range(_LATE_ESSAYS))
        grades = {essay.id: 1.0 + n % 6 for n, essay in enumerate(essays)}
        parent.send(grades)
        assignment.essays.add(EssayBatch(essays, (GradeColumn(OVERALL, assignment.rubric.criteria[0].scale, grades),)))
    parent.send("saved")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--kills", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as home:
        os.environ["AES_DESK_HOME"] = home
        seen = kill_repeatedly(args.kills, args.seed)
    print(f"Nothing lost: {', '.join(f'{count:,} {what}' for what, count in seen.items())}.")


if __name__ == "__main__":
    main()
