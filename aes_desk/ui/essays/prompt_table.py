"""The essays of one prompt."""

from aes_desk.storage.state import Role
from aes_desk.ui.common.essay_table import EssayTable
from aes_desk.ui.common.open_project import OpenProject
from aes_desk.ui.widgets.text import shorten

HEADERS = ("Student", "Words", "Begins")


class PromptTable(EssayTable):
    def __init__(self, project: OpenProject, role: Role) -> None:
        super().__init__(project)
        self._role = role
        self.fill([], HEADERS)

    def holds(self, key: int) -> bool:
        return key in self.assignment.essays.all(self._role)

    def cell(self, key: int, column: int) -> str:
        essay = self.assignment.essays.all(self._role)[key]
        if column == 0:
            if self._role is Role.CLASS:
                return self.project.name(key)
            return "Name hidden" if self.project.preferences.hide_names else essay.name or essay.id
        if column == 1:
            return f"{len(essay.text.split()):,}"
        return shorten(self.project.text(key, self._role), 120) or "(empty)"
