"""Comments, highlights and the bank of reusable comments."""

from collections.abc import Sequence
from dataclasses import replace

from aes_desk.assignment.commenting.marks import with_marks
from aes_desk.assignment.scoring.concerns import Concerns
from aes_desk.assignment.session import Operations
from aes_desk.storage.state import without
from aes_desk.support.errors import InputError
from aes_desk.values.marks import Mark, MarkKind, highlight


class Feedback(Operations):
    def comment(self, key: int) -> str:
        return self._state.comments.get(key, "")

    def set_comment(self, key: int, text: str) -> None:
        """Edits that follow one another are one undo step, so this can be called as the teacher types."""
        comments = self._state.comments
        comments = {**comments, key: text} if text.strip() else without(comments, key.__eq__)
        self._session.act("Comment", replace(self._state, comments=comments), key, join=True)

    def highlights(self, key: int) -> list[Mark]:
        """In reading order."""
        return [mark for mark in self._state.marks.get(key, ()) if mark.kind is MarkKind.HIGHLIGHT]

    def highlight(self, key: int, start: int, end: int, note: str = "") -> None:
        """Mark a stretch, or change the note on one that is marked."""
        if not 0 <= start < end <= len(self._state.essays[key].text):
            raise InputError("Select some of the essay's text to highlight.")
        marks = [*self._other_marks(key, start, end), highlight(start, end, note.strip())]
        self._session.act("Highlight", with_marks(self._state, {key: marks}), key)

    def remove_highlight(self, key: int, mark: Mark) -> None:
        marks = self._other_marks(key, mark.start, mark.end)
        self._session.act("Remove highlight", with_marks(self._state, {key: marks}), key)

    @property
    def bank(self) -> tuple[str, ...]:
        return tuple(self._state.comment_bank.values())

    def add_to_bank(self, text: str) -> None:
        bank, text = self._state.comment_bank, text.strip()
        if text and text not in bank.values():
            bank = {**bank, max(bank, default=0) + 1: text}
            self._session.act("Add to comment bank", replace(self._state, comment_bank=bank))

    def remove_from_bank(self, text: str) -> None:
        bank = self._state.comment_bank
        remaining = without(bank, lambda position: bank[position] == text)
        self._session.act("Remove from comment bank", replace(self._state, comment_bank=remaining))

    def insert_from_bank(self, keys: Sequence[int], text: str) -> None:
        """Add a comment to each of these essays that does not have it yet."""
        if len(keys) > 1:
            Concerns(self._session).require_read()
        lacking = (key for key in keys if text not in self.comment(key).splitlines())
        comments = {
            **self._state.comments,
            **{key: f"{self.comment(key).rstrip()}\n{text}".lstrip() for key in lacking},
        }
        about = keys[0] if len(keys) == 1 else None
        self._session.act("Insert comment", replace(self._state, comments=comments), about)

    def _other_marks(self, key: int, start: int, end: int) -> list[Mark]:
        same = (MarkKind.HIGHLIGHT, start, end)
        return [mark for mark in self._state.marks.get(key, ()) if (mark.kind, mark.start, mark.end) != same]
