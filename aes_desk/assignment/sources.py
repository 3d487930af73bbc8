"""The earlier prompts that an assignment learns from. Each is a copy, so that the project opens alone."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from aes_desk.assignment.intake.importing import Imported, is_project, merged
from aes_desk.assignment.session import Operations
from aes_desk.storage.database import read_project
from aes_desk.storage.state import ProjectState, StoredSource, in_use, without
from aes_desk.support.errors import MAX_SOURCES, InputError, LimitError
from aes_desk.values.essays import EssayBatch, Task
from aes_desk.values.rubric import OVERALL, Criterion


class Sources(Operations):
    def all(self) -> Mapping[int, StoredSource]:
        """By key, in the order in which they were added."""
        return self._state.sources

    def add(self, batch: EssayBatch, paths: Sequence[Path] = (), into: int | None = None) -> Imported:
        """Add a prompt that was read from `paths`, or extend the one named by `into`.

        A prompt that is here already is brought up to date instead, since it would otherwise count twice.
        """
        source = described(paths)
        key = self._held(source, batch) if into is None else into
        if key is not None:
            held = self.all()[key]
            again = source.project and into is None
            source = source if again else replace(held, title=held.title or source.title)
        state, outcome = with_source(self._state, source, batch, key)
        self._session.act("Add earlier essays", state)
        return outcome

    def change_task(self, key: int, task: Task) -> None:
        """Edits that follow one another are one undo step."""
        sources = {**self.all(), key: replace(self.all()[key], task=task)}
        self._session.act("Change earlier task", replace(self._state, sources=sources), join=True)

    def remove(self, key: int) -> None:
        self._session.act("Remove earlier prompt", replace(self._state, sources=without(self.all(), key.__eq__)))

    def suggested_rubric(self) -> tuple[Criterion, ...]:
        """The latest earlier prompt's criteria, which the class may want too."""
        rubrics = (in_use(source.criteria).values() for source in reversed(list(self.all().values())))
        named = (tuple(criterion for criterion in rubric if criterion.name != OVERALL) for rubric in rubrics)
        return next(filter(None, named), ())

    def _held(self, wanted: StoredSource, batch: EssayBatch) -> int | None:
        texts = {essay.text for essay in batch.essays}
        for key, source in self.all().items():
            shared = sum(essay.text in texts for essay in source.essays.values())
            same_project = bool(wanted.project) and wanted.project == source.project
            if same_project or not source.essays or 2 * shared > len(batch.essays):
                return key
        return None


def described(paths: Sequence[Path]) -> StoredSource:
    """A prompt with no essays yet. A project also gives its task. Key points are looked for in the class alone."""
    if not paths:
        return StoredSource()
    if not is_project(paths[0]):
        return StoredSource(paths[0].absolute().stem if len(paths) == 1 else paths[0].absolute().parent.name)
    project = read_project(paths[0])
    task = project.state.setup.task
    return StoredSource(paths[0].stem, Task(task.text, task.passage), project.id)


def with_source(
    state: ProjectState, source: StoredSource, batch: EssayBatch, key: int | None = None
) -> tuple[ProjectState, Imported]:
    """Merge the batch into `source`, and store that under `key` or as a further prompt."""
    if key is None and len(state.sources) >= MAX_SOURCES:
        raise LimitError(f"An assignment can learn from at most {MAX_SOURCES} earlier prompts. Remove one first.")
    if any(column.question for column in batch.columns):
        raise InputError("A quiz cannot teach the scoring of other work. Choose essays, or one question’s column.")
    # Work on paper has no text to learn from.
    batch = replace(batch, essays=tuple(essay for essay in batch.essays if not essay.pages))
    if not batch.essays:
        raise InputError("All of that work is on paper, which the machine cannot learn from. Choose typed essays.")
    own = ProjectState(last_key=state.last_key, essays=source.essays, criteria=source.criteria, grades=source.grades)
    own, outcome = merged(own, batch)
    if not own.grades:
        raise InputError(
            "None of the earlier essays has a grade, so there is nothing to learn from them. "
            "Choose the column that holds the grades, or add a grade sheet."
        )
    key = max(state.sources, default=0) + 1 if key is None else key
    source = replace(source, essays=own.essays, criteria=own.criteria, grades=own.grades)
    return replace(state, last_key=own.last_key, sources={**state.sources, key: source}), outcome
