"""From a project's state to the machine's marks, by one road for the window and the command line."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from aes_desk.annotating.results import Annotation
from aes_desk.assignment.not_essays import not_essays_of
from aes_desk.scoring.methods import DEFAULT_METHOD
from aes_desk.storage.state import ProjectState, Setup, StoredEssay
from aes_desk.support.progress import Progress
from aes_desk.text.analysed import Extent, analysed
from aes_desk.text.reuse import copied_words, runs_of
from aes_desk.values.essays import prompt_of
from aes_desk.values.marks import Mark, MarkKind, left_out


@dataclass(frozen=True)
class AsideRequest:
    """All that the set-aside passages of a class depend on."""

    essays: Mapping[int, StoredEssay]
    setup: Setup
    use_encoder: bool
    with_topics: bool = True
    """Without them the answer comes at once, but lacks the off-topic passages."""

    def find(self, cache: Path | None, progress: Progress) -> dict[int, tuple[Mark, ...]]:
        """By key: what the scorer leaves out, before the teacher's decisions."""
        from aes_desk.features.set_aside import find_set_aside
        from aes_desk.text.aside.finding import by_rules

        prompt = prompt_of(self.essays.values(), self.setup.task, self.setup.passage)
        keys, plain = list(self.essays), self.setup.method != DEFAULT_METHOD
        if self.with_topics:
            found = find_set_aside(prompt, self.use_encoder, cache, plain, progress)
        else:
            found = by_rules(prompt, plain, progress)
        return {keys[index]: marks for index, marks in found.marks.items()}


@dataclass(frozen=True)
class MarkingRequest:
    """All that one essay's marks depend on. While it is unchanged, they need not be made again."""

    text: str
    name: str
    task: str
    passage: str
    set_aside: tuple[Mark, ...]
    use_encoder: bool
    is_essay: bool = True

    @classmethod
    def of(cls, state: ProjectState, key: int, set_aside: Sequence[Mark], use_encoder: bool) -> Self:
        """A passage that the teacher has counted is marked like the rest."""
        standing = left_out(set_aside, [mark for mark in state.marks.get(key, ()) if mark.kind is MarkKind.SET_ASIDE])
        essay, is_essay = state.essays[key], key not in not_essays_of(state)
        return cls(essay.text, essay.name, state.setup.task, state.setup.passage, standing, use_encoder, is_essay)

    def annotate(self, cache: Path | None) -> Annotation:
        from aes_desk.annotating.annotator import annotate
        from aes_desk.safeguarding.detector import concerns

        if not self.is_essay:
            return Annotation(concerns(self.text, f"{self.task}\n{self.passage}", self.use_encoder, cache))
        return annotate(
            self.text,
            task=self.task,
            passage=self.passage,
            name=self.name,
            set_aside=self.set_aside,
            use_encoder=self.use_encoder,
            cache=cache,
        )

    def copied(self) -> list[Extent]:
        """The stretches that come from the task or the reading, quoted or not."""
        essay = analysed(self.text)
        return essay.places_of(copied_words(essay.words, runs_of(f"{self.task} {self.passage}")))
