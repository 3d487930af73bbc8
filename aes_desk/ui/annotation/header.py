"""Above an essay: whose it is, its tools, and a warning if it is no essay or was not read whole."""

from PySide6.QtWidgets import QMenu, QWidget

from aes_desk.text.quiz import without_headings
from aes_desk.ui.common.open_project import OpenProject
from aes_desk.ui.widgets.buttons import button, tool_button
from aes_desk.ui.widgets.layout import column, row
from aes_desk.ui.widgets.notices import Banner
from aes_desk.ui.widgets.text import OneLine
from aes_desk.values.pages import extent


class EssayHeader(QWidget):
    def __init__(self, project: OpenProject) -> None:
        super().__init__()
        self._project = project
        self.name = OneLine(role="heading")
        self.detail = OneLine(role="caption")
        self.highlight_button = tool_button("marker", "Highlight the selected words")
        self.marks_button = tool_button("spellcheck", "Show the machine’s marks and drafts")
        self.marks_button.setCheckable(True)
        self.marks_button.clicked.connect(project.preferences.set_show_marks)
        self.argument_button = tool_button("format-list-group", "Show the argument in the margin")
        self.argument_button.setCheckable(True)
        self.argument_button.clicked.connect(project.preferences.set_show_argument)
        self.drafts_button = tool_button("file-compare", "Compare with the earlier draft (Ctrl+D)")
        self.menu = QMenu(self)
        more = tool_button("dots-horizontal", "More for this essay")
        more.setMenu(self.menu)
        self.previous_button = tool_button("chevron-left", "Previous essay (←)")
        self.next_button = tool_button("chevron-right", "Next essay (→)")
        words = column(self.name, self.detail, spacing=1)
        switches = (self.marks_button, self.argument_button)
        tools = (self.drafts_button, self.highlight_button, *switches, more, 8, self.previous_button, self.next_button)
        self.setLayout(row(words, *tools, spacing=2, grow=words))
        self.setContentsMargins(20, 9, 10, 9)

    def describe(self, key: int, status: str) -> None:
        essay = self._project.assignment.essays[key]
        words = extent(without_headings(essay.text), essay.pages)
        for each in (self.highlight_button, self.marks_button):
            each.setEnabled(not essay.pages)
        self.name.setText(self._project.name(key, in_full=True))
        earlier = len(self._project.assignment.revisions.drafts(key))
        self.detail.setText((f"Draft {earlier + 1} · " if earlier else "") + f"{words} · {status}")
        self.drafts_button.setVisible(earlier > 0)
        self.marks_button.setChecked(self._project.preferences.show_marks)
        self.argument_button.setChecked(self._project.preferences.show_argument)
        self.argument_button.setEnabled(self._project.preferences.show_marks and not essay.pages)


class NotEssayBanner(Banner):
    def __init__(self, project: OpenProject) -> None:
        toggle = button("", self._toggle, "quiet")
        super().__init__(toggle, inset=True)
        self._project, self._key, self.button = project, -1, toggle

    def show_essay(self, key: int) -> None:
        self._key, assignment = key, self._project.assignment
        essay, cause = assignment.essays[key], assignment.essays.not_essays().get(key)
        if cause:
            self.say(f"{cause} It is left for you to grade.", "warning", "Not an essay")
        elif essay.notice:
            self.say(essay.notice, *(("info",) if essay.pages else ("warning", "Check the student's file")))
        else:
            self.say("You said that this is an essay, so it is scored." if essay.confirmed else "")
        self.button.setText("Leave it unscored" if essay.confirmed else "It is an essay")
        self.button.setVisible(essay.confirmed or bool(cause and essay.text))

    def _toggle(self) -> None:
        assignment, key = self._project.assignment, self._key
        is_essay = not assignment.essays[key].confirmed
        saying = "Counted as an essay" if is_essay else "Left unscored"
        self._project.attempt(lambda: assignment.essays.confirm(key, is_essay), saying)
