"""Stepping through one essay's machine marks, and accepting or rejecting them."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QMenu, QWidget

from aes_desk.text.annotation import argument_runs, repeats
from aes_desk.ui.annotation.marks.class_dialog import ClassMarksDialog
from aes_desk.ui.annotation.marks.looks import title_of
from aes_desk.ui.common.open_project import OpenProject
from aes_desk.ui.widgets.menus import add_action
from aes_desk.ui.widgets.text import no_mnemonic
from aes_desk.values.marks import Mark, MarkKind, MarkStatus

_LIKELY = 0.5


class Deciding:
    """The marks come in this order: language, what is set aside, then the argument, a stretch at a time."""

    def __init__(self, owner: QWidget, project: OpenProject, moved: Callable[[], object]) -> None:
        self._owner, self._project, self._moved = owner, project, moved
        self._key, self._marks = 0, tuple[Mark, ...]()
        self._parts: dict[Mark, Sequence[Mark]] = {}
        self.chosen: Mark | None = None

    @property
    def marks(self) -> list[Mark]:
        return list(self._parts)

    def follow(self, key: int, marks: Sequence[Mark]) -> None:
        standing = [mark for mark in marks if mark.status is not MarkStatus.REJECTED]
        groups = [[mark] for kind in (MarkKind.LANGUAGE, MarkKind.SET_ASIDE) for mark in standing if mark.kind is kind]
        groups += [
            run for run in argument_runs(self._project.text(key), standing) if max(m.confidence for m in run) >= _LIKELY
        ]
        self._parts = {replace(group[0], end=group[-1].end): group for group in groups}
        was = self.chosen if key == self._key else None
        self.chosen = next((mark for mark in self._parts if was and mark.stands_for(was)), None)
        self._key, self._marks = key, tuple(marks)

    def choose(self, mark: Mark | None) -> None:
        self.chosen = mark if mark in self._parts else None
        self._moved()

    def step(self, direction: int) -> None:
        """Past either end, no mark is in hand."""
        ring = [None, *self._parts]
        self.choose(ring[(ring.index(self.chosen) + direction) % len(ring)])

    def decide(self, status: MarkStatus) -> None:
        """With no mark in hand, takes up the first open one, so that nothing is decided unseen."""
        mark, waiting = self.chosen, [each for each in self._parts if each.status is MarkStatus.SUGGESTED]
        if mark is None:
            # Not a passage that is set aside, where one key too many would change the score.
            self.choose(next((each for each in waiting if each.kind is not MarkKind.SET_ASIDE), None))
        elif self.settle(mark, status):
            later = (each for each in waiting if each.kind is mark.kind and each.start > mark.start)
            self.choose(next(later, None))

    def settle(self, mark: Mark, status: MarkStatus) -> bool:
        if mark.kind is MarkKind.SET_ASIDE and status is MarkStatus.REJECTED:
            return self.apply([mark], status, "This passage now counts", "Count a passage")
        if mark.kind is MarkKind.SET_ASIDE:
            return self.apply([mark], status, "This passage stays out of the machine’s score")
        saying = f"{status.capitalize()}: {title_of(self._project.text(self._key), mark)}"
        return self.apply(self._parts[mark], status, saying)

    def apply(self, marks: Sequence[Mark], status: MarkStatus, saying: str, label: str = "") -> bool:
        decide = self._project.assignment.marks.decide
        return self._project.attempt(lambda: decide({self._key: marks}, status, label), saying)

    def accept_all(self) -> None:
        if marks := self._open_slips():
            self.apply(marks, MarkStatus.ACCEPTED, "Accepted this essay’s language marks")
            self.choose(None)

    def fill(self, menu: QMenu) -> None:
        menu.clear()
        slips = self._open_slips()
        add_action(menu, "Accept all language marks in this essay", self.accept_all).setEnabled(bool(slips))
        for group in repeats(self._project.text(self._key), slips):
            accept = partial(self.apply, group.marks, MarkStatus.ACCEPTED, f"Accepted: {group}")
            add_action(menu, no_mnemonic(f"Accept {group}"), accept)
        menu.addSeparator()
        add_action(menu, "Accept a kind for the whole class…", self._accept_for_class)
        rejected = [mark for mark in self._marks if mark.status is MarkStatus.REJECTED]
        reopen = partial(self.apply, rejected, MarkStatus.SUGGESTED, "The rejected marks are back")
        add_action(menu, "Bring back this essay’s rejected marks", reopen).setEnabled(bool(rejected))

    def _open_slips(self) -> list[Mark]:
        return [mark for mark in self._parts if (mark.kind, mark.status) == (MarkKind.LANGUAGE, MarkStatus.SUGGESTED)]

    def _accept_for_class(self) -> None:
        ClassMarksDialog(self._owner, self._project, self.chosen.label if self.chosen else "").open()
