"""How each value of a project lies in its table's row."""

import json
from collections.abc import Callable
from dataclasses import astuple, dataclass, replace
from datetime import datetime
from typing import Any

from aes_desk.storage.state import (
    Authorship,
    Grade,
    Origin,
    SecondGrade,
    SecondMarking,
    SpotCheck,
    StoredCriterion,
    StoredEssay,
    StoredSource,
)
from aes_desk.values.concerns import Concern
from aes_desk.values.essays import Draft, DraftGrade, KeyPoint, Provenance, Task
from aes_desk.values.gradebook import ExportedCell, ExportedScore, PointsTable, TypedGrade
from aes_desk.values.identity import Enrolment, Identity
from aes_desk.values.marks import Author, Mark, MarkKind, MarkStatus, Remark, in_reading_order
from aes_desk.values.pages import Page, Picture
from aes_desk.values.results import Flag, FlagKind, MachineScore
from aes_desk.values.rubric import Criterion
from aes_desk.values.scales import Scale
from aes_desk.values.score_sheet import Penalty


def _encode_export(export: ExportedScore) -> tuple:
    cells = _json(list(map(astuple, export.cells)))
    return (export.score, export.at.isoformat(), cells, export.of_earlier_text)


def _decode_export(score: float, at: str, cells: str, of_earlier_text: int) -> ExportedScore:
    written = tuple(ExportedCell(*row) for row in json.loads(cells))
    return ExportedScore(score, datetime.fromisoformat(at), written, bool(of_earlier_text))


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


def _encode_authorship(known: Authorship) -> tuple:
    other_ids, group, *rest = astuple(known)
    return (_json(other_ids), group, *map(_json, rest))


def _decode_authorship(
    other_ids: str, group: str, members: str, imported_as: str, declined: str, provenance: str
) -> Authorship:
    signed = json.loads(imported_as)
    return Authorship(
        tuple(json.loads(other_ids)),
        group,
        tuple(map(_identity, json.loads(members))),
        signed and _identity(signed),
        tuple(json.loads(declined)),
        tuple(Provenance(*fields) for fields in json.loads(provenance)),
    )


def _encode_answer(answer: tuple[Identity, Identity, bool]) -> tuple:
    writer, student, same = answer
    return (_json(astuple(writer)), _json(astuple(student)), same)


def _decode_answer(writer: str, student: str, same: int) -> tuple[Identity, Identity, bool]:
    return _identity(json.loads(writer)), _identity(json.loads(student)), bool(same)


def decode_enrolment(fields: str) -> Enrolment:
    return Enrolment.from_fields(*json.loads(fields))


def _identity(fields: list) -> Identity:
    name, keys, surname, place = fields
    return Identity(name, tuple(keys), surname, place)


def _json(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False)


@dataclass(frozen=True)
class Codec:
    """How one mapping of the state lies in its table. Keys and columns are comma-separated names."""

    keys: str
    columns: str
    encode: Callable[[Any], tuple] = lambda value: (value,)
    decode: Callable[..., Any] = lambda value: value
    order: str = ""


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


def _encode_values(values: tuple) -> tuple:
    return (_json([astuple(value) for value in values]),)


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
    lists = (_encode_values(values)[0] for values in (draft.grades, draft.marks, draft.remarks, draft.flags))
    rubric = _json([(each.name, astuple(each.scale), each.weight) for each in draft.rubric])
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
        _PENALTY_CODES[penalty],
        bool(exported),
        pages=_decode_pages(pages),
    )


def _encode_second_marking(marking: SecondMarking) -> tuple:
    digests, at = (marking.text_digest, marking.opening_digest), marking.returned_at and marking.returned_at.isoformat()
    return (*digests, *_encode_values(marking.grades), marking.note, at, marking.is_settled, marking.of_earlier_text)


def _decode_second_marking(*row: Any) -> SecondMarking:
    text_digest, opening_digest, criteria, note, at, settled, of_earlier_text = row
    grades = tuple(
        SecondGrade(key, name, Scale(low, high, step, tuple(labels)), *given)
        for key, name, (low, high, step, labels), *given in json.loads(criteria)
    )
    returned_at = at and datetime.fromisoformat(at)
    return SecondMarking(text_digest, opening_digest, grades, note, returned_at, bool(settled), bool(of_earlier_text))


_CELL = "essay, criterion"
_SCORE = "score, low, high, uncertainty"
_ESSAYS = Codec("key", "id, name, text, has_own_id, notice, confirmed, pages", _encode_essay, _decode_essay)
_CRITERIA = Codec(
    "key",
    "position, name, low, high, step, labels, weight, descriptions, summary, evidence, kept",
    _encode_criterion,
    _decode_criterion,
)
_GRADES = Codec(
    _CELL,
    "value, origin, turn",
    lambda grade: (grade.value, grade.origin.value, grade.turn),
    lambda value, origin, turn: Grade(value, Origin(origin), turn),
    order="turn",
)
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
    "authorship": Codec(
        "essay",
        "other_ids, group_name, members, imported_as, declined, provenance",
        _encode_authorship,
        _decode_authorship,
    ),
    "drafts": Codec(
        "essay, number",
        "pages, text, revised_at, comment, grades, marks, remarks, flags, rubric, accepted, penalty, exported",
        _encode_draft,
        _decode_draft,
    ),
    "roster": Codec("student", "enrolment", lambda student: (_json(astuple(student)),), decode_enrolment),
    "finished": Codec("essay", "at", lambda at: (at.isoformat(),), datetime.fromisoformat),
    "answers": Codec("position", "writer, student, same", _encode_answer, _decode_answer),
    "typed_grades": Codec("essay", "score, text, maximum", astuple, TypedGrade),
    "exports": Codec("essay", "score, at, cells, of_earlier_text", _encode_export, _decode_export),
    "skips": Codec("essay", "turn"),
    "comments": Codec("essay", "text"),
    "marks": Codec("essay", "marks", _encode_values, _decode_marks),
    "corrections": Codec("essay, question, point", "made", decode=bool),
    "remarks": Codec("essay", "remarks", _encode_values, _decode_remarks),
    "wordings": Codec("topic", "text"),
    "comment_bank": Codec("position", "text"),
    "machine_scores": Codec(_CELL, _SCORE, astuple, MachineScore),
    "flags": Codec("essay", "flags", _encode_values, _decode_flags),
    "encoders": Codec("essay", "name"),
    "concerns": Codec(
        "position",
        "essay, id, name, text, mark",
        lambda each: (each.essay, each.id, each.name, each.text, *_encode_values((each.mark,))),
        lambda essay, id, name, text, mark: Concern(essay, id, name, text, _decode_marks(mark)[0]),
    ),
    "reviews": Codec("essay", "at", lambda at: (at.isoformat(),), datetime.fromisoformat),
    "reasons": Codec("essay, stamp", "text"),
    "second_markings": Codec(
        "essay, code",
        "text_digest, opening_digest, criteria, note, returned_at, settled, of_earlier_text",
        _encode_second_marking,
        _decode_second_marking,
    ),
    "opened": Codec("essay", "at", lambda at: (at.isoformat(),), datetime.fromisoformat),
    "unseen": Codec("essay", "at", lambda at: (at.isoformat(),), datetime.fromisoformat),
    "spot_checks": Codec(
        _CELL,
        f"{_SCORE}, teacher",
        lambda check: (*astuple(check.machine), check.teacher),
        lambda *row: SpotCheck(MachineScore(*row[:4]), row[4]),
    ),
}
