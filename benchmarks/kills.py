"""Kills a process at random moments while it works on a project, and checks the file after each.

    python -m benchmarks.kills [--kills 200] [--seed 0]

The process announces each action before it starts and after it returns. The file must then hold every action that
returned, and the one that was under way either wholly or not at all.
"""

import argparse
import json
import os
import random
import sqlite3
import subprocess
import sys
import tempfile
import time
from collections import Counter
from contextlib import closing
from pathlib import Path

from aes_desk.desk.analysis import Analysis, Texts
from aes_desk.desk.desk import Desk
from aes_desk.desk.sample import open_sample
from aes_desk.essays import Essay, EssayBatch, GradeColumn
from aes_desk.progress import silent
from aes_desk.project.database import read_state
from aes_desk.project.state import Snapshot
from aes_desk.rubric import OVERALL

ACTIVITIES = ("grading", "importing", "scoring", "reopening")
_LATE_ESSAYS = 40
_LONGEST_WAIT = 0.15


def kill_repeatedly(kills: int, seed: int) -> Counter[str]:
    """Raises AssertionError at the first loss. Works on the sample in `AES_DESK_HOME`."""
    chance, seen = random.Random(seed), Counter[str]()
    with open_sample() as desk:
        for turn, key in enumerate(desk.grading.order()[:12]):
            desk.grading.grade(key, 1 + turn % 6)
        path, held = desk.path, _contents(desk)
    for number in range(kills):
        activity = ACTIVITIES[number % len(ACTIVITIES)]
        lines = _run_and_kill(activity, chance)
        seen["kills"] += 1
        seen["kills in mid-transaction"] += Path(f"{path}-journal").exists()
        before = after = held
        for line in lines:
            if line == "saved":
                before = after
                seen["actions shown as saved"] += 1
            else:
                after = {name: value for name, value in (before | line).items() if value is not None}
        with Desk.open(path) as desk, closing(sqlite3.connect(path)) as connection:
            assert connection.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
            assert not connection.execute("PRAGMA foreign_key_check").fetchall()
            held = _contents(desk)
            assert held in (before, after), f"kill {number + 1}, while {activity}, lost or tore an action"
            for backup in desk.backups():
                read_state(backup.path)
    return seen


def _contents(desk: Desk) -> dict[str, object]:
    """Each essay's grade, 0 for none, and the time and size of the snapshot."""
    contents: dict[str, object] = {e.id: desk.grading.grades(key)[0] or 0 for key, e in desk.essays.all().items()}
    if snapshot := desk.scores.snapshot:
        contents["snapshot"] = f"{snapshot.made_at} {_size(desk, snapshot)}"
    return contents


def _size(desk: Desk, snapshot: Snapshot) -> int:
    """Late essays are left out, because deleting one takes its score with it."""
    return sum(not desk.essays[essay].id.startswith("late") for essay, _ in snapshot.scores)


def _run_and_kill(activity: str, chance: random.Random) -> list:
    command = [sys.executable, "-m", "benchmarks.kills", "--work", activity, "--seed", str(chance.randrange(10**9))]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, cwd=Path(__file__).parents[1]) as process:
        assert process.stdout
        first = process.stdout.readline()
        time.sleep(chance.uniform(0, _LONGEST_WAIT))
        assert first and process.poll() is None, "the process ended before it was killed"
        process.kill()
        return [json.loads(line) for line in (first, *process.stdout) if line.endswith("\n")]


def _say(message: object) -> None:
    print(json.dumps(message), flush=True)


def _work(activity: str, chance: random.Random) -> None:
    desk = open_sample()
    regular = [key for key, essay in desk.essays.all().items() if not essay.id.startswith("late")]
    model = Texts.of(desk.state).analyse(None, silent) if activity == "scoring" else None
    while True:
        key, value = chance.choice(regular[:20]), chance.randint(1, 6)
        _say({desk.essays[key].id: value})
        desk.grading.grade(key, value)
        _say("saved")
        if model:
            snapshot = Analysis(desk.state, model).score(silent)
            _say({"snapshot": f"{snapshot.made_at} {_size(desk, snapshot)}"})
            desk.scores.keep(snapshot)
            _say("saved")
        elif activity == "importing":
            _import_or_delete(desk, regular)
        elif activity == "reopening":
            desk.close()
            desk = open_sample()


def _import_or_delete(desk: Desk, regular: list[int]) -> None:
    if late := [key for key in desk.essays.all() if key not in regular]:
        _say(dict.fromkeys(desk.essays[key].id for key in late))
        desk.essays.delete(late)
    else:
        texts = [desk.essays[key].text for key in regular]
        essays = tuple(Essay(f"late{n}", "", f"{texts[n % len(texts)]} {n}") for n in range(_LATE_ESSAYS))
        grades = {essay.id: 1.0 + n % 6 for n, essay in enumerate(essays)}
        _say(grades)
        desk.essays.add(EssayBatch(essays, (GradeColumn(OVERALL, desk.rubric.criteria[0].scale, grades),)))
    _say("saved")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--work", choices=ACTIVITIES, help=argparse.SUPPRESS)
    args = parser.parse_args()
    if args.work:
        _work(args.work, random.Random(args.seed))
    with tempfile.TemporaryDirectory() as home:
        os.environ["AES_DESK_HOME"] = home
        seen = kill_repeatedly(args.kills, args.seed)
    print(f"Nothing lost: {', '.join(f'{count:,} {what}' for what, count in seen.items())}.")


if __name__ == "__main__":
    main()
