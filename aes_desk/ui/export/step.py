"""The Export step."""

from pathlib import Path

from PySide6.QtWidgets import QFrame, QGridLayout, QPushButton, QStackedLayout

from aes_desk.assignment.exporting import exported, last_exported, sheet_of
from aes_desk.assignment.scoring.scores import tally
from aes_desk.assignment.session import Change
from aes_desk.support.messages import counted, listed
from aes_desk.ui.common.essay_table import CountingPicker
from aes_desk.ui.common.open_project import OpenProject, Step
from aes_desk.ui.common.screen import AdviceBanner, Screen, no_essays_yet, page_header
from aes_desk.ui.export.exports import Exports
from aes_desk.ui.rubrics.evidence import KeptBanner
from aes_desk.ui.widgets.buttons import button, glyph
from aes_desk.ui.widgets.dialogs import show_folder
from aes_desk.ui.widgets.fields import Picker
from aes_desk.ui.widgets.layout import STRETCH, card, column, row, scrolled
from aes_desk.ui.widgets.notices import Banner
from aes_desk.ui.widgets.text import OneLine, label, paragraph

_ALL = "All essays"


class ExportStep(Screen):
    def __init__(self, project: OpenProject) -> None:
        super().__init__(project)
        self._folder = Path()
        self.summary = OneLine(role="muted")
        self.review_button = button("Review them", project.review_wanted.emit)
        self.unreviewed = Banner(self.review_button)
        self.by_hand = Banner(button("Grade them", self._grade_by_hand))
        self.kept = KeptBanner(project)
        self.incomplete = Banner(button("Go to Score", lambda: project.step_wanted.emit(Step.SCORE)))
        self.caution = AdviceBanner(project, only_cautions=True)
        self._folder_button = button("Open the folder", lambda: show_folder(self._folder), icon="folder-open-outline")
        self.outcome = Banner(self._folder_button)
        self.which = Picker("Export")
        self.which.setMaximumWidth(520)
        self.which.changed.connect(lambda: self.outcome.say(""))
        self.draft = Picker("Draft")
        self.draft.setFixedWidth(520)
        self.draft.changed.connect(lambda: self.refresh(Change.ESSAYS))
        self.counting = CountingPicker(project)
        self._exports = exports = Exports(self, project, self.chosen_keys)
        exports.written.connect(self._written)
        exports.copied.connect(self._copied)
        page = column(
            page_header("Export", self.summary),
            *(self.outcome, self.kept, self.by_hand, self.unreviewed, self.incomplete, self.caution),
            row(self.draft, self.counting, STRETCH, spacing=24),
            self.which,
            self._choices(exports),
            STRETCH,
            spacing=14,
            margin=22,
        )
        self._stack = QStackedLayout(self)
        self._stack.addWidget(no_essays_yet(project, "export-variant", "Nothing to export yet"))
        self._stack.addWidget(scrolled(page))

    def refresh(self, change: Change) -> None:
        keys = self.assignment.sections.narrowed(self.assignment.essays.all())
        self._offer_drafts(keys)
        sheet = sheet_of(self.assignment.state, keys, self._exports.draft)
        graded = tally(sheet).graded
        self._stack.setCurrentIndex(int(bool(sheet.rows)))
        paper = [] if self._exports.draft else self.assignment.paper.waiting()
        unscored = sum(not each.is_complete for each in sheet.rows)
        flagged = max(sheet.unreviewed_flagged - len(paper), 0)
        scored = f"{len(sheet.rows) - unscored:,} of {counted(len(sheet.rows), 'essay')} scored"
        when = last_exported(self.assignment.state)
        last = f" · last exported {when.astimezone():%d %b, %H:%M}" if when else ""
        self.summary.setText(f"{scored} · {graded:,} by you{last}")
        self.by_hand.say(
            f"On paper, and still to grade: {listed(map(self.project.name, paper))}." * bool(paper), "warning"
        )
        have = "has" if flagged == 1 else "have"
        self.unreviewed.say(
            f"{counted(flagged, 'flagged essay')} {have} not been reviewed." if flagged else "", "warning"
        )
        self.review_button.setVisible(not self._exports.draft)
        self.review_button.setText("Review it" if flagged == 1 else "Review them")
        blank = f"{counted(unscored, 'essay')} without a score will be left blank." if unscored else ""
        self.incomplete.say("" if self._exports.draft else f"{self.assignment.sections.out_of_date()} {blank}".strip())
        self.kept.show_sheet(sheet)
        self.caution.refresh()
        self._offer_subsets()
        # The record of an export may reach this step after the news that it was saved.
        if change != Change.EXPORTS:
            self.outcome.say("")

    def chosen_keys(self) -> list[int]:
        return self._subsets()[self.which.chosen or _ALL]

    def _grade_by_hand(self) -> None:
        self.project.step_wanted.emit(Step.GRADE)
        self.project.revisited.emit(self.assignment.paper.waiting()[0])

    def _subsets(self) -> dict[str, list[int]]:
        state = self.assignment.state
        keys, done = self.assignment.sections.narrowed(state.essays), exported(state)
        copies = {key: state.authorship[key].provenance for key in keys if key in state.authorship}
        return {
            _ALL: keys,
            "Only those that are new or changed since the last export": [key for key in keys if key not in done],
            "Only those marked as late": [key for key, own in copies.items() if any(copy.late for copy in own)],
        }

    def _offer_drafts(self, keys: list[int]) -> None:
        earlier = range(1, self.assignment.revisions.most_drafts(keys) + 1)
        self._exports.draft = draft = self.draft.chosen if self.draft.chosen in earlier else 0
        options = [(f"Draft {number}, as it was graded (scores only)", number) for number in earlier]
        self.draft.offer([("Each student’s draft that counts", 0), *options] if options else [], draft)
        self.counting.refresh(is_wanted=not draft)
        for latest_only in (self.report_button, self.feedback_button):
            latest_only.setEnabled(not draft)

    def _offer_subsets(self) -> None:
        subsets = self._subsets()
        offered = [name for name, keys in subsets.items() if name == _ALL or 0 < len(keys) < len(subsets[_ALL])]
        offered = [_ALL] if self._exports.draft else offered
        self.which.chosen = self.which.chosen if self.which.chosen in offered else _ALL
        options = [(f"{name} ({len(subsets[name]):,})", name) for name in offered]
        self.which.offer(options if len(options) > 1 else [], self.which.chosen)

    def _choices(self, exports: Exports) -> QGridLayout:
        self.csv_button = button("Save as CSV…", lambda: exports.spreadsheet(".csv", "CSV file"), "primary")
        self.excel_button = button("Save for Excel…", lambda: exports.spreadsheet(".xlsx", "Excel workbook"))
        self.copy_button = button("Copy", exports.copy)
        self.gradebook_button = button("Choose the grade file…", exports.gradebook)
        self.report_button = button("Save the report…", exports.report)
        self.feedback_button = button("Save the sheets…", exports.feedback)
        cards = (
            _choice(
                "table",
                "Spreadsheet",
                "A row for each essay, with its score, who gave it, the likely range, flags and your comment.",
                self.csv_button,
                self.excel_button,
                self.copy_button,
            ),
            _choice(
                "book-education-outline",
                "Your gradebook",
                "Download the grade file from Canvas, Moodle, Blackboard or Brightspace. You see each change, "
                "and get a file that is ready to upload.",
                self.gradebook_button,
            ),
            _choice(
                "file-chart-outline",
                "Class report",
                "A PDF of the distribution, how well the machine agrees with you, the flags, and the method’s limits.",
                self.report_button,
            ),
            _choice(
                "comment-text-outline",
                "Feedback sheets",
                "Each student’s essay, score, and the marks and comments that you approved: "
                "to print, or to upload to Canvas, Moodle or Brightspace.",
                self.feedback_button,
            ),
        )
        grid = QGridLayout()
        grid.setSpacing(16)
        for place, each in enumerate(cards):
            grid.addWidget(each, *divmod(place, 2))
            grid.setColumnStretch(place % 2, 1)
        return grid

    def _written(self, path: Path) -> None:
        self._folder = path.parent
        self._folder_button.show()
        self.outcome.reply(f"Saved “{path.name}” in the folder “{path.parent.name}”.")

    def _copied(self) -> None:
        self._folder_button.hide()
        self.outcome.reply("Copied. Paste the scores into any spreadsheet.")


def _choice(icon: str, title: str, text: str, *buttons: QPushButton) -> QFrame:
    heading = row(glyph(icon, "accent", 24), label(title, "heading"), STRETCH)
    return card(heading, paragraph(text, "muted"), STRETCH, row(*buttons, STRETCH), margin=20)
