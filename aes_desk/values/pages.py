"""The pages of work that was handed in on paper."""

import hashlib
from collections.abc import Iterable, Sized
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Self

from aes_desk.support.messages import counted


@dataclass(unsafe_hash=True)
class Picture:
    """A JPEG, known by its digest. Every state that holds it shares this object, and only storage changes it."""

    digest: str
    data: bytes = field(default=b"", compare=False, repr=False)
    """Empty once a project and its backup both have it."""
    file: Path | None = field(default=None, compare=False, repr=False)
    """The project that it can be read from."""

    @classmethod
    def of(cls, data: bytes) -> Self:
        return cls(hashlib.sha256(data).hexdigest()[:32], data)

    def __reduce__(self) -> tuple:
        """A state goes to the scoring process after every grade, and must stay small."""
        return Picture, (self.digest, b"" if self.file else self.data, self.file)


@dataclass(frozen=True)
class Page:
    picture: Picture
    turns: int = 0
    """The quarter turns clockwise that the teacher gave it."""

    def turned(self, turns: int = 1) -> Self:
        return replace(self, turns=(self.turns + turns) % 4)


def extent(text: str, pages: Sized) -> str:
    """How much there is of it."""
    return f"{counted(len(pages), 'page')} on paper" if pages else counted(len(text.split()), "word")


def content_of(text: str, pages: Iterable[Page]) -> str:
    """What tells one piece of work from another, typed or on paper. It is empty only for a blank."""
    return text or " ".join(page.picture.digest for page in pages)
