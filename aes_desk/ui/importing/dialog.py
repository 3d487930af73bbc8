"""Reads essays in the worker thread, and shows what it found before anything is added to the project."""

from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from PySide6.QtCore import QMimeData, QPoint, QRect, QSize, Qt, QTimer
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QWidget

from aes_desk.assignment.intake.importing import load_essays
from aes_desk.exchange.importing.loading import DOCUMENT_ENDINGS, TABLE_ENDINGS, Loaded, load_grade_sheet, load_pasted
from aes_desk.exchange.importing.preview import Preview, preview
from aes_desk.exchange.students.outcome import lasting
from aes_desk.exchange.tables.table import Table
from aes_desk.jobs.worker import Failure, Reply, Worker
from aes_desk.storage.state import SUFFIX
from aes_desk.support.errors import InputError
from aes_desk.support.messages import Progress, counted, listed
from aes_desk.ui.importing.controls import Controls, PreviewOptions
from aes_desk.ui.importing.preview_tabs import MATCHES, NOTES, PreviewTabs
from aes_desk.ui.widgets import dialogs
from aes_desk.ui.widgets.background import ProgressStrip, let_window_paint
from aes_desk.ui.widgets.buttons import button
from aes_desk.ui.widgets.layout import column, frame, row, scrolled
from aes_desk.ui.widgets.notices import Banner
from aes_desk.ui.widgets.text import label
from aes_desk.values.essays import EssayBatch
from aes_desk.values.identity import Answers
from aes_desk.values.scales import Scale

ImportInput = list[Path] | str
"""Files and folders, or pasted text."""


def import_input(data: QMimeData | None) -> ImportInput:
    """Empty if there is nothing to import."""
    if data is None:
        return ""
    paths = [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()]
    return paths or (data.text() if data.text().strip() else "")


def accept_copy(event: QDropEvent) -> ImportInput:
    """Take a drag or a drop that brings something. Never as a move, which lets the other program delete the files."""
    if origin := import_input(event.mimeData()):
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()
    return origin


T = TypeVar("T")

FILE_FILTER = f"Essays (*{' *'.join((*TABLE_ENDINGS, *DOCUMENT_ENDINGS, '.zip', SUFFIX))});;All files (*)"
_GRADES_FILTER = f"Grade sheets (*{' *'.join((*TABLE_ENDINGS, '.txt'))});;All files (*)"
_SIZE, _WINDOW_FRAME = QSize(1120, 650), QSize(20, 70)
_STYLING_PAUSE_MS = 20
_KINDS = _READ, _GRADES, _PREVIEW = "import", "import grades", "import preview"


class ImportDialog(dialogs.Dialog):
    """Once accepted, `batch` holds the essays and `inputs` the files that they came from."""

    batch: EssayBatch

    def __init__(
        self,
        worker: Worker,
        origin: ImportInput,
        *,
        needs_grades: bool,
        scale: Scale | None = None,
        answers: Answers | None = None,
        quiz: bool | None = False,
        parent: QWidget,
    ) -> None:
        paths = [] if isinstance(origin, str) else list(origin)
        title = "Import graded essays" if needs_grades else "Import the class’s essays"
        super().__init__(parent, title, f"From {listed(path.name for path in paths) or 'the clipboard'}", width=560)
        self.inputs = paths
        self._worker, self._needs_grades = worker, needs_grades
        self._loaded: Loaded | None = None
        self._grade_sheet: tuple[Table, ...] = ()
        self._preview: Preview | None = None
        self._build(scale, quiz)
        self.findings.matches.answers = lasting(answers or {})
        self.setAcceptDrops(True)
        self.progress.start("Opening")

        def read(progress: Progress) -> Loaded:
            let_window_paint()
            return _load(origin, progress, not needs_grades)

        self._run(_READ, read, self._take_essays)

    def _build(self, scale: Scale | None, quiz: bool | None) -> None:
        self.controls, self.findings, self.progress = Controls(scale, quiz), PreviewTabs(), ProgressStrip()
        self.progress.cancel_button.hide()
        self.notice = Banner(button("Show", self._show_notice, "quiet"))
        side = scrolled(row(self.controls, 10))
        side.setFixedWidth(356)
        found = column(self.notice, self.findings, grow=self.findings)
        self._content = frame(row(side, found, spacing=12, grow=found))
        self._content.hide()
        self.body.addWidget(self.progress)
        # Styling it is a third of the work, and can follow the first paint.
        QTimer.singleShot(_STYLING_PAUSE_MS, self, self._place_content)
        self.hint = label(role="muted")
        self.buttons.addWidget(self.hint)
        self.cancel_button = self.add_button("Cancel", self.reject)
        self.import_button = self.add_button("Import", self._import, "primary")
        self.import_button.setEnabled(False)
        self.controls.changed.connect(self._refresh)
        self.controls.add_grades.clicked.connect(self._ask_for_grades)
        self.controls.remove_grades.clicked.connect(lambda: self._take_grades(()))
        self.findings.matches.changed.connect(self._refresh)
        # An essay's place means nothing in another sheet, or among other rows.
        for picker in (self.controls.sheet, self.controls.rows, self.controls.grades_sheet):
            picker.changed.connect(self._forget_row_answers)

    @property
    def answers(self) -> Answers:
        """Those that still mean something once the essays have left this file's order."""
        return lasting(self.findings.matches.answers)

    def is_settled(self) -> bool:
        """Whether what is shown answers to the latest choices."""
        return not any(map(self._worker.busy, _KINDS))

    def done(self, result: int) -> None:
        for kind in _KINDS:
            self._worker.cancel(kind)
        super().done(result)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        files = import_input(event.mimeData())
        if isinstance(files, list) and len(files) == 1 and self.controls.add_grades.isVisible():
            accept_copy(event)

    def dropEvent(self, event: QDropEvent) -> None:
        self._read_grades(Path(accept_copy(event)[0]))

    def _run(self, kind: str, work: Callable[[Progress], T], done: Callable[[T], object]) -> None:
        self.import_button.setEnabled(False)
        self._worker.run(kind, work, Reply(done, self._fail, self.progress.report))

    def _fail(self, failure: Failure) -> None:
        self.progress.hide()
        self.problem.say(failure.message, "danger")
        if self._content.isHidden():
            self.resize(self.width(), self.heightForWidth(self.width()))
        self._update_button()

    def _take_essays(self, loaded: Loaded) -> None:
        self._loaded = loaded
        self._refresh()

    def _ask_for_grades(self) -> None:
        if path := dialogs.ask_open_file(self, "Choose the grade sheet", _GRADES_FILTER):
            self._read_grades(path)

    def _read_grades(self, path: Path) -> None:
        self.inputs.append(path)
        self._run(_GRADES, lambda progress: load_grade_sheet(path), self._take_grades)

    def _take_grades(self, tables: tuple[Table, ...]) -> None:
        self._grade_sheet = tables
        self.controls.forget_grade_sheet()
        self._forget_row_answers()

    def _forget_row_answers(self) -> None:
        self.findings.matches.answers = self.answers
        self._refresh()

    def _refresh(self) -> None:
        loaded, grade_sheet, needs_grades = self._loaded, self._grade_sheet, self._needs_grades
        if loaded is None:
            return
        self._preview = None
        try:
            choices = self.controls.choices(self.findings.matches.answers)
        except InputError as error:
            self._worker.cancel(_PREVIEW)
            self._fail(Failure(str(error)))
            return
        self._run(
            _PREVIEW,
            lambda progress: PreviewOptions.of(preview(loaded, choices, grade_sheet, needs_grades, not needs_grades)),
            lambda options: self._present(options, loaded),
        )

    def _present(self, options: PreviewOptions, loaded: Loaded) -> None:
        self._preview = found = options.preview
        if self._content.isHidden():
            self._open_out()
        self.findings.present(found)
        self.problem.say(str(found.problem or ""), "danger")
        doubts = len(found.join.matching.proposed) if found.join else 0
        notes = (
            f"{counted(doubts, 'essay')} to match" if doubts else "",
            f"{len(found.skipped):,} not read" if found.skipped else "",
            f"{counted(len(found.warnings), 'thing')} to check" if found.warnings else "",
        )
        self.notice.say(" · ".join(filter(None, notes)), "warning")
        self.controls.present(options, loaded, self._grade_sheet)
        self._update_button()

    def _place_content(self) -> None:
        if self.body.indexOf(self._content) < 0:
            self.body.addWidget(self._content, 1)

    def _open_out(self) -> None:
        """From the size of a progress bar to that of the preview, in the middle of the screen."""
        self.progress.hide()
        self._place_content()
        self._content.show()
        screen = self.screen().availableGeometry()
        area = QRect(QPoint(), _SIZE.boundedTo(screen.size() - _WINDOW_FRAME))
        area.moveCenter(screen.center())
        self.setGeometry(area)
        self.controls.confirm.setFocus()

    def _update_button(self) -> None:
        found, confirmed = self._preview, self.controls.is_confirmed
        usable = found is not None and found.problem is None
        self.import_button.setEnabled(usable and confirmed and self.is_settled())
        self.hint.setText("Check the scale, and tick the box under it." if usable and not confirmed else "")
        if found and found.essays:
            graded = len({essay for each in found.columns for essay in each.grades})
            self.import_button.setText(
                f"Import {counted(len(found.essays), 'student' if found.questions else 'essay')}"
                + (f", {graded:,} graded" if graded else "")
            )

    def _show_notice(self) -> None:
        join = self._preview and self._preview.join
        to_match = join and join.matching.proposed and self.findings.currentIndex() != MATCHES
        self.findings.setCurrentIndex(MATCHES if to_match else NOTES)

    def _import(self) -> None:
        if self._preview:
            self.batch = self._preview.batch()
            self.accept()


def _load(origin: ImportInput, progress: Progress, with_pages: bool) -> Loaded:
    return load_pasted(origin) if isinstance(origin, str) else load_essays(origin, progress, with_pages)
