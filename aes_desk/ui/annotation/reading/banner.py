"""Above an essay: that it is no essay, or that part of its file was not read."""

from PySide6.QtWidgets import QWidget

from aes_desk.ui.common.open_project import OpenProject
from aes_desk.ui.widgets.buttons import button
from aes_desk.ui.widgets.layout import column
from aes_desk.ui.widgets.notices import Banner


class ReadingBanner(QWidget):
    def __init__(self, project: OpenProject) -> None:
        super().__init__()
        self._project, self._key = project, -1
        self.button = button("", self._toggle, "quiet")
        self.banner = Banner(self.button)
        self.setLayout(column(self.banner))
        self.setContentsMargins(12, 8, 12, 0)
        self.hide()

    def show_essay(self, key: int) -> None:
        self._key, assignment = key, self._project.assignment
        essay, cause = assignment.essays[key], assignment.essays.not_essays().get(key)
        if cause:
            self.banner.say(f"{cause} It is left for you to grade.", "warning", "Not an essay")
        elif essay.notice:
            self.banner.say(essay.notice, "warning", "Check the student's file")
        else:
            self.banner.say("You said that this is an essay, so it is scored." if essay.confirmed else "")
        self.button.setText("Leave it unscored" if essay.confirmed else "It is an essay")
        self.button.setVisible(essay.confirmed or bool(cause and essay.text))
        self.setVisible(bool(self.banner.text()))

    def _toggle(self) -> None:
        assignment, key = self._project.assignment, self._key
        is_essay = not assignment.essays[key].confirmed
        saying = "Counted as an essay" if is_essay else "Left unscored"
        self._project.attempt(lambda: assignment.essays.confirm(key, is_essay), saying)
