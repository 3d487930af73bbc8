"""The Grade step: the list of essays, the essay at hand, and the tabs beside it."""

from itertools import islice
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QFrame, QStackedLayout, QStackedWidget, QTabWidget

from aes_desk.assignment.essays import Show
from aes_desk.assignment.session import Change
from aes_desk.ui.annotation.pane import AnnotationPane
from aes_desk.ui.common.essay_table import EssayTable, Role, SearchControls
from aes_desk.ui.common.open_project import OpenProject
from aes_desk.ui.common.screen import Screen, no_essays_yet, remembered_splitter
from aes_desk.ui.grade.answers import AnswerGrading
from aes_desk.ui.grade.live_panel import LivePanel
from aes_desk.ui.grade.standards import Consistency, Descriptors, Examples
from aes_desk.ui.theme import colours, icon
from aes_desk.ui.widgets.buttons import button
from aes_desk.ui.widgets.fields import narrow_box
from aes_desk.ui.widgets.layout import card, column, frame, rule
from aes_desk.ui.widgets.tables import table_view
from aes_desk.ui.widgets.text import OneLine, named, tooltip
from aes_desk.values.rubric import weighted_total

_FILTERS = (Show.ALL, Show.UNGRADED, Show.GRADED, Show.SKIPPED, Show.COMMENTED)
_NAME, _GRADE = range(2)
_ROWS_AHEAD, _MEASURED, _GROUPS_WIDTH = 4, 200, 270
_WHY_SUGGESTED = "Essays are suggested in a shuffled order, so that those you grade are a fair sample of the class."


class _Model(EssayTable):
    only: int | None = None
    """The criterion that is being graded down the class."""

    def cell(self, key: int, column: int) -> str:
        if column == _NAME:
            return self.project.name(key)
        grades = self.assignment.grading.grades(key)
        criteria = self.assignment.rubric.criteria
        if self.only is not None:
            grades, criteria = grades[self.only :][:1], criteria[self.only :][:1]
        given = [grade for grade in grades if grade is not None]
        if not given:
            return "skip" if self.assignment.grading.is_skipped(key) else self.assignment.grading.off_scale(key)
        if left := len(grades) - len(given):
            return f"{left} to do"
        return criteria[0].scale.format(given[0]) if len(grades) == 1 else f"{weighted_total(criteria, given):g}"

    def style(self, key: int, column: int, role: int) -> Any:
        if role == Role.DecorationRole and column == _NAME:
            grading = self.assignment.grading
            is_graded = grading.is_graded(key) or (self.only is not None and self.cell(key, _GRADE) not in ("", "skip"))
            return icon("check-circle", "good") if is_graded else icon("circle-outline", "outline")
        if role == Role.TextAlignmentRole and column == _GRADE:
            return Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
        return QColor(colours().muted) if role == Role.ForegroundRole and column == _GRADE else None


class EssayList(QFrame):
    chosen = Signal(int)

    def __init__(self, project: OpenProject) -> None:
        super().__init__()
        self._assignment = project.assignment
        self._order: list[int] = []
        self._current: int | None = None
        self.count = OneLine(role="heading")
        self.search = SearchControls(self, project, _FILTERS)
        self.model = _Model(project)
        self.model.fill([], ("Essay", "Grade"))
        self.view = table_view(self.model, "Essays", stretch_first=True)
        self.view.setProperty("role", "bare")
        self.view.horizontalHeader().hide()
        self._nothing = OneLine("No essay matches.", "muted")
        self.suggest_button = button("Go to suggested essay", role="quiet", icon="arrow-right-circle-outline")
        self.suggest_button.setToolTip(tooltip(_WHY_SUGGESTED))
        self.group_button = button("Grade by answer", role="quiet", icon="format-list-group")
        buttons = column(self.suggest_button, self.group_button, spacing=0, margin=4)
        self.scope = narrow_box("What to grade")
        self.scope.setToolTip(tooltip("With one criterion chosen, each grade takes you to the next essay."))
        top = column(self.count, self.scope, self.search.query, self.search.filter, self._nothing, spacing=6, margin=10)
        self.setProperty("role", "card")
        self.setLayout(column(top, rule(), self.view, rule(), buttons, spacing=0))
        self.setMinimumWidth(180)
        self.search.changed.connect(self._list)
        self.view.selectionModel().selectionChanged.connect(self._selected)

    def refresh(self, change: Change) -> None:
        if change & (Change.ESSAYS | Change.STUDENTS):
            self._order = self._assignment.sections.narrowed(self._assignment.grading.order())
        if change & Change.RUBRIC:
            self._offer_criteria([criterion.name for criterion in self._assignment.rubric.criteria])
        # No wider than what it holds, since the names need the room.
        if change & (Change.ESSAYS | Change.RUBRIC | Change.GRADES | Change.SKIPS):
            state = self._assignment.state
            begun = islice({*state.skips, *(key for key, _ in state.grades)}, _MEASURED)
            cells = {"00", *(self.model.cell(key, _GRADE) for key in begun)}
            self.view.setColumnWidth(_GRADE, min(max(map(self.fontMetrics().horizontalAdvance, cells)) + 22, 76))
        graded = len(self._assignment.grading.graded(self.model.only).intersection(self._order))
        self.count.setText(f"{graded:,} of {len(self._order):,} graded")
        self._list()

    def select(self, key: int | None) -> None:
        moved, self._current = key != self._current and not self.view.hasFocus(), key
        if (row := self.model.row_of(key)) >= 0:
            self.view.selectRow(row)
            if moved:
                # Keep what comes next in sight.
                self.view.scrollTo(self.model.index(min(row + _ROWS_AHEAD, len(self.model.keys) - 1), _NAME))
                self.view.scrollTo(self.model.index(row, _NAME))
        else:
            self.view.clearSelection()

    def beside(self, key: int, step: int) -> int | None:
        """The listed essay after or before one that may itself have left the list."""
        listed, place = set(self.model.keys), self._order.index(key)
        onward = self._order[place + 1 :] if step > 0 else reversed(self._order[:place])
        return next((other for other in onward if other in listed), None)

    def _offer_criteria(self, names: list[str]) -> None:
        chosen = self.scope.currentData()
        self.scope.clear()
        self.scope.addItem("Every criterion")
        for name in names if len(names) > 1 else ():
            self.scope.addItem(f"Only {name}", name)
        self.scope.setVisible(len(names) > 1)
        self.set_only(max(self.scope.findData(chosen), 0) - 1)

    def set_only(self, criterion: int) -> None:
        """Less than 0 for all of them."""
        self.scope.setCurrentIndex(criterion + 1)
        self.model.only = criterion if criterion >= 0 else None

    def _list(self) -> None:
        keys = self._order
        if self.search.is_narrowing:
            matches = set(self.search.matches())
            keys = [key for key in keys if key in matches]
        self.model.fill(keys, self.model.headers)
        self._nothing.setVisible(not keys)
        self.select(self._current)

    def _selected(self) -> None:
        for index in self.view.selectionModel().selectedRows():
            if (key := self.model.keys[index.row()]) != self._current:
                self.chosen.emit(key)


class GradeStep(Screen):
    def __init__(self, project: OpenProject, pane: AnnotationPane) -> None:
        super().__init__(project)
        self.key = self.assignment.place.essay
        self.list = EssayList(project)
        self.pane = pane
        self.answers = AnswerGrading(self, project)
        self._by_answer: bool | None = None
        """None until the teacher chooses."""
        self._is_described = False
        self._lists, self._panes = QStackedWidget(), QStackedWidget()
        for stack, pages in (
            (self._lists, (self.list, self.answers.list)),
            (self._panes, (self.pane, self.answers.pane)),
        ):
            for page in pages:
                stack.addWidget(page)
        self.live = LivePanel(project)
        self.examples = Examples(project)
        self.consistency = Consistency(project)
        self.descriptors = Descriptors(project)
        self.tabs = named(QTabWidget(), "Beside the essay")
        tabs = {
            "Rubric": self.descriptors,
            "Trust": self.live,
            "Examples": self.examples,
            "Consistency": self.consistency,
        }
        for title, tab in tabs.items():
            self.tabs.addTab(tab, title)
        self.tabs.setCurrentWidget(self.live)
        self.tabs.tabBar().setProperty("role", "tight")
        self.live.brief.setContentsMargins(14, 0, 14, 0)
        brief = frame(column(rule(), self.live.brief, 0, spacing=6))
        brief.hide()
        self.tabs.currentChanged.connect(lambda: brief.setVisible(self.tabs.currentWidget() is not self.live))
        side = card(3, self.tabs, brief, margin=0, spacing=0)
        side.setMinimumWidth(280)
        splitter = remembered_splitter(project, "grade", (self._lists, 230), (self._panes, 610), (side, 320))
        self._stack = QStackedLayout(self)
        self._stack.addWidget(no_essays_yet(project, "pencil-outline", "Nothing to grade yet"))
        self._stack.addWidget(frame(column(splitter, margin=10)))
        self.pane.keys.watch(self.list.view)
        self.list.chosen.connect(self.show_essay)
        self.list.view.clicked.connect(self.pane.take_keyboard)
        self.list.search.query.returnPressed.connect(self._open_first_match)
        self.list.suggest_button.clicked.connect(self._suggest)
        self.list.group_button.clicked.connect(lambda: self._choose_view(True))
        self.answers.student_wanted.connect(self._show_student)
        self.answers.moved.connect(self._follow_criterion)
        self.consistency.chosen.connect(self._show_student)
        self.tabs.tabBarClicked.connect(self.take_keyboard)
        self.tabs.tabBar().setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.pane.finished.connect(self._finished)
        self.pane.grade_bar.graded.connect(self._graded)
        self.list.scope.activated.connect(lambda entry: self.grade_only(entry - 1))
        self.descriptors.evidence_chosen.connect(self.take_keyboard)
        project.criterion_wanted.connect(self.grade_only)
        self.pane.skipped.connect(self._skip)
        self.pane.moved.connect(self._move)
        self.pane.grade_bar.activated.connect(self._follow_criterion)
        project.revisited.connect(self._revisit)

    def refresh(self, change: Change) -> None:
        essays = self.assignment.essays.all()
        self._stack.setCurrentIndex(int(bool(essays)))
        self._offer_rubric()
        quiz = self.assignment.quiz
        if change & (Change.ESSAYS | Change.SETUP):
            self.list.group_button.setVisible(quiz.can_group)
        by_answer = not self.list.group_button.isHidden() and (
            quiz.is_quiz if self._by_answer is None else self._by_answer
        )
        for stack in (self._lists, self._panes):
            stack.setCurrentIndex(int(by_answer))
        self._lists.setMinimumWidth(_GROUPS_WIDTH * by_answer)
        # The hidden list can miss grades, as `_choose_view` refreshes everything.
        if change & ~Change.GRADES or not by_answer:
            self.list.refresh(change)
        if not essays:
            return
        if by_answer:
            self.answers.refresh(change)
            return
        if self.key is None or self.key not in self.assignment.sections.in_view():
            suggested = self._next_essay()
            self.key = min(self.assignment.sections.in_view()) if suggested is None else suggested
        if self.key != self.pane.key:
            self.show_essay(self.key)
        else:
            self.pane.refresh(change)
        if change & (Change.MODEL | Change.RUBRIC):
            self._follow_criterion()
        self.list.suggest_button.setEnabled(self.assignment.grading.count(self.list.model.only) < len(essays))

    def show_essay(self, key: int) -> None:
        self.key = key
        if key not in self.assignment.sections.in_view():
            # As when undo leads to an essay of another section.
            self.project.choose_section("")
        self.pane.show_essay(key)
        if self.list.model.only is not None:
            self.pane.grade_bar.activate(self.list.model.only)
        self.list.select(key)
        self.project.remember(essay=key)

    def grade_only(self, criterion: int) -> None:
        """Down the class, from the first essay that lacks it. Less than 0 returns to grading whole essays."""
        self._choose_view(False)
        self.list.set_only(criterion)
        self.list.refresh(Change.GRADES)
        is_done = self.pane.key in self.assignment.grading.graded(self.list.model.only)
        following = self._next_essay() if is_done else None
        self.show_essay(self.pane.key if following is None else following)
        self.take_keyboard()

    def take_keyboard(self) -> None:
        (self.answers if self._panes.currentIndex() else self.pane).take_keyboard()

    def start_search(self) -> None:
        self._choose_view(False)
        self.list.search.start_search()

    def _choose_view(self, by_answer: bool) -> None:
        if by_answer != bool(self._panes.currentIndex()):
            self.project.save_wanted.emit()
            self._by_answer = by_answer
            self.refresh(~Change(0))
            self.take_keyboard()

    def _show_student(self, key: int | None) -> None:
        self._choose_view(False)
        if key is not None:
            self.show_essay(key)

    def _offer_rubric(self) -> None:
        """Its tab comes to the front when there is first something to read in it."""
        criteria = self.assignment.rubric.criteria
        was_described, self._is_described = self._is_described, any(each.is_described for each in criteria)
        self.tabs.setTabVisible(0, self._is_described or not (len(criteria) == 1 or self.assignment.quiz.is_quiz))
        if self._is_described and not was_described:
            self.tabs.setCurrentIndex(0)

    def _next_essay(self, after: int | None = None) -> int | None:
        return self.assignment.grading.next_essay(after, self.assignment.sections.in_view(), self.list.model.only)

    def _finished(self) -> None:
        if self.list.model.only is None:
            self._advance()

    def _graded(self, criterion: int, level: float) -> None:
        """The pane has saved the grade by now, or said why it could not."""
        if (only := self.list.model.only) is not None:
            self.pane.grade_bar.activate(only)
            if criterion == only and self.assignment.grading.grades(self.pane.key)[only] == level:
                self._advance()

    def _advance(self) -> None:
        following = self.list.beside(self.pane.key, 1) if self.list.search.is_narrowing else None
        if following is None:
            following = self._next_essay(after=self.pane.key)
        if following is None:
            self.project.said.emit("No other essay is waiting for a grade.")
        else:
            self.show_essay(following)

    def _skip(self) -> None:
        key = self.pane.key
        saying = f"Skipped: {self.project.name(key)}"
        if self.assignment.grading.is_graded(key) or self.project.attempt(
            lambda: self.assignment.grading.skip(key), saying
        ):
            self._advance()

    def _move(self, step: int) -> None:
        if (key := self.list.beside(self.pane.key, step)) is not None:
            self.show_essay(key)

    def _suggest(self) -> None:
        if (key := self._next_essay()) is not None:
            self.show_essay(key)
        self.pane.take_keyboard()

    def _open_first_match(self) -> None:
        self.list.refresh(Change.GRADES)
        if self.list.model.keys:
            self.show_essay(self.list.model.keys[0])
            self.pane.take_keyboard()

    def _follow_criterion(self) -> None:
        key, criterion = self.pane.key, self.pane.grade_bar.active
        if self._panes.currentIndex():
            key, criterion = self.answers.key or -1, self.answers.criterion
        for tab in (self.descriptors, self.examples, self.consistency):
            tab.follow(key, criterion)

    def _revisit(self, key: int) -> None:
        if self.pane.isVisible():
            self.show_essay(key)
