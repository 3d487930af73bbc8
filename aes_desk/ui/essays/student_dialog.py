"""Correcting whose an essay is."""

from PySide6.QtWidgets import QFormLayout, QLineEdit, QWidget

from aes_desk.support.errors import DeskError
from aes_desk.ui.common.open_project import OpenProject
from aes_desk.ui.widgets.buttons import button
from aes_desk.ui.widgets.dialogs import Dialog
from aes_desk.ui.widgets.layout import STRETCH, column, row, scrolled
from aes_desk.ui.widgets.text import label, named, paragraph, shorten
from aes_desk.values.identity import Identity

_INTRO = "The gradebook is matched on these. The essay keeps its grade, score and comments."
_GROUP = "If a group wrote it, each member gets its grade. To take a member off, empty their line."


class StudentDialog(Dialog):
    def __init__(self, parent: QWidget, project: OpenProject, key: int) -> None:
        super().__init__(parent, "Whose essay is this?", _INTRO, width=560)
        self._students, self._key = project.assignment.students, key
        essay, known = project.assignment.essays[key], self._students.authorship(key)
        self.name = named(QLineEdit(essay.name), "Name")
        self.id = named(QLineEdit(essay.id), "ID")
        self.other_ids = named(QLineEdit(", ".join(known.other_ids), placeholderText="Logins, addresses"), "Other IDs")
        fields = QFormLayout()
        for field in (self.name, self.id, self.other_ids):
            fields.addRow(label(field.accessibleName(), "muted"), field)
        self.members: list[tuple[QLineEdit, QLineEdit, Identity]] = []
        self._lines = column(spacing=6)
        self._list = scrolled(column(self._lines, STRETCH))
        self._list.hide()
        self.member_button = button("Add a group member", lambda: self._add_line(Identity(keys=("",))), "quiet", "plus")
        self.member_button.setAutoDefault(False)
        begins = paragraph(f"It begins: {shorten(essay.text, 150) or '(blank)'}", "caption")
        self.body.addLayout(column(begins, fields, self._list, row(self.member_button, STRETCH), spacing=10))
        self.body.addWidget(paragraph(_GROUP, "caption"))
        for member in known.members:
            self._add_line(member)
        self.add_button("Cancel", self.reject)
        self.save_button = self.add_button("Save", self._save, "primary")
        self.name.setFocus()

    def _add_line(self, member: Identity) -> None:
        name = named(QLineEdit(member.name, placeholderText="Member’s name"), "Member’s name")
        key = named(QLineEdit(member.keys[0], placeholderText="ID, if you know it"), "Member’s ID")
        self.members.append((name, key, member))
        self._lines.addLayout(row(name, key))
        self._list.setFixedHeight(min(len(self.members), 4) * (name.sizeHint().height() + 14))
        self._list.show()
        name.setFocus()

    def _save(self) -> None:
        writer = Identity(self.name.text(), (self.id.text(), *self.other_ids.text().split(",")))
        members = [
            Identity(name.text(), (key.text(), *(was.keys[1:] if name.text() == was.name else ())))
            for name, key, was in self.members
        ]
        try:
            self._students.correct(self._key, writer, members)
        except DeskError as error:
            self.problem.say(str(error), "danger")
        else:
            self.accept()
