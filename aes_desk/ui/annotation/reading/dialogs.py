"""Dialogs for reading beside the essay at hand: another essay, the task, the grade's history."""

from PySide6.QtWidgets import QWidget

from aes_desk.support.messages import counted
from aes_desk.ui.annotation.reading.essay_view import EssayView
from aes_desk.ui.common.open_project import OpenProject
from aes_desk.ui.widgets.dialogs import Dialog
from aes_desk.ui.widgets.layout import card, column, row, rule
from aes_desk.ui.widgets.tables import TextTable, table_view
from aes_desk.ui.widgets.text import OneLine


def compare(parent: QWidget, project: OpenProject, key: int, other: int, criterion: int = 0) -> None:
    """Shows the teacher's grades only, so that it cannot anchor them."""
    dialog = Dialog(parent, "Side by side")
    name, scale = (
        project.assignment.rubric.criteria[criterion].name,
        project.assignment.rubric.criteria[criterion].scale,
    )
    on = f" for {name}" if len(project.assignment.rubric.criteria) > 1 else ""
    sides = row(spacing=12)
    for each in (key, other):
        grade = project.assignment.grading.grades(each)[criterion]
        text = project.text(each)
        verdict = "Not graded by you" if grade is None else f"You gave {scale.format(grade)}{on}"
        detail = f"{verdict} · {counted(len(text.split()), 'word')}"
        sides.addWidget(_sheet(project, project.name(each), detail, text), 1)
    dialog.body.addLayout(sides)
    _open(dialog, 1100, 620)


def show_task(parent: QWidget, project: OpenProject) -> None:
    setup = project.assignment.setup
    dialog = Dialog(parent, "The task")
    view = EssayView()
    text = (
        f"{setup.task.text}\n\n{setup.task.passage}".strip() or "No task has been given. Paste it on the Essays step."
    )
    view.show_text(text, project.preferences.text_size)
    dialog.body.addWidget(card(view, margin=6))
    _open(dialog, 700, 520)


def show_history(parent: QWidget, project: OpenProject, key: int) -> None:
    events = project.assignment.grading.history(key)
    dialog = Dialog(parent, "Grade history", f"{project.name(key)}: {counted(len(events), 'change')}.")
    rows = [
        (
            f"{event.at.astimezone():%d %b %Y, %H:%M}",
            event.criterion,
            event.grade or "Cleared",
            event.origin.replace("_", " "),
        )
        for event in events
    ]
    table = table_view(TextTable(("When", "Criterion", "Grade", "How"), rows), "Grade history")
    table.setColumnWidth(0, 160)
    dialog.body.addWidget(table)
    _open(dialog, 580, 400)


def _sheet(project: OpenProject, title: str, detail: str, text: str) -> QWidget:
    view = EssayView()
    view.setAccessibleName(title)
    view.show_text(text, project.preferences.text_size - 1)
    heading = column(OneLine(title, "heading"), OneLine(detail, "muted"), spacing=2, margin=10)
    return card(heading, rule(), view, spacing=0, margin=6, grow=view)


def _open(dialog: Dialog, width: int, height: int) -> None:
    dialog.add_button("Close", dialog.accept, "primary")
    dialog.resize(width, height)
    dialog.open()
