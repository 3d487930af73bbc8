"""How writers and settled matches lie in their rows."""

import json
from dataclasses import astuple
from typing import Any

from aes_desk.storage.state import Authorship
from aes_desk.values.essays import Provenance
from aes_desk.values.identity import Enrolment, Identity


def encode_authorship(known: Authorship) -> tuple:
    other_ids, group, *rest = astuple(known)
    return (_json(other_ids), group, *map(_json, rest))


def decode_authorship(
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


def encode_answer(answer: tuple[Identity, Identity, bool]) -> tuple:
    writer, student, same = answer
    return (_json(astuple(writer)), _json(astuple(student)), same)


def decode_answer(writer: str, student: str, same: int) -> tuple[Identity, Identity, bool]:
    return _identity(json.loads(writer)), _identity(json.loads(student)), bool(same)


def encode_enrolment(student: Enrolment) -> tuple:
    return (_json(astuple(student)),)


def decode_enrolment(fields: str) -> Enrolment:
    return Enrolment.from_fields(*json.loads(fields))


def _identity(fields: list) -> Identity:
    name, keys, surname, place = fields
    return Identity(name, tuple(keys), surname, place)


def _json(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False)
