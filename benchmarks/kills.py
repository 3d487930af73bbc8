"""Kills a process at random moments while it works on a project or the library, and checks the file after each.

    python -m benchmarks.kills [--kills 1000] [--seed 0] [--only project|library]

The process announces each action before it starts and after it returns. The file must then hold every action that
returned, and the one that was under way either wholly or not at all.
"""

import argparse
import json
import multiprocessing
import os
import random
import shutil
import sqlite3
import tempfile
import time
from collections import Counter
from collections.abc import Callable
from contextlib import closing, suppress
from dataclasses import astuple, replace
from datetime import UTC, datetime
from multiprocessing.connection import Connection
from pathlib import Path

from aes_desk.assignment.assignment import Assignment
from aes_desk.assignment.scoring.analysis import Analysis, ScoringInput
from aes_desk.exchange.importing.loading import load
from aes_desk.exchange.importing.preview import preview
from aes_desk.exchange.tables.choices import Choices
from aes_desk.library.library import Library
from aes_desk.library.students.changing import store
from aes_desk.library.year_index import index_year
from aes_desk.models.cache import NO_CACHE
from aes_desk.storage.backups import backups_of
from aes_desk.storage.database import read_state
from aes_desk.storage.state import Snapshot
from aes_desk.support.folders import RESOURCES, sample_folder
from aes_desk.support.messages import silent
from aes_desk.values.essays import Essay, EssayBatch, GradeColumn
from aes_desk.values.identity import Enrolment, Identity
from aes_desk.values.rubric import OVERALL
from aes_desk.values.scales import Scale

ACTIVITIES = ("grading", "importing", "scoring", "reopening")
LIBRARY_ACTIVITIES = ("changing", "changing", "migrating", "restoring")
_LATE_ESSAYS = 40
_LONGEST_WAIT = 0.15


def kill_repeatedly(kills: int, seed: int) -> Counter[str]:
    """Raises AssertionError at the first loss. Works on the sample in `AES_DESK_HOME`."""
    chance, seen = random.Random(seed), Counter[str]()
    with _sample_class() as assignment:
        for turn, key in enumerate(assignment.grading.order()[:12]):
            assignment.grading.grade(key, 1 + turn % 6)
        path, held = assignment.path, _contents(assignment)
        scores = Analysis(assignment.state, ScoringInput.of(assignment.state).analyse(NO_CACHE, silent)).score(silent)
    for number in range(kills):
        activity = ACTIVITIES[number % len(ACTIVITIES)]
        lines = _run_and_kill(_work, (path, activity, scores), _LONGEST_WAIT, chance)
        allowed = _allowed(held, lines, path, seen)
        with Assignment.open(path) as assignment, closing(sqlite3.connect(path)) as connection:
            assert connection.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
            assert not connection.execute("PRAGMA foreign_key_check").fetchall()
            held = _contents(assignment)
            assert held in allowed, f"kill {number + 1}, while {activity}, lost or tore an action"
            for backup in backups_of(assignment.id):
                read_state(backup.path)
    return seen


def kill_library_repeatedly(kills: int, seed: int) -> Counter[str]:
    """Also while a library.json is being migrated, and a damaged file restored. After each, a backup must serve."""
    chance, seen, library = random.Random(seed), Counter[str](), Library()
    path = library.folder / "library.sqlite"
    began = time.monotonic()
    store(library, index_year(library), _section("First"))
    pace = time.monotonic() - began
    for number in range(kills):
        activity, held = LIBRARY_ACTIVITIES[number % len(LIBRARY_ACTIVITIES)], _students(library)
        if activity == "migrating":
            years = library.catalogue().values()
            stored = [{"name": y.name, "assignments": [], "students": list(map(astuple, y.students))} for y in years]
            shutil.rmtree(library.folder)
            library.folder.mkdir()
            (library.folder / "library.json").write_text(json.dumps({"format": 1, "years": stored}))
        elif activity == "restoring":
            path.write_bytes(path.read_bytes()[:-1])
        # Making the library takes about as long as a migration or a restore, on any machine.
        longest = pace * (6 if activity == "changing" else 1.5)
        lines = _run_and_kill(_work_on_library, (library.folder,), longest, chance)
        allowed, held = _allowed(held, lines, path, seen), _students(library)
        seen["kills before a migration or restore was done"] += activity != "changing" and len(lines) == 1
        assert held in allowed, f"kill {number + 1}, while {activity}, lost or tore a change to the library"
        assert bool(library.notices()) == (activity == "restoring"), f"kill {number + 1} damaged it, or hid the damage"
        path.unlink()
        assert _students(library) == held, f"kill {number + 1}, while {activity}, left no backup"
        library.dismiss_notices()
    return seen


def _allowed(held: dict, lines: list, path: Path, seen: Counter[str]) -> tuple[dict, dict]:
    """The contents without the action that was under way, and with it."""
    seen["kills"] += 1
    seen["kills in mid-transaction"] += Path(f"{path}-journal").exists()
    before = after = held
    for line in lines:
        if line == "saved":
            before = after
            seen["actions shown as saved"] += 1
        else:
            after = {name: value for name, value in (before | line).items() if value is not None}
    return before, after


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


def _run_and_kill(work: Callable, arguments: tuple, longest_wait: float, chance: random.Random) -> list:
    # A fork server spares each process its imports, which would take most of the time.
    context = multiprocessing.get_context("spawn" if os.name == "nt" else "forkserver")
    context.set_forkserver_preload([Analysis.__module__, Assignment.__module__, store.__module__])
    ours, theirs = context.Pipe(duplex=False)
    process = context.Process(target=work, args=(*arguments, chance.randrange(10**9), theirs))
    with ours:
        with theirs:
            process.start()
        lines = [ours.recv()]
        time.sleep(chance.uniform(0, longest_wait))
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
            snapshot = replace(scores, made_at=datetime.now(UTC), versions=assignment.state.versions, scores=some)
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


def _section(name: str) -> list[Enrolment]:
    return [Enrolment(f"{name}{n}", Identity(f"Student {name} {n}"), name) for n in range(_LATE_ESSAYS)]


def _students(library: Library) -> dict[str, tuple[str, str]]:
    """The year and the section of each."""
    return {each.id: (name, each.section) for name, year in library.catalogue().items() for each in year.students}


def _work_on_library(folder: Path, seed: int, parent: Connection) -> None:
    library, chance = Library(folder), random.Random(seed)
    parent.send({})
    while True:
        archived = list(filter(None, library.catalogue()))
        year, action = index_year(library), chance.choice(("move", "move", "import", "archive"))
        if archived or action == "archive":
            students = index_year(library, archived[0]).students if archived else year.students
            parent.send({each.id: ("" if archived else "Last year", each.section) for each in students})
            library.bring_back(archived[0]) if archived else library.archive("Last year")
        else:
            before = {each.id: each for each in year.students}
            if action == "move":
                changes = {(id := chance.choice(list(before))): replace(before[id], section=str(chance.random()))}
            else:
                changes = {each.id: None if each.id in before else each for each in _section("Second")}
            parent.send({id: each and ("", each.section) for id, each in changes.items()})
            store(library, year, filter(None, (before | changes).values()))
        parent.send("saved")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--kills", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--only", choices=("project", "library"))
    args = parser.parse_args()
    for name, kill in (("project", kill_repeatedly), ("library", kill_library_repeatedly)):
        if args.only in (None, name):
            with tempfile.TemporaryDirectory() as home:
                os.environ["AES_DESK_HOME"] = home
                seen = kill(args.kills, args.seed)
            print(f"Nothing lost from the {name}: {', '.join(f'{count:,} {what}' for what, count in seen.items())}.")


if __name__ == "__main__":
    main()
