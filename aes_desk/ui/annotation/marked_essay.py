"""The essay with everything that is drawn on it."""

from collections.abc import Sequence

from PySide6.QtCore import QSize, Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QLineEdit, QListWidget, QListWidgetItem, QWidget

from aes_desk.assignment.commenting.marks import decided
from aes_desk.assignment.quiz import findings_on
from aes_desk.storage.state import WHOLE_TASK, question_of
from aes_desk.text.annotation import Annotation
from aes_desk.text.quiz import answer_places
from aes_desk.ui.annotation.concerns import ConcernBanner
from aes_desk.ui.annotation.essay_view import show_shared
from aes_desk.ui.annotation.key_points import PointsPanel
from aes_desk.ui.annotation.mark_review import MarkBar, MarkReview, PassageView
from aes_desk.ui.annotation.marked_view import MarkedView
from aes_desk.ui.annotation.remarks import RemarksCard, RemarksDialog
from aes_desk.ui.common.open_project import OpenProject
from aes_desk.ui.common.page_view import PageArea, PageView
from aes_desk.ui.theme import icon
from aes_desk.ui.widgets.dialogs import Dialog
from aes_desk.ui.widgets.layout import column
from aes_desk.ui.widgets.text import named, shorten
from aes_desk.values.marks import Mark, MarkKind, MarkStatus, Remark, highlight, in_reading_order

_MOST_ROWS_SHOWN = 2.5


class NoteList(QListWidget):
    """Hidden while the essay has no highlight."""

    opened = Signal(object)
    removed = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self._highlights: Sequence[Mark] = ()
        self.setAccessibleName("Highlights and notes")
        self.setProperty("role", "notes")
        self.setIconSize(QSize(15, 15))
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.itemClicked.connect(lambda: self.opened.emit(self._highlights[self.currentRow()]))

    def show_highlights(self, text: str, highlights: Sequence[Mark]) -> None:
        self._highlights = highlights
        self.clear()
        for each in highlights:
            quote = f"“{shorten(text[each.start : each.end], 36)}”"
            self.addItem(QListWidgetItem(icon("marker", "warning"), f"{quote} — {each.note}" if each.note else quote))
        self.setVisible(bool(highlights))
        if highlights:
            self.setFixedHeight(round(self.sizeHintForRow(0) * min(len(highlights), _MOST_ROWS_SHOWN)) + 4)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self.currentRow() >= 0 and event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.opened.emit(self._highlights[self.currentRow()])
        elif self.currentRow() >= 0 and event.key() in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace):
            self.removed.emit(self._highlights[self.currentRow()])
        else:
            super().keyPressEvent(event)


class NoteDialog(Dialog):
    def __init__(self, parent: QWidget, project: OpenProject, key: int, highlight: Mark) -> None:
        quote = shorten(project.text(key)[highlight.start : highlight.end], 240)
        super().__init__(parent, "Highlight", f"“{quote}”")
        self._project, self._key, self._highlight = project, key, highlight
        self.note = named(QLineEdit(highlight.note), "Note")
        self.note.setPlaceholderText("A note for the student (optional)")
        self.body.addWidget(self.note)
        if highlight in project.assignment.feedback.highlights(key):
            self.buttons.insertWidget(0, self.add_button("Remove highlight", self._remove, "danger"))
        self.add_cancel_and("Save", self._save)
        self.note.setFocus()

    def _save(self) -> None:
        feedback, start, end = self._project.assignment.feedback, self._highlight.start, self._highlight.end
        if self._project.attempt(lambda: feedback.highlight(self._key, start, end, self.note.text())):
            self.accept()

    def _remove(self) -> None:
        if self._project.attempt(
            lambda: self._project.assignment.feedback.remove_highlight(self._key, self._highlight)
        ):
            self.accept()


_REMARKS_PAUSE_MS = 10


class MarkedEssay(QWidget):
    def __init__(self, project: OpenProject, is_blind: bool) -> None:
        """Blind, it shows nothing that the machine made of the essay, except a concern for its writer."""
        super().__init__()
        self._project, self._assignment, self._is_blind = project, project.assignment, is_blind
        self._key, self._question = self._shown = 0, WHOLE_TASK
        self._annotation = Annotation()
        self._remarks: tuple[Remark, ...] = ()
        self._is_drafting = self._missed_marks = False
        self._remarks_due = QTimer(self, singleShot=True, interval=_REMARKS_PAUSE_MS)
        self._remarks_due.timeout.connect(self._show_due_remarks)
        self.concern = ConcernBanner(project)
        self.card = RemarksCard()
        self.view = MarkedView(self.card)
        self.pages = PageView(project.files)
        self.pages.hide()
        self.pages.turned.connect(lambda page: project.attempt(lambda: self._assignment.paper.turn(self._key, page)))
        self.bar, self.passage = MarkBar(), PassageView()
        self.notes = NoteList()
        self.points = PointsPanel(project)
        self.mark_review = mark_review = MarkReview(self, project, self._follow_choice)
        below = self.passage.panel, self.points, self.notes, self.bar
        shown = column(self.view, self.pages, spacing=0)
        self.setLayout(column(self.concern, shown, *below, spacing=0, grow=shown))
        self.notes.opened.connect(self._edit)
        self.notes.removed.connect(self._remove)
        self.points.moved.connect(lambda: mark_review.choose(None))
        self.points.moved.connect(self._reveal_point)
        self.view.clicked.connect(mark_review.choose)
        self.view.clicked.connect(self.points.choose_mark)
        self.view.margin.clicked.connect(self._margin_clicked)
        self.bar.next_button.clicked.connect(lambda: mark_review.step(1))
        self.bar.accept_button.clicked.connect(lambda: mark_review.decide(MarkStatus.ACCEPTED))
        self.bar.reject_button.clicked.connect(lambda: mark_review.decide(MarkStatus.REJECTED))
        self.bar.menu.aboutToShow.connect(lambda: mark_review.fill(self.bar.menu))
        self.card.approve_button.clicked.connect(self.toggle_approval)
        self.card.edit_button.clicked.connect(self.edit_remarks)
        self.card.comment_chosen.connect(self._add_comment)
        project.marked.connect(self._arrived)
        project.drafted.connect(self._drafted)

    @property
    def reader(self) -> MarkedView | PageArea:
        """Whichever shows the essay."""
        return self.pages.area if self.pages.area.pages else self.view

    def show_essay(self, key: int) -> None:
        project, moved, had_keyboard = self._project, key != self._key, self.reader.hasFocus()
        self._key = key
        self.pages.show_pages(self._assignment.essays[key].pages)
        self.view.setVisible(self.reader is self.view)
        if had_keyboard:
            self.reader.setFocus()
        if moved:
            self.card.hide()
        self.view.show_text(project.text(key), project.preferences.text_size)
        if moved:
            self.view.rewind()
        project.marks.want(key)
        if moved:
            self._show_annotation()
            self._remarks = ()
            self.show_remarks_soon()
        else:
            self.show_marks()

    def show_question(self, question: int) -> None:
        """Its key points, and the answer to it."""
        if (self._key, question) == self._shown or self._key not in self._assignment.essays.all():
            return
        self._shown, self._question = (self._key, question), question
        self._show_annotation()
        for asked, place in zip(self._assignment.setup.questions, answer_places(self.view.text), strict=False):
            if asked == question:
                self.view.scroll_to(place.start)

    def show_marks(self) -> None:
        self._show_annotation()
        if not self._remarks_due.isActive():
            self._show_remarks()

    def show_marks_soon(self) -> None:
        """What else has changed is painted first."""
        QTimer.singleShot(_REMARKS_PAUSE_MS, self, lambda: self._arrived(self._key))

    def show_remarks_soon(self) -> None:
        """The essay is painted first."""
        self._remarks_due.start()

    def toggle_approval(self) -> None:
        project, remarks, key = self._project, self._assignment.remarks, self._key
        if self._is_blind:
            return
        self._catch_up()
        if remarks.approved(key) is not None:
            project.attempt(lambda: remarks.withdraw([key]), "The feedback is a draft again")
        elif self._remarks:
            saying = f"Feedback approved for {project.name(key)}"
            project.attempt(lambda: remarks.approve({key: self._remarks}, project.marks.annotations), saying)
            self.view.reveal_footer()
        else:
            project.said.emit("There is no draft feedback for this essay.")

    def edit_remarks(self) -> None:
        self._catch_up()
        if self._remarks:
            self.view.setFocus()
            RemarksDialog(self, self._project, self._key, self._remarks).open()

    def highlight_selection(self) -> None:
        start, end = self.view.selected()
        if start == end:
            how = "Select some words first: drag over them, or press Shift+↓ for a sentence."
            self._project.said.emit(how if self.reader is self.view else "Paper takes no highlights. Write a comment.")
            return
        same = [
            each for each in self._assignment.feedback.highlights(self._key) if (each.start, each.end) == (start, end)
        ]
        self._edit(same[0] if same else highlight(start, end))

    def compare_shared(self, mark: Mark | None = None) -> None:
        """With the classmate who has this passage, or else the closest."""
        classmates = self._project.marks.classmates(self._key)
        if (chosen := mark if mark in classmates else next(iter(classmates), None)) is not None:
            show_shared(self, self._project, self._key, classmates[chosen])
        else:
            self._project.said.emit("No passage that this essay shares with a classmate has been found.")

    def showEvent(self, event: QShowEvent) -> None:
        if self._missed_marks:
            self._arrived(self._key)
        else:
            self.show_remarks_soon()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.points.fit_into(self.height() // 4)

    @property
    def _asked(self) -> int:
        return question_of(self._assignment.state, self._question)

    @property
    def _shows_marks(self) -> bool:
        return self._project.preferences.show_marks and not self._is_blind and self.reader is self.view

    def _arrived(self, key: int) -> None:
        # A hidden pane may still hold an essay that was deleted elsewhere.
        if key == self._key and key in self._assignment.essays.all():
            self._missed_marks = not self.isVisible()
            if self.isVisible():
                self.show_marks()

    def _drafted(self, key: int) -> None:
        if key == self._key and self.isVisible():
            self._show_due_remarks()

    def _show_annotation(self) -> None:
        project, key = self._project, self._key
        self._annotation = decided(self._assignment.state, key, project.marks.annotations.get(key, Annotation()))
        kinds = {MarkKind.LANGUAGE, MarkKind.QUOTATION, MarkKind.SET_ASIDE} if self._shows_marks else set()
        kinds |= {MarkKind.ARGUMENT} if kinds and project.preferences.show_argument else set()
        self.mark_review.follow(key, [mark for mark in self._annotation.marks if mark.kind in kinds])
        self.concern.show_essay(key)
        self.notes.show_highlights(project.text(key), self._assignment.feedback.highlights(key))
        findings = findings_on(self._assignment.state, self._annotation, self._asked)
        self.points.show_points(key, findings if self._shows_marks else None, self._asked)
        needs_margin = not self.points.isHidden() or project.marks.needs_margin(project.preferences.show_argument)
        self.view.show_margin(self._shows_marks and needs_margin)
        self.bar.setVisible(self._shows_marks)
        self._draw()

    def _draw(self) -> None:
        project, mark_review, text = self._project, self.mark_review, self.view.text
        always = [mark for mark in self._annotation.marks if mark.kind in (MarkKind.HIGHLIGHT, MarkKind.CONCERN)]
        always += [mark for mark in self._annotation.marks if mark.kind is MarkKind.SHARED and self._shows_marks]
        copied = self._annotation.borrowed if self._shows_marks else ()
        marks = in_reading_order([*always, *mark_review.marks, *self.points.marks.values()])
        self.view.show_marks(marks, mark_review.chosen or self.points.chosen, copied)
        passage = self._assignment.key_points.task(self._asked).passage
        self.passage.follow(mark_review.chosen, text, passage, self._annotation.language)
        scale = self._assignment.rubric.criteria[0].scale
        if mark_review.chosen:
            self.bar.present(text, mark_review.chosen, scale)
        elif not text.strip() or self._key in self._assignment.essays.not_essays():
            self.bar.say("There is no essay here to mark.")
        elif self._key in project.marks.annotations:
            outline = self._annotation.outline if project.preferences.show_argument else None
            self.bar.summarise(text, mark_review.marks, outline, scale, self._annotation.language)
        else:
            self.bar.say(project.marks.failure or "Reading this essay…")

    def _follow_choice(self) -> None:
        self._draw()
        if self.mark_review.chosen:
            self.view.reveal(self.mark_review.chosen)

    def _reveal_point(self) -> None:
        if self.points.chosen:
            self.view.reveal(self.points.chosen)

    def _catch_up(self) -> None:
        if self._remarks_due.isActive() or self._is_drafting:
            self._show_remarks(at_once=True)

    def _show_due_remarks(self) -> None:
        if self._key in self._assignment.essays.all():
            self._show_remarks()

    def _show_remarks(self, at_once: bool = False) -> None:
        self._remarks_due.stop()
        remarks, key, annotations = self._assignment.remarks, self._key, self._project.marks.annotations
        approved = None if self._is_blind else remarks.approved(key)
        offers = self._shows_marks and key in annotations
        found = approved if approved is not None else self._project.draft(key, at_once) if offers else ()
        self._is_drafting = found is None
        if found is None:
            return
        self._remarks = found
        from_bank = remarks.from_bank(key, annotations) if offers else []
        self.card.show_remarks(self._remarks, approved is not None, from_bank, self._assignment.rubric.criteria)
        self.view.fit_footer()

    def _add_comment(self, comment: str) -> None:
        self._project.save_wanted.emit()
        self._project.attempt(lambda: self._assignment.feedback.insert_from_bank([self._key], comment))

    def _margin_clicked(self, mark: Mark) -> None:
        if mark.kind is MarkKind.SET_ASIDE:
            self.mark_review.set_status(mark, MarkStatus.REJECTED)
        elif mark.kind is MarkKind.POINT:
            self.points.choose_mark(mark)
        elif mark.kind is MarkKind.SHARED:
            self.compare_shared(mark)
        else:
            self.mark_review.choose(mark)

    def _edit(self, mark: Mark) -> None:
        self.view.select(mark.end, mark.end)
        self.view.setFocus()
        NoteDialog(self, self._project, self._key, mark).open()

    def _remove(self, mark: Mark) -> None:
        self.view.setFocus()
        self._project.attempt(lambda: self._assignment.feedback.remove_highlight(self._key, mark))
