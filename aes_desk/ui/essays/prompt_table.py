"""The essays of one prompt."""

from aes_desk.analysis.aside.rules import essay_start
from aes_desk.assignment.people.students import masked
from aes_desk.storage.state import StoredEssay, StoredSource
from aes_desk.ui.common.essay_table import EssayTable
from aes_desk.ui.widgets.text import shorten

HEADERS = ("Student", "Words", "Begins")


class ClassTable(EssayTable):
    def cell(self, key: int, column: int) -> str:
        if column == 0:
            members = self.assignment.students.authorship(key).members
            return self.project.name(key) + (f" +{len(members)}" if members else "")
        return _word_count(self.assignment.essays[key]) if column == 1 else _beginning(self.project.opening(key))


class SourceTable(EssayTable):
    source = StoredSource()

    def holds(self, key: int) -> bool:
        return key in self.source.essays

    def cell(self, key: int, column: int) -> str:
        essay, hidden = self.source.essays[key], self.project.preferences.hide_names
        if column == 0:
            return "Name hidden" if hidden else essay.name or essay.id
        if column == 1:
            return _word_count(essay)
        shown = masked(essay.text, essay.name) if hidden else essay.text
        return _beginning(shown[essay_start(essay.text, essay.name, self.source.task) :].lstrip())


def _word_count(essay: StoredEssay) -> str:
    return f"{len(essay.text.split()):,}"


def _beginning(text: str) -> str:
    return shorten(text, 120) or "(empty)"
