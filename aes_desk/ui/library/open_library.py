"""What the library's screens share, with the dialogs that ask for one thing and make one change."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QApplication, QComboBox, QLineEdit, QWidget

from aes_desk.jobs.worker import Failure, Reply, Worker
from aes_desk.library.catalogue import Catalogue, CatalogueEntry, Year
from aes_desk.library.library import Library
from aes_desk.library.requests import year_growth
from aes_desk.library.year_index import YearIndex, index_year, with_unread_concerns
from aes_desk.support.errors import DeskError
from aes_desk.support.messages import Progress
from aes_desk.ui.widgets.background import Bridge, ProgressDialog
from aes_desk.ui.widgets.dialogs import Dialog, tell
from aes_desk.ui.widgets.text import named

if TYPE_CHECKING:
    from aes_desk.library.growth.year import Growth

_NOT_SAVED = "That was not saved"


class OpenLibrary(QObject):
    changed = Signal()
    essay_wanted = Signal(object, object)
    """With an assignment's path, and the key of the essay to show or None."""

    def __init__(self, owner: QWidget, charts: Worker) -> None:
        super().__init__(owner)
        self.owner, self.charts = owner, charts
        self.library, self.year = Library(), ""
        self.catalogue: Catalogue = {"": Year()}
        self.index: YearIndex | None = None
        """None while the files are being read."""
        self.with_concerns: list[CatalogueEntry] = []
        """The assignments of any year that have unread ones."""
        self.notices: list[str] = []
        self.problem = ""
        self.worker = Worker(Bridge(self).post)

    def show(self, library: Library, year: str = "") -> None:
        self.library, self.year = library, year
        self.refresh()

    def refresh(self) -> None:
        self.pause()
        self.index, self.problem, self.with_concerns = None, "", []
        try:
            self.catalogue, self.notices = self.library.catalogue(), self.library.notices()
        except DeskError as error:
            self.catalogue, self.problem = {"": Year()}, str(error)
        self.year = self.year if self.year in self.catalogue else ""
        if not self.problem:
            self.worker.run("index", partial(_read, self.library, self.year), Reply(self._indexed, self._failed))
        self.changed.emit()

    @property
    def has_anything(self) -> bool:
        return any(year.entries or year.students for year in self.catalogue.values())

    def catch_up(self) -> None:
        """With what another window or a command has done to the library."""
        with suppress(DeskError):
            if self.library.is_saved and self.library.catalogue() != self.catalogue:
                self.refresh()

    def pause(self) -> None:
        """Stop the slow reading of essays, so that nothing waits behind it."""
        self.worker.cancel("growth")

    def attempt(self, action: Callable[[], object], failure: str = _NOT_SAVED) -> bool:
        """Make a change and read the files again. If it is refused, say why and return False."""
        try:
            action()
        except DeskError as error:
            tell(QApplication.activeModalWidget() or self.owner, failure, str(error))
            self.catch_up()
            return False
        self.refresh()
        return True

    def wait_for(
        self,
        title: str,
        work: Callable[[Progress], Any],
        done: Callable[[Any], object],
        failure: str,
        heavy: bool = False,
    ) -> None:
        """Heavy work runs in the second process, and so must be picklable."""

        def cancel() -> None:
            self.worker.cancel("waited")
            self.refresh()

        self.pause()
        (self.worker.submit if heavy else self.worker.run)(
            "waited", work, ProgressDialog(self.owner, title, cancel).reply(done, failure)
        )

    def measure(self, reply: "Reply[Growth]") -> None:
        if self.index:
            self.worker.submit("growth", partial(year_growth, self.index), reply)

    def _indexed(self, found: tuple[YearIndex, list[CatalogueEntry]]) -> None:
        self.index, self.with_concerns = found
        self.changed.emit()

    def _failed(self, failure: Failure) -> None:
        self.problem = failure.message
        self.changed.emit()


def _read(library: Library, year: str, progress: Progress) -> tuple[YearIndex, list[CatalogueEntry]]:
    return index_year(library, year, progress), with_unread_concerns(library)


class Question(Dialog):
    """It stays open, saying why, if the change is refused."""

    def __init__(
        self, shared: OpenLibrary, title: str, intro: str, verb: str, field: QWidget, change: Callable[[], object]
    ) -> None:
        super().__init__(shared.owner, title, intro)
        self._shared, self._change = shared, change
        self.body.addWidget(named(field, title))
        self.add_cancel_and(verb, self._answer)
        field.setFocus()

    def _answer(self) -> None:
        if self.attempt(self._change):
            self._shared.refresh()
        else:
            self._shared.catch_up()


class TextQuestion(Question):
    """`choices` are offered, and anything else may be typed."""

    def __init__(
        self,
        shared: OpenLibrary,
        title: str,
        intro: str,
        verb: str,
        change: Callable[[str], object],
        text: str = "",
        choices: Sequence[str] = (),
    ) -> None:
        field = QLineEdit()
        box = QComboBox(editable=True, insertPolicy=QComboBox.InsertPolicy.NoInsert) if choices else None
        if box:
            box.setLineEdit(field)
            box.addItems(list(choices))
            # It would finish "Period 1" as "Period 10", and take the first Enter for itself.
            box.setCompleter(None)  # type: ignore[arg-type]
        field.setText(text)
        field.selectAll()
        super().__init__(shared, title, intro, verb, box or field, lambda: change(field.text()))
