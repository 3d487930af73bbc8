"""Who someone is, as one file names them and as a teacher's roster lists them."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Protocol

from aes_desk.support.messages import natural_order


@dataclass(frozen=True)
class Identity:
    name: str = ""
    keys: tuple[str, ...] = ()
    """Ids, logins and addresses. Within one list a position stands for one column, so a key may be empty."""
    surname: str = ""
    """The part of `name` that the file gave as the surname, if it did."""
    place: str = ""
    """Where it stands in its own list, such as "row 4". It tells namesakes apart, and means nothing elsewhere."""

    @property
    def label(self) -> str:
        key = next(filter(None, self.keys), "")
        return f"{self.name} ({key})" if self.name and key and key != self.name else self.name or key or self.place


Answers = Mapping[tuple[Identity, Identity], bool]
"""The teacher's word on whether an essay's writer, the first, is a listed student, the second."""


class Signed(Protocol):
    """An essay in any of its forms."""

    @property
    def id(self) -> str: ...
    @property
    def name(self) -> str: ...


def is_row_number(id: str) -> bool:
    """Whether we made the id up, for an essay that had none."""
    return bool(re.fullmatch(r"essay-\d+( \(\d+\))?", id))


def essay_identity(essay: Signed, other_ids: tuple[str, ...] = ()) -> Identity:
    """Beside a name, the number that we gave to a row says nothing: the rows may have been sorted since."""
    numbered = (essay.name or other_ids) and is_row_number(essay.id)
    return Identity(essay.name, ("" if numbered else essay.id, *other_ids), place=essay.id)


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


def section_names(students: Iterable[Enrolment]) -> list[str]:
    return sorted({student.section for student in students} - {""}, key=natural_order)
