"""A student's place on a teacher's roster."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Self

from aes_desk.values.identity import Identity


@dataclass(frozen=True)
class Enrolment:
    id: str
    """Ours, not the school's. It outlasts a change of name or section."""
    identity: Identity
    section: str = ""
    """Empty for someone who has left, or who is known only from an essay."""
    formerly: tuple[Identity, ...] = ()
    """How the roster named them before."""

    @property
    def name(self) -> str:
        return self.identity.name or self.identity.label

    @property
    def school_id(self) -> str:
        return next(filter(None, self.identity.keys), "")

    @classmethod
    def from_fields(cls, id: str, identity: list[Any], section: str, formerly: list[list[Any]]) -> Self:
        """The inverse of `astuple`, after a trip through JSON."""
        now, *before = (Identity(name, tuple(keys), *rest) for name, keys, *rest in (identity, *formerly))
        return cls(id, now, section, tuple(before))


def section_names(students: Iterable[Enrolment]) -> list[str]:
    """With Period 2 before Period 10."""

    def order(name: str) -> list[str]:
        return [piece.zfill(12) if piece.isdecimal() else piece for piece in re.split(r"(\d+)", name.casefold())]

    return sorted({student.section for student in students} - {""}, key=order)
