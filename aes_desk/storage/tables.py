"""Turns a `ProjectState` into rows and back."""

import sqlite3
from collections.abc import Mapping
from dataclasses import asdict
from datetime import datetime
from pathlib import Path
from typing import Any

from aes_desk.storage.pictures import save_pictures
from aes_desk.storage.rows import (
    CODECS,
    PARTS_OF_A_SOURCE,
    Codec,
    decode_points_table,
    decode_task,
    encode_points_table,
    encode_task,
)
from aes_desk.storage.state import (
    InputVersions,
    ProjectState,
    Setup,
    Snapshot,
    StoredSource,
)
from aes_desk.values.essays import Question
from aes_desk.values.score_sheet import Counting


def load(connection: sqlite3.Connection) -> ProjectState:
    tables: dict[str, Any] = {name: _read(connection, name, codec) for name, codec in CODECS.items()}
    settings, *scored = (tables.pop(name) for name in ("settings", "machine_scores", "flags", "encoders"))
    for part in PARTS_OF_A_SOURCE:
        for key, (source, row) in tables.pop(f"source_{part}").items():
            getattr(tables["sources"][source], part)[key] = row
    setup, run = settings["setup"], settings["snapshot"]
    questions = {key: Question(header, decode_task(task)) for key, header, task in setup.get("questions", ())}
    vectors = setup["vectors"] and Path(setup["vectors"])
    return ProjectState(
        setup=Setup(decode_task(setup), setup["method"], vectors, questions, setup.get("language", "")),
        versions=InputVersions(**settings["stamps"]),
        last_key=settings["last_key"],
        is_sample=settings["is_sample"],
        is_blind=settings.get("is_blind", False),
        set_at=settings["set_at"] and datetime.fromisoformat(settings["set_at"]),
        counting=Counting(settings.get("counting", Counting.LATEST)),
        points_table=decode_points_table(settings.get("points_table")),
        snapshot=run
        and Snapshot(datetime.fromisoformat(run["made_at"]), run["method"], InputVersions(**run["stamps"]), *scored),
        unchecked={(key, number): text for key, number, text in settings.get("unchecked", ())},
        concerns=tuple(tables.pop("concerns").values()),
        **tables,
    )


def save(connection: sqlite3.Connection, old: ProjectState | None, new: ProjectState) -> None:
    """Write the difference, inside the caller's transaction."""
    connection.execute("PRAGMA defer_foreign_keys = ON")
    save_pictures(connection, old, new)
    before, after = _tables(old) if old else {}, _tables(new)
    kept = old.sources if old else {}
    before |= _source_tables(kept, besides=new.sources)
    after |= _source_tables(new.sources, besides=kept)
    for name, codec in CODECS.items():
        changed, removed = _difference(before.get(name, {}), after[name])
        match = " AND ".join(f"{key} = ?" for key in codec.keys.split(", "))
        connection.executemany(f"DELETE FROM {name} WHERE {match}", map(_as_tuple, removed))
        columns = f"{codec.keys}, {codec.columns}".split(", ")
        updates = ", ".join(f"{column} = excluded.{column}" for column in codec.columns.split(", "))
        connection.executemany(
            f"INSERT INTO {name} ({', '.join(columns)}) VALUES ({', '.join('?' * len(columns))}) "
            f"ON CONFLICT ({codec.keys}) DO UPDATE SET {updates}",
            ((*_as_tuple(key), *codec.encode(after[name][key])) for key in changed),
        )


def _read(connection: sqlite3.Connection, name: str, codec: Codec) -> dict:
    width = len(codec.keys.split(", "))
    rows = connection.execute(f"SELECT {codec.keys}, {codec.columns} FROM {name} ORDER BY {codec.order or codec.keys}")
    return {row[0] if width == 1 else row[:width]: codec.decode(*row[width:]) for row in rows}


def _tables(state: ProjectState) -> dict[str, Mapping]:
    run, (task, method, vectors, questions, language) = state.snapshot, vars(state.setup).values()
    asked = [(key, question.header, encode_task(question.task)) for key, question in questions.items()]
    return vars(state) | {
        "settings": {
            "setup": encode_task(task)
            | {"method": method, "vectors": vectors and str(vectors), "questions": asked, "language": language},
            "stamps": asdict(state.versions),
            "last_key": state.last_key,
            "is_sample": state.is_sample,
            "is_blind": state.is_blind,
            "set_at": state.set_at and state.set_at.isoformat(),
            "counting": state.counting,
            "points_table": encode_points_table(state.points_table),
            "snapshot": run
            and {"made_at": run.made_at.isoformat(), "method": run.method, "stamps": asdict(run.versions)},
            **({"unchecked": [(*place, text) for place, text in state.unchecked.items()]} if state.unchecked else {}),
        },
        "machine_scores": run.scores if run else {},
        "flags": run.flags if run else {},
        "encoders": run.encoders if run else {},
        "concerns": dict(enumerate(state.concerns)),
    }


def _source_tables(sources: Mapping[int, StoredSource], besides: Mapping[int, StoredSource]) -> dict[str, Mapping]:
    """The rows of the sources that are not in `besides`, so that saving a grade need not compare every essay."""
    changed = {key: source for key, source in sources.items() if source is not besides.get(key)}
    tables: dict[str, Mapping] = {
        f"source_{part}": {
            own: (key, row) for key, source in changed.items() for own, row in getattr(source, part).items()
        }
        for part in PARTS_OF_A_SOURCE
    }
    return tables | {"sources": {key: (s.title, s.task.text, s.task.passage, s.project) for key, s in changed.items()}}


def _difference(old: Mapping, new: Mapping) -> tuple[list, list]:
    """The keys to write and the keys to delete."""
    if old is new:
        return [], []
    changed = [key for key, value in new.items() if (was := old.get(key, ...)) is not value and was != value]
    return changed, [key for key in old if key not in new]


def _as_tuple(key: object) -> tuple:
    return key if isinstance(key, tuple) else (key,)
