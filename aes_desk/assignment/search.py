"""Finding essays by their words and by where they stand."""

from collections.abc import Collection
from enum import StrEnum

from aes_desk.assignment.essays import Essays
from aes_desk.assignment.grading import Grading
from aes_desk.assignment.scoring.concerns import standing_flags
from aes_desk.assignment.scoring.scores import Scores
from aes_desk.assignment.session import Operations, Session
from aes_desk.values.marks import is_for_student

_STRAIGHT_QUOTES = {"‘": "'", "’": "'", "“": '"', "”": '"'}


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
        who = self._essays.label(key, hide_names=True) if hide_names else f"{essay.name} {essay.id}"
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
    for curly, straight in _STRAIGHT_QUOTES.items():
        text = text.replace(curly, straight)
    return text.casefold()
