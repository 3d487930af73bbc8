"""Asking before essays are deleted."""

from PySide6.QtWidgets import QWidget

from aes_desk.support.messages import counted
from aes_desk.ui.common.open_project import OpenProject
from aes_desk.ui.widgets.dialogs import confirm
from aes_desk.ui.widgets.text import shorten


def ask_to_delete(parent: QWidget, project: OpenProject, keys: list[int]) -> None:
    def delete() -> None:
        project.attempt(lambda: project.assignment.essays.delete(keys), f"Deleted {counted(len(keys), 'essay')}")

    what = f"the essay “{shorten(project.name(keys[0]), 60)}”" if len(keys) == 1 else counted(len(keys), "essay")
    text = (
        f"This removes {what} from the project file, with any grades, comments and highlights. "
        "Earlier backups still hold a copy; you can delete them under File › Backups."
    )
    if any(concern.essay in keys for concern in project.assignment.concerns.unread()):
        text += " A text that may tell of a child who needs help stays under Concerns until you have read it."
    project.settling.emit()
    confirm(parent, "Delete from the project?", text, "Delete", delete, "danger")
