"""Turns a `ProjectState` into rows and back."""

import json
import sqlite3
from collections.abc import Callable, Mapping
from dataclasses import asdict, astuple, dataclass, replace
from datetime import datetime
from pathlib import Path
from typing import Any

from aes_desk.storage.export_rows import decode_export, decode_points_table, encode_export, encode_points_table
from aes_desk.storage.state import (
    Grade,
    InputVersions,
    Origin,
    ProjectState,
    Setup,
    Snapshot,
    SpotCheck,
    StoredCriterion,
    StoredEssay,
    StoredSource,
)
from aes_desk.storage.student_rows import (
    decode_answer,
    decode_authorship,
    decode_enrolment,
    encode_answer,
    encode_authorship,
    encode_enrolment,
)
from aes_desk.values.concerns import Concern
from aes_desk.values.essays import Draft, DraftGrade, Task
from aes_desk.values.gradebook import TypedGrade
from aes_desk.values.marks import Author, Mark, MarkKind, MarkStatus, Remark, in_reading_order
from aes_desk.values.results import Flag, FlagKind, MachineScore
from aes_desk.values.rubric import Criterion
from aes_desk.values.scales import Scale


@dataclass(frozen=True)
class _Codec:
    """How one mapping of the state lies in its table. Keys and columns are comma-separated names."""

    keys: str
    columns: str
    encode: Callable[[Any], tuple] = lambda value: (value,)
    decode: Callable[..., Any] = lambda value: value
    order: str = ""


def _with_source(codec: _Codec) -> _Codec:
    """For rows that are pairs of a source's key and what `codec` stores."""
    return replace(
        codec,
        columns=f"source, {codec.columns}",
        encode=lambda pair: (pair[0], *codec.encode(pair[1])),
        decode=lambda source, *row: (source, codec.decode(*row)),
    )


def _encode_criterion(stored: StoredCriterion) -> tuple:
    criterion, scale = stored.criterion, stored.criterion.scale
    levels = (scale.low, scale.high, scale.step, json.dumps(scale.labels))
    described = (json.dumps(criterion.descriptions), criterion.summary)
    return (stored.position, criterion.name, *levels, criterion.weight, *described)


def _decode_criterion(*row: Any) -> StoredCriterion:
    position, name, low, high, step, labels, weight, descriptions, summary = row
    scale = Scale(low, high, step, tuple(json.loads(labels)))
    return StoredCriterion(Criterion(name, scale, weight, tuple(json.loads(descriptions)), summary), position)


def _decode_source(title: str, task: str, passage: str, project: str) -> StoredSource:
    return StoredSource(title, Task(task, passage), project)


def _encode_score(machine: MachineScore) -> tuple:
    return (machine.score, machine.low, machine.high, machine.uncertainty)


def _encode_values(values: tuple) -> tuple:
    return (json.dumps([astuple(value) for value in values], ensure_ascii=False),)


def _decode_marks(text: str) -> tuple[Mark, ...]:
    return in_reading_order(
        Mark(MarkKind(kind), label, start, end, confidence, note, suggestion, Author(author), MarkStatus(status))
        for kind, label, start, end, confidence, note, suggestion, author, status in json.loads(text)
    )


def _decode_remarks(text: str) -> tuple[Remark, ...]:
    return tuple(
        Remark(topic, is_strength, wording, tuple(map(tuple, places)), *rest)
        for topic, is_strength, wording, places, *rest in json.loads(text)
    )


def _decode_flags(text: str) -> tuple[Flag, ...]:
    return tuple(Flag(FlagKind(kind), reason, other) for kind, reason, other in json.loads(text))


def _encode_draft(draft: Draft) -> tuple:
    lists = (_encode_values(values)[0] for values in (draft.grades, draft.marks, draft.remarks, draft.flags))
    rubric = json.dumps([(each.name, astuple(each.scale), each.weight) for each in draft.rubric], ensure_ascii=False)
    return (
        draft.text,
        draft.revised_at.isoformat(),
        draft.comment,
        *lists,
        rubric,
        draft.is_accepted,
        draft.is_penalty,
    )


def _decode_draft(*row: Any) -> Draft:
    text, revised_at, comment, grades, marks, remarks, flags, rubric, accepted, penalty = row
    return Draft(
        text,
        datetime.fromisoformat(revised_at),
        tuple(DraftGrade(*grade) for grade in json.loads(grades)),
        comment,
        _decode_marks(marks),
        _decode_remarks(remarks),
        tuple(
            Criterion(name, Scale(low, high, step, tuple(labels)), weight)
            for name, (low, high, step, labels), weight in json.loads(rubric)
        ),
        _decode_flags(flags),
        bool(accepted),
        bool(penalty),
    )


_CELL = "essay, criterion"
_SCORE = "score, low, high, uncertainty"
_ESSAYS = _Codec(
    "key",
    "id, name, text, has_own_id, notice, confirmed",
    lambda essay: (essay.id, essay.name, essay.text, essay.has_own_id, essay.notice, essay.confirmed),
    lambda id, name, text, own, notice, confirmed: StoredEssay(id, name, text, bool(own), notice, bool(confirmed)),
)
_CRITERIA = _Codec(
    "key",
    "position, name, low, high, step, labels, weight, descriptions, summary",
    _encode_criterion,
    _decode_criterion,
)
_GRADES = _Codec(
    _CELL,
    "value, origin, turn",
    lambda grade: (grade.value, grade.origin.value, grade.turn),
    lambda value, origin, turn: Grade(value, Origin(origin), turn),
    order="turn",
)
_PARTS_OF_A_SOURCE = {"essays": _ESSAYS, "criteria": _CRITERIA, "grades": _GRADES}
_CODECS = {
    "settings": _Codec("name", "value", lambda value: (json.dumps(value, ensure_ascii=False),), json.loads),
    "essays": _ESSAYS,
    "criteria": _CRITERIA,
    "grades": _GRADES,
    "sources": _Codec("key", "title, task, passage, project", tuple, _decode_source),
    **{f"source_{part}": _with_source(codec) for part, codec in _PARTS_OF_A_SOURCE.items()},
    "authorship": _Codec(
        "essay",
        "other_ids, group_name, members, imported_as, declined, provenance",
        encode_authorship,
        decode_authorship,
    ),
    "drafts": _Codec(
        "essay, number",
        "text, revised_at, comment, grades, marks, remarks, flags, rubric, accepted, penalty",
        _encode_draft,
        _decode_draft,
    ),
    "roster": _Codec("student", "enrolment", encode_enrolment, decode_enrolment),
    "finished": _Codec("essay", "at", lambda at: (at.isoformat(),), datetime.fromisoformat),
    "answers": _Codec("position", "writer, student, same", encode_answer, decode_answer),
    "typed_grades": _Codec("essay", "score, text, maximum", astuple, TypedGrade),
    "exports": _Codec("essay", "score, at, cells, of_earlier_text", encode_export, decode_export),
    "skips": _Codec("essay", "turn"),
    "comments": _Codec("essay", "text"),
    "marks": _Codec("essay", "marks", _encode_values, _decode_marks),
    "remarks": _Codec("essay", "remarks", _encode_values, _decode_remarks),
    "wordings": _Codec("topic", "text"),
    "comment_bank": _Codec("position", "text"),
    "machine_scores": _Codec(_CELL, _SCORE, _encode_score, MachineScore),
    "flags": _Codec("essay", "flags", _encode_values, _decode_flags),
    "encoders": _Codec("essay", "name"),
    "concerns": _Codec(
        "position",
        "essay, id, name, text, mark",
        lambda each: (each.essay, each.id, each.name, each.text, *_encode_values((each.mark,))),
        lambda essay, id, name, text, mark: Concern(essay, id, name, text, _decode_marks(mark)[0]),
    ),
    "reviews": _Codec("essay", "at", lambda at: (at.isoformat(),), datetime.fromisoformat),
    "spot_checks": _Codec(
        _CELL,
        f"{_SCORE}, teacher",
        lambda check: (*_encode_score(check.machine), check.teacher),
        lambda *row: SpotCheck(MachineScore(*row[:4]), row[4]),
    ),
}


def load(connection: sqlite3.Connection) -> ProjectState:
    tables: dict[str, Any] = {name: _read(connection, name, codec) for name, codec in _CODECS.items()}
    settings, *scored = (tables.pop(name) for name in ("settings", "machine_scores", "flags", "encoders"))
    for part in _PARTS_OF_A_SOURCE:
        for key, (source, row) in tables.pop(f"source_{part}").items():
            getattr(tables["sources"][source], part)[key] = row
    setup, run = settings["setup"], settings["snapshot"]
    return ProjectState(
        setup=Setup(
            Task(setup["task"], setup["passage"]), setup["method"], setup["vectors"] and Path(setup["vectors"])
        ),
        versions=InputVersions(**settings["stamps"]),
        last_key=settings["last_key"],
        is_sample=settings["is_sample"],
        set_at=settings["set_at"] and datetime.fromisoformat(settings["set_at"]),
        points_table=decode_points_table(settings.get("points_table")),
        snapshot=run
        and Snapshot(datetime.fromisoformat(run["made_at"]), run["method"], InputVersions(**run["stamps"]), *scored),
        concerns=tuple(tables.pop("concerns").values()),
        **tables,
    )


def save(connection: sqlite3.Connection, old: ProjectState | None, new: ProjectState) -> None:
    """Write the difference, inside the caller's transaction."""
    connection.execute("PRAGMA defer_foreign_keys = ON")
    before, after = _tables(old) if old else {}, _tables(new)
    kept = old.sources if old else {}
    before |= _source_tables(kept, besides=new.sources)
    after |= _source_tables(new.sources, besides=kept)
    for name, codec in _CODECS.items():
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


def _read(connection: sqlite3.Connection, name: str, codec: _Codec) -> dict:
    width = len(codec.keys.split(", "))
    rows = connection.execute(f"SELECT {codec.keys}, {codec.columns} FROM {name} ORDER BY {codec.order or codec.keys}")
    return {row[0] if width == 1 else row[:width]: codec.decode(*row[width:]) for row in rows}


def _tables(state: ProjectState) -> dict[str, Mapping]:
    run, (task, method, vectors) = state.snapshot, vars(state.setup).values()
    return vars(state) | {
        "settings": {
            "setup": {
                "task": task.text,
                "passage": task.passage,
                "method": method,
                "vectors": vectors and str(vectors),
            },
            "stamps": asdict(state.versions),
            "last_key": state.last_key,
            "is_sample": state.is_sample,
            "set_at": state.set_at and state.set_at.isoformat(),
            "points_table": encode_points_table(state.points_table),
            "snapshot": run
            and {"made_at": run.made_at.isoformat(), "method": run.method, "stamps": asdict(run.versions)},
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
        for part in _PARTS_OF_A_SOURCE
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
