"""Starting an assignment from the earlier ones."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QFormLayout, QLineEdit

from aes_desk.library.carrying import (
    Inheritance,
    create_assignment,
    graded_essays,
    next_title,
    path_for,
    usual_inheritance,
)
from aes_desk.library.year_index import IndexedAssignment, YearIndex, index_year, index_years
from aes_desk.storage.state import in_use
from aes_desk.support.errors import DeskError
from aes_desk.support.messages import Progress, counted
from aes_desk.ui.essays.prompt_card import describe_rubric
from aes_desk.ui.library.open_library import OpenLibrary
from aes_desk.ui.widgets import dialogs
from aes_desk.ui.widgets.buttons import button
from aes_desk.ui.widgets.fields import Checklist, narrow_box
from aes_desk.ui.widgets.layout import column, row
from aes_desk.ui.widgets.text import OneLine, label, named, paragraph


def offer_new_assignment(shared: OpenLibrary, open: Callable[[Path], object]) -> None:
    def ask(years: list[YearIndex]) -> None:
        NewAssignmentDialog(shared, years[0], years[1:], open).open()

    shared.wait_for("Reading the library", partial(index_years, shared.library), ask, "No assignment was started")


class NewAssignmentDialog(dialogs.Dialog):
    def __init__(
        self, shared: OpenLibrary, year: YearIndex, archived: Sequence[YearIndex], open: Callable[[Path], object]
    ) -> None:
        super().__init__(shared.owner, "New assignment", width=720)
        self._shared, self._open = shared, open
        earlier = [(indexed, each.year) for each in (*archived, year) for indexed in each.assignments][::-1]
        self._indexed = {indexed.entry.path: indexed for indexed, _ in earlier}
        usual = usual_inheritance(year, [indexed for each in archived for indexed in each.assignments])
        self._folder = year.assignments[-1].entry.path.parent if year.assignments else dialogs.documents_folder()
        self.name = named(QLineEdit(next_title([indexed.entry.title for indexed in year.assignments])), "Name")
        self._where = OneLine(str(self._folder), "muted")
        self.like = narrow_box("Rubric and comments from")
        self._likes = [*self._indexed, None]
        self.like.addItems([*(_titled(*each) for each in earlier), "None of them: start afresh"])
        self.like.setCurrentIndex(self._likes.index(usual.like))
        self._carried = OneLine(role="caption")
        teaching = [(indexed, name) for indexed, name in earlier if graded_essays(indexed)]
        self.sources = Checklist(
            "Learn from",
            {f.entry.path: f"{_titled(f, name)} · {graded_essays(f):,} graded by you" for f, name in teaching},
            usual.sources,
        )
        self.sections = Checklist("Sections", {section: section for section in year.sections}, usual.sections)
        self._lay_out()
        self.like.currentIndexChanged.connect(self._describe)
        self._describe()
        self.add_cancel_and("Create", self._create)
        self.name.setFocus()
        self.name.selectAll()

    def _lay_out(self) -> None:
        form = QFormLayout(horizontalSpacing=14)
        form.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        form.addRow("Name", self.name)
        form.addRow("Folder", row(self._where, button("Change…", self._choose_folder, "quiet"), grow=self._where))
        form.addRow("Graded like", column(self.like, self._carried, spacing=3))
        form.setRowVisible(2, bool(self._indexed))
        self.body.addLayout(form)
        lists = row(spacing=14)
        if self.sources.count():
            why = "Only the grades that you gave are used. Your first few on the new task decide how much each counts."
            lists.addLayout(
                column(label("Learn from", "strong"), self.sources, paragraph(why, "caption"), spacing=4), 2
            )
        if self.sections.count():
            why = "To show who has not handed in.\n"
            lists.addLayout(column(label("Set for", "strong"), self.sections, paragraph(why, "caption"), spacing=4), 1)
        self.body.addLayout(lists)

    def _describe(self) -> None:
        if (path := self._likes[self.like.currentIndex()]) is None:
            self._carried.setText("One overall score from 1 to 6, which you can change.")
            return
        state = self._indexed[path].state
        parts = [counted(len(state.comment_bank), "saved comment")] if state.comment_bank else []
        parts += ["the points table"] if state.points_table else []
        parts += [describe_rubric(tuple(in_use(state.criteria).values()))]
        self._carried.setText(f"Brings {' · '.join(parts)}")

    def _choose_folder(self) -> None:
        if folder := dialogs.ask_folder(self, "Choose a folder for the assignment"):
            self._folder = folder
            self._where.setText(str(folder))

    def _create(self) -> None:
        like = self._likes[self.like.currentIndex()]
        inheritance = Inheritance(like, self.sources.ticked()[::-1], self.sections.ticked())
        try:
            path = path_for(self._folder, self.name.text())
        except DeskError as error:
            self.problem.say(str(error), "danger")
            return
        self.accept()
        library, opener = self._shared.library, self._open

        def work(progress: Progress) -> None:
            """The year is read again, since another window may have changed it."""
            create_assignment(path, index_year(library, "", progress), inheritance, progress)

        self._shared.wait_for("Creating the assignment", work, lambda _: opener(path), "It was not created")


def _titled(indexed: IndexedAssignment, year: str) -> str:
    return f"{indexed.entry.title} ({year})" if year else indexed.entry.title
