"""What a rule may look at. A rule is a function from one of these to a flag for each essay that needs one."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from aes_desk.text.aside.finding import SetAside
from aes_desk.text.reuse import Run, runs_of
from aes_desk.values.essays import Prompt
from aes_desk.values.results import Views


@dataclass(frozen=True)
class ClassTexts:
    prompt: Prompt
    """The essays as they were handed in."""
    own: tuple[str, ...]
    """What is scored of each, folded to one line."""
    set_aside: SetAside
    use_encoder: bool = False
    cache: Path | None = None

    @cached_property
    def given(self) -> frozenset[Run]:
        """The runs of words in the task and the reading passage."""
        return runs_of(f"{self.prompt.task} {self.prompt.passage}")


@dataclass(frozen=True)
class ClassGrading:
    graded: Collection[int]
    views: Sequence[Views | None] = ()
