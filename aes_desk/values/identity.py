"""Who someone is, as far as one file says."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Protocol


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


def essay_identity(essay: Signed, other_ids: tuple[str, ...] = ()) -> Identity:
    """Beside a name, the number that we gave to a row says nothing: the rows may have been sorted since."""
    numbered = (essay.name or other_ids) and re.fullmatch(r"essay-\d+( \(\d+\))?", essay.id)
    return Identity(essay.name, ("" if numbered else essay.id, *other_ids), place=essay.id)
