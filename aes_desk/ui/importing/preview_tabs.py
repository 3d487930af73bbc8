"""What an import would bring in, how it is matched to grades, and what it would leave out."""

from PySide6.QtWidgets import QTabWidget

from aes_desk.analysis.aside.rules import essay_start
from aes_desk.exchange.importing.grade_sheet import Join
from aes_desk.exchange.importing.preview import Preview
from aes_desk.exchange.tables.table import Table
from aes_desk.text.quiz import preview_of
from aes_desk.ui.common.match_table import MatchTable
from aes_desk.ui.widgets.fields import read_only_text
from aes_desk.ui.widgets.layout import column, frame
from aes_desk.ui.widgets.tables import TextTable, fit_columns, table_view
from aes_desk.ui.widgets.text import at_most, shorten
from aes_desk.values.essays import Essay, GradeColumn
from aes_desk.values.pages import extent

ESSAYS, MATCHES, NOTES = range(3)
_MOST_NOTES = 1_000


class _EssayRows(TextTable):
    def cell(self, row: int, column: int) -> str:
        """An essay's preview starts below its heading, which is found only for the rows on screen."""
        text = super().cell(row, column)
        return text[essay_start(text, "") :] if self.headers[column] == "Essay" else text


class PreviewTabs(QTabWidget):
    def __init__(self) -> None:
        super().__init__()
        self._texts: list[str] = []
        self.essays = _EssayRows((), ())
        self.view = table_view(self.essays, "Essays as they were read")
        self.text = read_only_text("The selected essay")
        self.text.setFixedHeight(110)
        self.matches = MatchTable()
        self.notes = read_only_text("What was not read, and what to check")
        self.addTab(frame(column(4, self.view, self.text, grow=self.view)), "Essays")
        self.addTab(frame(column(4, self.matches)), "Matches")
        self.addTab(frame(column(4, self.notes)), "Notes")
        self.view.selectionModel().currentRowChanged.connect(self._show_text)

    def present(self, preview: Preview) -> None:
        if preview.essays or preview.table is None:
            self._present_essays(preview)
        else:
            self._present_cells(preview.table)
        self.setTabText(ESSAYS, f"Essays ({len(preview.essays):,})" if preview.essays else "The file")
        self.setTabVisible(MATCHES, preview.join is not None)
        if preview.join:
            self._present_matches(preview, preview.join)
        notes = [f"Not read: {skip.where}\n{skip.reason} {skip.remedy}" for skip in preview.skipped] + preview.warnings
        self.notes.setPlainText("\n\n".join(at_most(notes, _MOST_NOTES)))
        self.setTabText(NOTES, f"Notes ({len(notes):,})")
        self.setTabVisible(NOTES, bool(notes))

    def _present_essays(self, preview: Preview) -> None:
        essays, grades = preview.essays, preview.columns
        fields = {}
        if preview.has_own_ids or not any(essay.name for essay in essays):
            fields["ID"] = [essay.id for essay in essays]
        if any(essay.name for essay in essays):
            fields["Name"] = [essay.name for essay in essays]
        headers, cells = list(fields), list(fields.values())
        for number, graded in enumerate(grades, 1):
            name = f"Q{number}" if graded.question else shorten(graded.criterion, 14)
            headers.append("Grade" if len(grades) == 1 else name)
            cells.append([_grade(graded, essay) for essay in essays])
        if not grades and preview.written:
            headers.append("Grade as written")
            cells.append([_written(preview, essay) for essay in essays])
        self._texts = [f"({extent('', essay.pages)})" if essay.pages else essay.text for essay in essays]
        shown = [preview_of(text) or "(blank)" for text in self._texts]
        self._fill([*headers, "Answers" if preview.questions else "Essay"], list(zip(*cells, shown, strict=True)))

    def _present_cells(self, table: Table) -> None:
        """So that the teacher can see which column to choose."""
        self._texts = []
        headers = ["Row", *(shorten(name, 24) for name in table.labels)]
        self._fill(headers, [(str(row.number), *row.cells) for row in table.rows])

    def _fill(self, headers: list[str], rows: list[tuple[str, ...]]) -> None:
        current = self.view.currentIndex().row()
        self.essays.replace(headers, rows)
        fit_columns(self.view)
        self.text.setVisible(bool(self._texts))
        self.view.setCurrentIndex(self.essays.index(current if 0 <= current < len(rows) else 0, 0))

    def _show_text(self) -> None:
        at = self.view.currentIndex().row()
        self.text.setPlainText(self._texts[at] if 0 <= at < len(self._texts) else "")

    def _present_matches(self, preview: Preview, join: Join) -> None:
        grades = [(_written(preview, essay),) for essay in preview.essays]
        self.matches.present(join.matching, "In the grade sheet", ("Grade",), grades)
        self.setTabText(MATCHES, f"Matches ({len(join.matched):,} of {len(grades):,})")


def _grade(graded: GradeColumn, essay: Essay) -> str:
    return graded.scale.format(graded.grades[essay.id]) if essay.id in graded.grades else ""


def _written(preview: Preview, essay: Essay) -> str:
    return preview.written[essay.id].text if essay.id in preview.written else ""
