"""What rescoring would change, shown before it changes."""

from collections.abc import Collection

from PySide6.QtWidgets import QWidget

from aes_desk.storage.state import Snapshot
from aes_desk.ui.common.open_project import OpenProject
from aes_desk.ui.widgets.dialogs import Dialog
from aes_desk.ui.widgets.tables import TextTable, table_view


class RescoreDialog(Dialog):
    def __init__(
        self, parent: QWidget, project: OpenProject, snapshot: Snapshot, only: Collection[int] | None = None
    ) -> None:
        changes = project.assignment.scores.changes(snapshot, only)
        super().__init__(parent, "Use the new scores?", changes.sentence, width=620)
        self._project, self._snapshot, self._only = project, snapshot, only
        criteria = project.assignment.rubric.criteria
        rows = [
            (
                project.name(change.essay),
                criteria[change.criterion].name,
                criteria[change.criterion].scale.format(change.old),
                criteria[change.criterion].scale.format(change.new),
                "You had accepted it" if change.accepted else "",
            )
            for change in changes.changed
        ]
        self.model = TextTable(("Student", "Criterion", "Now", "New", ""), rows, self)
        if rows:
            table = table_view(self.model, "Scores that would change")
            table.setColumnHidden(1, len(criteria) == 1)
            for section, width in enumerate((160, 110, 70, 70)):
                table.setColumnWidth(section, width)
            table.setMinimumHeight(280)
            self.body.addWidget(table)
        self.add_button("Keep the old scores", self.reject)
        self.add_button("Use the new scores", self._keep, "primary")

    def _keep(self) -> None:
        if self._project.attempt(lambda: self._project.assignment.scores.keep(self._snapshot, self._only), "Rescored"):
            self.accept()
