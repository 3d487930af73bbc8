"""How each value of a project lies in its table's row."""

import json
from collections.abc import Callable
from dataclasses import astuple, dataclass, is_dataclass, replace
from datetime import datetime
from enum import EnumType
from functools import cache, partial
from itertools import cycle
from operator import call
from types import NoneType
from typing import Any, get_args, get_origin, get_type_hints

from aes_desk.storage.state import (
    Authorship,
    Grade,
    SecondMarking,
    SpotCheck,
    StoredCriterion,
    StoredEssay,
    StoredSource,
)
from aes_desk.values.concerns import Concern
from aes_desk.values.essays import Draft, DraftGrade, KeyPoint, Task
from aes_desk.values.gradebook import ExportedScore, PointsTable, TypedGrade
from aes_desk.values.identity import Enrolment, Identity
from aes_desk.values.marks import Mark, Remark, in_reading_order
from aes_desk.values.pages import Page, Picture
from aes_desk.values.results import Flag, MachineScore
from aes_desk.values.rubric import Criterion
from aes_desk.values.scales import Scale
from aes_desk.values.score_sheet import Penalty


@cache
def decoder(kind: Any) -> Callable[[Any], Any]:
    """Remakes a value of this type from what `astuple`, and a trip through JSON or SQLite, have left of it."""
    parts = [decoder(part) for part in _parts(kind) if part is not ...]
    if is_dataclass(kind) and isinstance(kind, type):
        return lambda fields: kind(*map(call, parts, fields))
    if get_origin(kind) is tuple:
        return lambda items: tuple(map(call, cycle(parts), items))
    if NoneType in get_args(kind):
        return lambda value: None if value is None else parts[0](value)
    if kind is datetime:
        return datetime.fromisoformat
    return kind if kind is bool or isinstance(kind, EnumType) else lambda value: value


def _parts(kind: Any) -> tuple:
    return tuple(get_type_hints(kind).values()) if is_dataclass(kind) else get_args(kind)


def _json(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False, default=astuple)


def from_json(kind: Any, text: str) -> Any:
    return decoder(kind)(json.loads(text))


def encode_points_table(table: PointsTable | None) -> list | None:
    """As pairs, since JSON's keys are text."""
    return [table.scale, table.maximum, [*table.points.items()], [*table.labels.items()]] if table else None


def decode_points_table(fields: list | None) -> PointsTable | None:
    return PointsTable(fields[0], fields[1], dict(fields[2]), dict(fields[3])) if fields else None


def encode_task(task: Task) -> dict[str, Any]:
    points = {"key_points": list(map(astuple, task.key_points)), "sums_points": task.sums_points}
    return {"task": task.text, "passage": task.passage, **points}


def decode_task(fields: dict[str, Any]) -> Task:
    points = tuple(KeyPoint(*point) for point in fields.get("key_points", ()))
    return Task(fields["task"], fields["passage"], points, fields.get("sums_points", False))


@dataclass(frozen=True)
class Codec:
    """How one mapping of the state lies in its table. Keys and columns are comma-separated names."""

    keys: str
    columns: str
    encode: Callable[[Any], tuple] = lambda value: (value,)
    decode: Callable[..., Any] = lambda value: value
    order: str = ""


def _as_json(keys: str, column: str, kind: Any) -> Codec:
    return Codec(keys, column, lambda value: (_json(value),), partial(from_json, kind))


def _by_field(keys: str, columns: str, kind: Any) -> Codec:
    """A column for each field of a dataclass, or item of a tuple. One that holds several values is JSON."""
    nested = [get_origin(part) is tuple or any(map(is_dataclass, (part, *get_args(part)))) for part in _parts(kind)]

    def encode(value: Any) -> tuple:
        parts = vars(value).values() if is_dataclass(value) else value
        cells = (_json(part) if is_nested else part for part, is_nested in zip(parts, nested, strict=True))
        return tuple(cell.isoformat() if isinstance(cell, datetime) else cell for cell in cells)

    def decode(*row: Any) -> Any:
        cells = (json.loads(cell) if is_nested else cell for cell, is_nested in zip(row, nested, strict=True))
        return decoder(kind)(cells)

    return Codec(keys, columns, encode, decode)


def _with_source(codec: Codec) -> Codec:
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
    described = (json.dumps(criterion.descriptions), criterion.summary, criterion.evidence, criterion.is_kept)
    return (stored.position, criterion.name, *levels, criterion.weight, *described)


def _decode_criterion(*row: Any) -> StoredCriterion:
    position, name, low, high, step, labels, weight, descriptions, summary, evidence, kept = row
    scale = Scale(low, high, step, tuple(json.loads(labels)))
    criterion = Criterion(name, scale, weight, tuple(json.loads(descriptions)), summary, evidence, bool(kept))
    return StoredCriterion(criterion, position)


def _decode_marks(text: str) -> tuple[Mark, ...]:
    return in_reading_order(from_json(tuple[Mark, ...], text))


_PENALTY_CODES = (None, Penalty.LOWERED, Penalty.ZERO, Penalty.MISSING)


def _encode_pages(pages: tuple[Page, ...]) -> str:
    return _json([(page.picture.digest, page.turns) for page in pages])


def _decode_pages(text: str) -> tuple[Page, ...]:
    return tuple(Page(Picture(digest), turns) for digest, turns in json.loads(text))


def _encode_essay(essay: StoredEssay) -> tuple:
    pages = _encode_pages(essay.pages)
    return essay.id, essay.name, essay.text, essay.has_own_id, essay.notice, essay.confirmed, pages


def _decode_essay(id: str, name: str, text: str, own: int, notice: str, confirmed: int, pages: str) -> StoredEssay:
    return StoredEssay(id, name, text, bool(own), notice, bool(confirmed), _decode_pages(pages))


def _encode_draft(draft: Draft) -> tuple:
    lists = map(_json, (draft.grades, draft.marks, draft.remarks, draft.flags))
    rubric = _json([(each.name, each.scale, each.weight) for each in draft.rubric])
    return (
        _encode_pages(draft.pages),
        draft.text,
        draft.revised_at.isoformat(),
        draft.comment,
        *lists,
        rubric,
        draft.is_accepted,
        _PENALTY_CODES.index(draft.penalty),
        draft.was_exported,
    )


def _decode_draft(pages: str, *row: Any) -> Draft:
    text, revised_at, comment, grades, marks, remarks, flags, rubric, accepted, penalty, exported = row
    return Draft(
        text,
        datetime.fromisoformat(revised_at),
        from_json(tuple[DraftGrade, ...], grades),
        comment,
        _decode_marks(marks),
        from_json(tuple[Remark, ...], remarks),
        from_json(tuple[Criterion, ...], rubric),
        from_json(tuple[Flag, ...], flags),
        bool(accepted),
        _PENALTY_CODES[penalty],
        bool(exported),
        pages=_decode_pages(pages),
    )


_CELL = "essay, criterion"
_SCORE = "score, low, high, uncertainty"
_ESSAYS = Codec("key", "id, name, text, has_own_id, notice, confirmed, pages", _encode_essay, _decode_essay)
_CRITERIA = Codec(
    "key",
    "position, name, low, high, step, labels, weight, descriptions, summary, evidence, kept",
    _encode_criterion,
    _decode_criterion,
)
_GRADES = replace(_by_field(_CELL, "value, origin, turn", Grade), order="turn")
_TIMES = Codec("essay", "at", lambda at: (at.isoformat(),), datetime.fromisoformat)
PARTS_OF_A_SOURCE = {"essays": _ESSAYS, "criteria": _CRITERIA, "grades": _GRADES}
CODECS = {
    "settings": Codec("name", "value", lambda value: (_json(value),), json.loads),
    "essays": _ESSAYS,
    "criteria": _CRITERIA,
    "grades": _GRADES,
    "sources": Codec(
        "key", "title, task, passage, project", tuple, lambda *row: StoredSource(row[0], Task(*row[1:3]), row[3])
    ),
    **{f"source_{part}": _with_source(codec) for part, codec in PARTS_OF_A_SOURCE.items()},
    "authorship": _by_field("essay", "other_ids, group_name, members, imported_as, declined, provenance", Authorship),
    "drafts": Codec(
        "essay, number",
        "pages, text, revised_at, comment, grades, marks, remarks, flags, rubric, accepted, penalty, exported",
        _encode_draft,
        _decode_draft,
    ),
    "roster": _as_json("student", "enrolment", Enrolment),
    "finished": _TIMES,
    "answers": _by_field("position", "writer, student, same", tuple[Identity, Identity, bool]),
    "typed_grades": Codec("essay", "score, text, maximum", astuple, TypedGrade),
    "exports": _by_field("essay", "score, at, cells, of_earlier_text", ExportedScore),
    "skips": Codec("essay", "turn"),
    "comments": Codec("essay", "text"),
    "marks": Codec("essay", "marks", lambda marks: (_json(marks),), _decode_marks),
    "corrections": Codec("essay, question, point", "made", decode=bool),
    "remarks": _as_json("essay", "remarks", tuple[Remark, ...]),
    "wordings": Codec("topic", "text"),
    "comment_bank": Codec("position", "text"),
    "machine_scores": Codec(_CELL, _SCORE, astuple, MachineScore),
    "flags": _as_json("essay", "flags", tuple[Flag, ...]),
    "encoders": Codec("essay", "name"),
    "concerns": Codec(
        "position",
        "essay, id, name, text, mark",
        lambda each: (each.essay, each.id, each.name, each.text, _json([each.mark])),
        lambda essay, id, name, text, mark: Concern(essay, id, name, text, _decode_marks(mark)[0]),
    ),
    "reviews": _TIMES,
    "reasons": Codec("essay, stamp", "text"),
    "second_markings": _by_field(
        "essay, code",
        "text_digest, opening_digest, criteria, note, returned_at, settled, of_earlier_text",
        SecondMarking,
    ),
    "opened": _TIMES,
    "unseen": _TIMES,
    "spot_checks": Codec(
        _CELL,
        f"{_SCORE}, teacher",
        lambda check: (*astuple(check.machine), check.teacher),
        lambda *row: SpotCheck(MachineScore(*row[:4]), row[4]),
    ),
}
