"""What to reteach, on screen."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtWidgets import QLayout, QWidget

from aes_desk.jobs.worker import Reply
from aes_desk.reports.reteach import CAVEAT, NeedLine, Reteaching, ReteachPages, reteach_pages, reteaching
from aes_desk.ui.common.open_project import OpenProject
from aes_desk.ui.export.exports import Exports
from aes_desk.ui.widgets.buttons import button
from aes_desk.ui.widgets.layout import STRETCH, clear, column, row, rule, scrolled
from aes_desk.ui.widgets.text import OneLine, label, paragraph


class ReteachPage(QWidget):
    def __init__(self, project: OpenProject, exports: Exports) -> None:
        super().__init__()
        self._project = project
        self._pages: ReteachPages | None = None
        self._columns = row(spacing=26, margin=16)
        caveat = OneLine(CAVEAT, "muted")
        self.save_button = button("Save to print…", lambda: self._save(exports))
        top = row(8, caveat, self.save_button, margin=8, grow=caveat)
        self.setLayout(column(top, rule(), scrolled(self._columns), spacing=0))

    def refresh(self) -> None:
        project = self._project
        self.save_button.setEnabled(False)
        if project.marks.waiting:
            project.files.cancel("reteach")
            self._say("This page fills in once every essay is read.")
            return
        if self._pages is None:
            self._say("Looking over the class…")
        work = partial(reteaching, project.assignment.state, project.marks.in_view())
        project.files.run("reteach", work, Reply(self._show, lambda failure: self._say(failure.message)))

    def _save(self, exports: Exports) -> None:
        if self._pages:
            exports.reteaching(self._pages)

    def _say(self, text: str) -> None:
        self._pages = None
        clear(self._columns)
        self._columns.addLayout(column(paragraph(text, "muted"), STRETCH))

    def _show(self, found: Reteaching) -> None:
        project = self._project
        essays, section = project.assignment.essays.all(), project.assignment.sections.chosen
        if any(key not in essays for need in (*found.gaps, *found.errors) for key in need.essays):
            return  # One was deleted meanwhile. The page is refreshed when it is next shown.
        self.save_button.setEnabled(True)
        pages = reteach_pages(found, " · ".join(filter(None, (project.assignment.title, section))), project.name)
        if pages == self._pages:
            return
        self._pages = pages
        clear(self._columns)
        skills = [
            column(paragraph(skill.title, "strong"), *(paragraph(each) for each in skill.examples), spacing=4)
            for skill in pages.skills
        ]
        parts: dict[str, Sequence[QLayout]]
        parts = {"Gaps": _needs(pages.gaps), "Errors": _needs(pages.errors), "Strong examples, without names": skills}
        for title, entries in parts.items():
            shown = entries or [column(paragraph("None found.", "muted"))]
            self._columns.addLayout(column(label(title, "heading"), *shown, STRETCH, spacing=14), 1)


def _needs(lines: Sequence[NeedLine]) -> list[QLayout]:
    entries: list[QLayout] = []
    for line in lines:
        title = paragraph(line.title, "strong")
        examples = [paragraph("; ".join(line.examples))] if line.examples else []
        top = row(title, label(line.share, "badge"), grow=title)
        entries.append(column(top, *examples, paragraph(line.who, "caption"), spacing=3))
    return entries
