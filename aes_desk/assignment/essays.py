"""The essays of the class: adding and deleting them, and finding them by their words and by where they stand."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace
from enum import StrEnum

from aes_desk.assignment.cascade import not_essays_of, without_scores
from aes_desk.assignment.grading import Grading
from aes_desk.assignment.intake.comparing import Clash, Decision, compare
from aes_desk.assignment.intake.importing import Imported, aligned, merged
from aes_desk.assignment.intake.writers import held_answers, writers_of
from aes_desk.assignment.people.students import with_answers, without_answers_on
from aes_desk.assignment.scoring.concerns import standing_flags
from aes_desk.assignment.scoring.scores import Scores
from aes_desk.assignment.session import Operations, Session
from aes_desk.languages.known import language_of
from aes_desk.languages.language import Language
from aes_desk.storage.state import ProjectState, StoredEssay, without
from aes_desk.support.messages import Progress
from aes_desk.text.quiz import without_headings
from aes_desk.text.tokens import fold
from aes_desk.values.essays import EssayBatch
from aes_desk.values.identity import Answers
from aes_desk.values.marks import is_for_student


def guess_language(texts: Iterable[str], progress: Progress) -> Language:
    """It may take a second or two."""
    return language_of(list(map(without_headings, texts)))


def namesakes(state: ProjectState) -> set[int]:
    """The essays that only their ids tell from another."""
    names = Counter(essay.name.casefold() for essay in state.essays.values() if essay.name)
    alike = ((key, essay) for key, essay in state.essays.items() if names[essay.name.casefold()] > 1)
    return {key for key, essay in alike if essay.name not in essay.id}


class Essays(Operations):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._labelled: tuple[Mapping[int, StoredEssay], dict[int, int], set[int]] = ({}, {}, set())

    def __getitem__(self, key: int) -> StoredEssay:
        return self._state.essays[key]

    def all(self) -> Mapping[int, StoredEssay]:
        """By key, in the order of import."""
        return self._state.essays

    def label(self, key: int, hide_names: bool = False, in_full: bool = False) -> str:
        """What to call an essay. An id can give a student away too, so a hidden one is only numbered.

        A group's other members are counted or, `in_full`, named.
        """
        essays = self._state.essays
        if self._labelled[0] is not essays:
            self._labelled = (essays, {key: number for number, key in enumerate(essays, 1)}, namesakes(self._state))
        (_, numbers, alike), essay = self._labelled, essays[key]
        if hide_names:
            return f"Essay {numbers[key]}"
        first = f"{essay.name} ({essay.id})" if key in alike else essay.name or essay.id
        _, *members = writers_of(essay, self._state.authorship.get(key))
        if in_full or not members:
            return " + ".join([first, *(each.name or each.label for each in members)])
        return f"{first} +{len(members)}"

    def clashes(self, batch: EssayBatch) -> dict[int, Clash]:
        """By index in the batch, the essays that the teacher should decide on before they are added."""
        return compare(self._state, aligned(self._state, batch)).clashes

    def add(
        self, batch: EssayBatch, decisions: Mapping[int, Decision] | None = None, answers: Answers | None = None
    ) -> Imported:
        """Add the essays that are new, and their grades. `answers` are those given on the way, for a grade sheet."""
        state, outcome = merged(self._state, batch, decisions)
        state = with_answers(state, {**held_answers(state), **(answers or {})})
        # Late essays say little of the class's language, and never overrule a guess or the teacher's choice.
        if batch.language and not state.setup.language and 2 * outcome.added > len(state.essays):
            state = replace(state, setup=replace(state.setup, language=batch.language))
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


class Show(StrEnum):
    ALL = "All essays"
    UNGRADED = "Not graded"
    GRADED = "Graded by me"
    SKIPPED = "Skipped"
    MACHINE_SCORED = "Machine-scored"
    FLAGGED = "Flagged"
    UNREVIEWED = "Not reviewed"
    COMMENTED = "With feedback"


class Search(Operations):
    def __init__(self, session: Session, essays: Essays, grading: Grading, scores: Scores) -> None:
        super().__init__(session)
        self._essays, self._grading, self._scores = essays, grading, scores
        self._folded: dict[int, str] = {}

    def __call__(self, query: str = "", show: Show = Show.ALL, hide_names: bool = False) -> list[int]:
        """The essays, in order of import, whose text, name, id or comment holds every word of the query."""
        wanted, words = self._shown(show), _fold(query).split()
        keys = [key for key in self._state.essays if key in wanted]
        return [key for key in keys if self._holds(key, words, hide_names)] if words else keys

    def _holds(self, key: int, words: list[str], hide_names: bool) -> bool:
        state = self._state
        essay = state.essays[key]
        if key not in self._folded:
            self._folded[key] = _fold(essay.text)
        who = self._essays.label(key, hide_names, in_full=True) + f" {essay.id}" * (not hide_names)
        about = _fold(f"{who} {state.comments.get(key, '')}")
        return all(word in about or word in self._folded[key] for word in words)

    def _shown(self, show: Show) -> Collection[int]:
        state = self._state
        snapshot = state.snapshot
        match show:
            case Show.UNGRADED:
                return state.essays.keys() - self._grading.graded()
            case Show.GRADED:
                return self._grading.graded()
            case Show.SKIPPED:
                return state.skips
            case Show.MACHINE_SCORED:
                return {cell[0] for cell in snapshot.scores if cell not in state.grades} if snapshot else ()
            case Show.FLAGGED:
                return {key for key in state.essays if standing_flags(state, key)}
            case Show.UNREVIEWED:
                return set(self._scores.review_queue())
            case Show.COMMENTED:
                marked = (key for key, marks in state.marks.items() if any(map(is_for_student, marks)))
                return {*state.comments, *marked, *(key for key, remarks in state.remarks.items() if remarks)}
        return state.essays


def _fold(text: str) -> str:
    """A keyboard has straight quotes, and essays often have curly ones."""
    return fold(text).casefold()
