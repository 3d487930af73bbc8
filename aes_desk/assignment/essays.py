"""The essays of the class."""

from collections.abc import Collection, Mapping
from dataclasses import replace

from aes_desk.assignment.cascade import not_essays_of, without_scores
from aes_desk.assignment.intake.comparing import Clash, Decision, compare
from aes_desk.assignment.intake.merging import Imported, merged
from aes_desk.assignment.intake.writers import held_answers
from aes_desk.assignment.people.students import with_answers, without_answers_on
from aes_desk.assignment.session import Operations, Session
from aes_desk.storage.state import StoredEssay, without
from aes_desk.values.essays import EssayBatch
from aes_desk.values.identity import Answers


class Essays(Operations):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._numbered: tuple[Mapping[int, StoredEssay], dict[int, int]] = ({}, {})

    def __getitem__(self, key: int) -> StoredEssay:
        return self._state.essays[key]

    def all(self) -> Mapping[int, StoredEssay]:
        """By key, in the order of import."""
        return self._state.essays

    def label(self, key: int, hide_names: bool = False) -> str:
        """What to call an essay. An id can give a student away too, so a hidden one is only numbered."""
        essays = self._state.essays
        if not hide_names:
            return essays[key].name or essays[key].id
        if self._numbered[0] is not essays:
            self._numbered = (essays, {key: number for number, key in enumerate(essays, 1)})
        return f"Essay {self._numbered[1][key]}"

    def clashes(self, batch: EssayBatch) -> dict[int, Clash]:
        """By index in the batch, the essays that the teacher should decide on before they are added."""
        return compare(self._state, batch).clashes

    def add(
        self, batch: EssayBatch, decisions: Mapping[int, Decision] | None = None, answers: Answers | None = None
    ) -> Imported:
        """Add the essays that are new, and their grades. `answers` are those given on the way, for a grade sheet."""
        state, outcome = merged(self._state, batch, decisions)
        state = with_answers(state, {**held_answers(state), **(answers or {})})
        self._session.act("Import", state)
        return outcome

    def delete(self, keys: Collection[int]) -> None:
        """Remove essays with their grades, history and feedback. Only undo, while the project is open, has them."""
        gone, state = set(keys), self._state
        self._session.act(
            "Delete essay" if len(gone) == 1 else "Delete essays",
            replace(without_answers_on(state, gone), essays=without(state.essays, gone.__contains__)),
            min(gone, default=None),
        )

    def not_essays(self) -> Mapping[int, str]:
        return not_essays_of(self._state)

    def confirm(self, key: int, is_essay: bool = True) -> None:
        """Have the text scored like any other, or take that back. Either way its old score and flags are void."""
        essays = {**self._state.essays, key: replace(self._state.essays[key], confirmed=is_essay)}
        changed = without_scores(replace(self._state, essays=essays), {key})
        self._session.act("Count as an essay" if is_essay else "Leave unscored", changed, key)
