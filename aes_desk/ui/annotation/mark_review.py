"""Accepting or rejecting the machine's marks: one at a time, or whole kinds for the class."""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QFrame, QListWidget, QListWidgetItem, QMenu, QWidget

from aes_desk.analysis.passage import passage_of
from aes_desk.assignment.commenting.marks import Marks
from aes_desk.assignment.session import Session
from aes_desk.jobs.worker import Reply
from aes_desk.languages.citing import NOT_IN_PASSAGE
from aes_desk.languages.known import language_coded
from aes_desk.support.messages import Progress, counted
from aes_desk.text.annotation import TITLES, Outline, argument_runs, repeats
from aes_desk.ui.annotation.essay_view import EssayView
from aes_desk.ui.annotation.grade_keys import letter_key
from aes_desk.ui.annotation.marked_view import chosen_format, title_of
from aes_desk.ui.common.open_project import OpenProject
from aes_desk.ui.widgets.buttons import add_action, button, tool_button
from aes_desk.ui.widgets.dialogs import Dialog
from aes_desk.ui.widgets.layout import column, frame, restyle, row, rule
from aes_desk.ui.widgets.text import OneLine, named, no_mnemonic, show_or_hide, tooltip
from aes_desk.values.marks import Mark, MarkKind, MarkStatus, is_for_student
from aes_desk.values.scales import Scale

_LIKELY = 0.5
_ONE_AT_A_TIME = (MarkKind.LANGUAGE, MarkKind.QUOTATION, MarkKind.SET_ASIDE)


class MarkReview:
    """The marks come in this order: language, quotations, what is set aside, then the argument, a stretch at a time."""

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
        groups = [[mark] for kind in _ONE_AT_A_TIME for mark in standing if mark.kind is kind]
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
        elif self.set_status(mark, status):
            later = (each for each in waiting if each.kind is mark.kind and each.start > mark.start)
            self.choose(next(later, None))

    def set_status(self, mark: Mark, status: MarkStatus) -> bool:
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


_HEIGHT = 44
_ACCEPTED = "Accepted: the student will see it."
_NOTES = {
    MarkKind.ARGUMENT: "Accept it to name this part on the student’s sheet.",
    MarkKind.SET_ASIDE: "The machine’s score leaves this passage out.",
}


class MarkBar(QFrame):
    def __init__(self) -> None:
        super().__init__()
        self.first, self.second = OneLine(role="caption"), OneLine(role="caption")
        self.next_button = button("Check", role="quiet")
        self.accept_button = button("Accept", role="quiet")
        self.reject_button = button("Reject", role="quiet")
        self.menu = QMenu(self)
        self._many = tool_button("check-all", "Accept many marks at once")
        self._many.setMenu(self.menu)
        words = column(self.first, self.second, spacing=1)
        words.setContentsMargins(0, 5, 4, 5)
        buttons = (self.next_button, self.accept_button, self.reject_button, self._many)
        self.setLayout(row(words, *buttons, spacing=0, grow=words))
        self.setContentsMargins(18, 0, 10, 0)
        self.setProperty("role", "legend")
        self.setFixedHeight(_HEIGHT)

    def say(self, text: str) -> None:
        self._show(text, "", "caption")
        for each in (self.next_button, self.accept_button, self.reject_button, self._many):
            each.hide()

    def summarise(self, text: str, marks: Sequence[Mark], outline: Outline | None, scale: Scale, language: str) -> None:
        groups = repeats(text, (mark for mark in marks if mark.status is not MarkStatus.REJECTED))
        none = language_coded(language).unmarked or "No language marks. The check misses many slips."
        slips = " · ".join(map(str, groups)) or none
        if groups and "/" not in groups[0].title:
            slips = slips[0].upper() + slips[1:]
        if lost := sum(mark.label == NOT_IN_PASSAGE for mark in marks):
            slips = f"{counted(lost, 'quotation')} not in the passage · {slips}"
        self._show(*((str(outline), slips) if outline else (slips, "")), "caption")
        self.next_button.setText(f"Check marks ({letter_key(scale, 'J')})")
        self.next_button.setVisible(any(mark.status is not MarkStatus.REJECTED for mark in marks))
        self.accept_button.hide()
        self.reject_button.hide()
        self._many.show()

    def present(self, text: str, mark: Mark, scale: Scale) -> None:
        is_aside = mark.kind is MarkKind.SET_ASIDE
        is_accepted = is_for_student(mark)
        self._show(title_of(text, mark), _ACCEPTED if is_accepted else _NOTES.get(mark.kind, mark.note), "strong")
        self.accept_button.setText(f"{'Leave out' if is_aside else 'Accept'} ({letter_key(scale, 'Y')})")
        self.reject_button.setText(f"{'Count it' if is_aside else 'Reject'} ({letter_key(scale, 'X')})")
        self.next_button.hide()
        for each in (self.accept_button, self.reject_button, self._many):
            each.show()

    def _show(self, first: str, second: str, role: str) -> None:
        restyle(self.first, "role", role)
        self.first.setText(first)
        show_or_hide(self.second, second)
        self.setToolTip(tooltip(f"{first}\n{second}".strip()))


_PASSAGE_HEIGHT, _PASSAGE_PIXELS, _ALIKE = 80, 14, 0.5


class PassageView(EssayView):
    """The reading passage, open at the quotation in hand."""

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Reading passage")
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setFixedHeight(_PASSAGE_HEIGHT)
        self.title = OneLine(role="strong")
        heading = row(self.title)
        heading.setContentsMargins(18, 4, 4, 0)
        self.panel = frame(column(rule(), heading, self, spacing=0))
        self.panel.hide()

    def follow(self, mark: Mark | None, text: str, passage: str, language: str) -> None:
        """For a quotation that is not there, it shows the nearest words, if any are near."""
        self.panel.setVisible(bool(mark and mark.kind is MarkKind.QUOTATION))
        if not mark or self.panel.isHidden():
            return
        match = passage_of(passage, language_coded(language)).match(text[mark.start : mark.end])
        places = [match.place] if match and match.changed <= _ALIKE else []
        nearest = "The nearest words in the passage" if places else "The passage has nothing like it"
        self.title.setText(nearest if mark.label == NOT_IN_PASSAGE else "In the passage")
        self.show_text(passage, _PASSAGE_PIXELS)
        self.show_styles((*place, chosen_format(replace(mark, label=""))) for place in places)
        QTimer.singleShot(0, self, lambda: self.scroll_to(places[0].start if places else 0))


_LABEL = Qt.ItemDataRole.UserRole
_EXAMPLES, _GATHERING = 3, "undecided marks"


class ClassMarksDialog(Dialog):
    def __init__(self, parent: QWidget, project: OpenProject, ticked: str = "") -> None:
        intro = (
            "Accepted marks are printed on the students’ sheets. Some are wrong, so check a few of a kind first. "
            "Marks that you rejected stay rejected."
        )
        whom = project.assignment.sections.chosen or "the whole class"
        super().__init__(parent, f"Accept marks for {whom}", intro, width=640)
        self._project = project
        self._open: dict[int, list[Mark]] = {}
        self.kinds = named(QListWidget(), "Kinds of mark")
        self.kinds.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.kinds.setMinimumHeight(280)
        self.body.addWidget(self.kinds)
        self.accept_button = self.add_cancel_and("Accept", self._accept)
        self.kinds.itemChanged.connect(self._enable)
        self._enable()
        annotations, own = project.marks.in_view(), Marks(Session(project.assignment.state))
        texts = {key: project.text(key) for key in annotations}

        def gather(progress: Progress) -> tuple[dict[int, list[Mark]], dict[str, str]]:
            found = own.undecided(annotations, MarkKind.LANGUAGE)
            return found, _described(found, texts)

        reply = Reply(partial(self._list, ticked), lambda failure: self.problem.say(failure.message, "danger"))
        project.files.run(_GATHERING, gather, reply)
        self.finished.connect(lambda: project.files.cancel(_GATHERING))

    def _list(self, ticked: str, gathered: tuple[dict[int, list[Mark]], dict[str, str]]) -> None:
        self._open, described = gathered
        for label, words in described.items():
            item = QListWidgetItem(words, self.kinds)
            item.setData(_LABEL, label)
            item.setCheckState(Qt.CheckState.Checked if label == ticked else Qt.CheckState.Unchecked)
        if waiting := self._project.marks.waiting:
            self.problem.say(f"This leaves out {counted(waiting, 'essay')} not yet read.", "warning")
        elif not self._open:
            self.problem.say("No mark is waiting for a decision.")
        self.kinds.setCurrentRow(0)

    def _ticked(self) -> set[str]:
        items = map(self.kinds.item, range(self.kinds.count()))
        return {item.data(_LABEL) for item in items if item.checkState() == Qt.CheckState.Checked}

    def _enable(self) -> None:
        self.accept_button.setEnabled(bool(self._ticked()))

    def _accept(self) -> None:
        labels, said = self._ticked(), self._project.said
        chosen = {key: [mark for mark in each if mark.label in labels] for key, each in self._open.items()}
        saying = f"Accepted {counted(sum(map(len, chosen.values())), 'mark')}"
        self.accept()
        self._project.attempt_large(
            "Accepting", lambda own, _: own.marks.accept_unseen(chosen), lambda _: said.emit(saying)
        )


def _described(marks: Mapping[int, list[Mark]], texts: Mapping[int, str]) -> dict[str, str]:
    """By label, the commonest first."""
    by_label, described = defaultdict(list), {}
    for key, own in marks.items():
        for mark in own:
            by_label[mark.label].append((key, mark))
    for label, found in sorted(by_label.items(), key=lambda pair: -len(pair[1])):
        shown = Counter(title_of(texts[key], mark) for key, mark in found if mark.suggestion)
        examples = "; ".join(words for words, _ in shown.most_common(_EXAMPLES))
        extent = f"{counted(len(found), 'mark')} in {counted(len({key for key, _ in found}), 'essay')}"
        described[label] = f"{TITLES.get(label, label).capitalize()}: {extent}\n{examples}".strip()
    return described
