"""Choosing the section to work on, from the side bar."""

from functools import partial

from PySide6.QtWidgets import QMenu, QToolButton, QWidget

from aes_desk.assignment.people.sections import NO_SECTION
from aes_desk.support.messages import counted
from aes_desk.ui.common.absences import AbsencesDialog
from aes_desk.ui.common.open_project import OpenProject
from aes_desk.ui.widgets.buttons import button
from aes_desk.ui.widgets.layout import column
from aes_desk.ui.widgets.menus import add_action
from aes_desk.ui.widgets.notices import Banner
from aes_desk.ui.widgets.text import no_mnemonic


class SectionChooser(QWidget):
    """A strip that says when only one section is shown, and the menu of `opener`. Both hide without a roster."""

    def __init__(self, project: OpenProject, opener: QToolButton) -> None:
        super().__init__()
        self._project, self._sections, self._opener = project, project.assignment.sections, opener
        self.menu = QMenu(opener)
        self.banner = Banner(button("Show all sections", partial(project.choose_section, ""), "quiet"))
        self.banner.layout().setContentsMargins(10, 0, 4, 0)  # type: ignore[union-attr]
        self.setLayout(column(self.banner))
        self.setContentsMargins(10, 6, 10, 0)
        opener.setMenu(self.menu)
        opener.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        self.menu.aboutToShow.connect(self._fill)
        project.changed.connect(self.refresh)

    def refresh(self) -> None:
        chosen = self._sections.chosen
        self._opener.setVisible(bool(self._project.assignment.state.roster))
        self.setVisible(bool(chosen))
        if chosen:
            absent = sum(each.is_sure for each in self._sections.not_handed_in())
            essays = counted(len(self._sections.in_view()), "essay") + (f", {absent:,} not handed in" if absent else "")
            unplaced = 0 if chosen == NO_SECTION else len(self._sections.essays.get(NO_SECTION, ()))
            rest = (
                f"Left out for having no section: {unplaced:,}."
                if unplaced
                else "Every section’s grades teach the machine."
            )
            self.banner.say(
                f"Only “{chosen}” is listed, scored and exported: {essays}. {rest}", "warning" if unplaced else "info"
            )

    def _fill(self) -> None:
        self.menu.clear()
        sizes = {"": len(self._project.assignment.essays.all())} | {n: len(k) for n, k in self._sections.essays.items()}
        for name, size in sizes.items():
            text = no_mnemonic(f"{name or 'All sections'} ({size:,})")
            action = add_action(self.menu, text, partial(self._project.choose_section, name))
            action.setCheckable(True)
            action.setChecked(name == self._sections.chosen)
            action.setEnabled(size > 0 or not name)
        self.menu.addSeparator()
        absences, title = self._sections.not_handed_in(), self._project.assignment.title
        text = f"Not handed in ({len(absences):,})…"
        add_action(self.menu, text, lambda: AbsencesDialog(self._opener.window(), title, absences).open())
