"""The files that `aes-desk score` writes."""

import argparse
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from aes_desk.assignment.exporting import Exporting, recording, sheet_of
from aes_desk.assignment.intake.importing import is_project
from aes_desk.assignment.scoring.analysis import Analysis, Curve
from aes_desk.assignment.session import Session
from aes_desk.cli.options import points_table
from aes_desk.cli.terminal import tell, terminal_progress
from aes_desk.exchange.exporting.fill_plan import DIFFERING, CellOutcome, FillPlan
from aes_desk.exchange.exporting.gradebook import plan_fill
from aes_desk.exchange.exporting.gradebook_file import Gradebook
from aes_desk.exchange.exporting.ownership import Owner
from aes_desk.exchange.exporting.scores import checked_suffix, write_scores
from aes_desk.exchange.files.atomic import check_target
from aes_desk.exchange.grades.record import RecordError
from aes_desk.exchange.tables.choices import ChoiceNeeded
from aes_desk.reports.sheets.approvals import unfinished, with_approvals, with_drafts
from aes_desk.reports.sheets.contents import SheetParts
from aes_desk.reports.typesetting import PaperSize
from aes_desk.storage.database import read_project, read_state
from aes_desk.storage.state import ProjectState
from aes_desk.support.errors import ExportError, InputError
from aes_desk.support.messages import counted
from aes_desk.support.paths import resolved

_TARGETS = ("out", "report", "gradebook_out", "feedback")
_TICKS = {
    "--gradebook-include-flagged": "also write the flagged machine scores that nobody has reviewed",
    "--gradebook-zero-missing": "write 0 for the work that is marked as missing",
    "--gradebook-replace": "let your own grades replace cells that would be left alone",
    "--gradebook-replace-all": "let machine scores replace them too",
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("what to write").add_argument
    add("--out", metavar="FILE", type=Path, required=True, help="the scores, as .csv or .xlsx")
    add("--report", metavar="FILE.pdf", type=Path, help="the class report")
    sheets = "a sheet for each student: a folder, a .zip to upload, or one .pdf to print"
    add("--feedback", metavar="DIR_OR_ZIP", type=Path, help=sheets)
    add("--feedback-paper", type=str.lower, choices=("a4", "letter"), help="in place of the locale's paper")
    omit = "leave this out of the sheets; repeatable"
    add("--feedback-without", action="append", choices=("essay", "score"), default=[], help=omit)
    add("--gradebook", metavar="FILE", type=Path, help="a grade file from Canvas, Moodle, Blackboard or Brightspace")
    add("--gradebook-out", metavar="FILE", type=Path, help="where to write a copy of it with one column filled")
    add("--gradebook-column", metavar="NAME", help="the column to fill")
    add("--gradebook-points", metavar="N", type=float, help="the assignment's maximum, in place of the file's")
    narrow = "write only this assignment's changes, where the system takes such a file; the default"
    add("--gradebook-narrow", action=argparse.BooleanOptionalAction, help=narrow)
    for option, meaning in _TICKS.items():
        add(option, action="store_true", default=None, help=meaning)


class Outputs:
    """Checks the targets at the start, so that a long run is not wasted on one that cannot be written."""

    def __init__(self, args: argparse.Namespace) -> None:
        self._args = args
        given = ((name, value if isinstance(value, list) else [value]) for name, value in vars(args).items())
        paths = [(name, value) for name, values in given for value in values if isinstance(value, Path)]
        self._inputs = [path for name, path in paths if name not in (*_TARGETS, "cache")]
        targets = [path for name, path in paths if name in _TARGETS]
        if args.gradebook and not args.gradebook_out:
            raise InputError("--gradebook needs --gradebook-out FILE, since your own grade file is never changed.")
        if args.feedback_paper and not (args.feedback or args.report):
            raise InputError("--feedback-paper has no use without --feedback. Add that, or leave it out.")
        if args.feedback_without and not args.feedback:
            raise InputError("--feedback-without has no use without --feedback. Add that, or leave it out.")
        if args.report and args.report.suffix.lower() != ".pdf":
            raise ExportError(f"{args.report}: the report is a PDF. End its name with .pdf.")
        if len({resolved(target) for target in targets}) < len(targets):
            raise ExportError(
                "Two of --out, --report, --feedback and --gradebook-out name the same file. Give each its own."
            )
        checked_suffix(args.out)
        folders = [resolved(path) for path in self._inputs if path.is_dir()]
        if args.feedback:
            _check_sheets(args.feedback, self._inputs)
            targets.remove(args.feedback)
        for target in targets:
            check_target(target, self._inputs)
            if target.exists() and any(resolved(target).is_relative_to(folder) for folder in folders):
                raise ExportError(f"{target} is in a folder of essays and would be lost. Write to another folder.")

    def check(self, session: Session) -> None:
        """What can be known only once the class is read."""
        self._owner = _owner_of(self._args.essays, session.state)
        for target in filter(None, (getattr(self._args, name) for name in _TARGETS)):
            self._owner.check(target)
        if self._args.gradebook:
            self._plan(session)

    def write(self, session: Session, analysis: Analysis, curves: Mapping[int, Curve]) -> None:
        args, state = self._args, session.state
        write = partial(write_scores, sheet_of(session.state, None), args.out, self._inputs)
        try:
            with recording(state, state.essays):
                write()
        except RecordError as error:
            # Unlike a gradebook, this file says who gave each score.
            tell(f"Note: {error}")
            write()
        self._owner.record(args.out)
        if args.gradebook:
            plan = self._plan(session)
            tell("\n".join(plan.describe()))
            if plan.having(CellOutcome.HELD_BACK):
                tell("Grade those that are held back, or add --gradebook-include-flagged once you have read them.")
            if plan.having(CellOutcome.MISSING):
                tell("To write 0 for missing work, add --gradebook-zero-missing.")
            if any(not entry.ticked for entry in plan.having(*DIFFERING)):
                tell("To replace the cells that were left alone, see --gradebook-replace.")
            with self._owner.writing(args.gradebook_out), recording(state, state.essays, plan):
                plan.write(args.gradebook_out, self._inputs)
        if args.report:
            from aes_desk.reports.class_report import write_report

            title, paper = resolved(args.essays).stem, PaperSize.named(args.feedback_paper)
            with self._owner.writing(args.report), terminal_progress() as progress:
                write_report(analysis, curves, title, args.report, self._inputs, progress, paper)
        if args.feedback:
            _write_sheets(args, session.state, analysis, self._inputs)

    def _plan(self, session: Session) -> FillPlan:
        args, sheet, remembered = self._args, sheet_of(session.state, None), Exporting(session).choices()
        choices = replace(
            remembered,
            column=args.gradebook_column,
            maximum=args.gradebook_points,
            points=remembered.points if args.points_table is None else points_table(args.points_table, sheet.criteria),
            narrow=args.gradebook_narrow is not False,
            hold_back_flagged=not args.gradebook_include_flagged,
            zero_missing=bool(args.gradebook_zero_missing),
        )
        try:
            book = Gradebook.open(args.gradebook)
            plan = plan_fill(book, sheet, choices)
        except ChoiceNeeded as error:
            option = error.choice.replace("score_", "gradebook_").replace("_", "-")
            raise InputError(f"{error} (See --{option}.)") from error
        ticked = {
            entry.student.row.number
            for entry in plan.having(*DIFFERING)
            if entry.student
            and (args.gradebook_replace_all or (args.gradebook_replace and entry.essay.scored_by == "teacher"))
        }
        return plan_fill(book, sheet, replace(choices, ticked=ticked)) if ticked else plan


def _check_sheets(target: Path, inputs: Sequence[Path]) -> None:
    # Imported on use, so that a run without sheets does not load the typesetter.
    from aes_desk.reports.sheets.saving import check_destination

    check_destination(target, inputs)
    if any(path.is_dir() and resolved(target).is_relative_to(resolved(path)) for path in inputs):
        raise ExportError(
            f"{target} is in a folder of essays, where the sheets would be read as essays next time. Write elsewhere."
        )


def _owner_of(essays: Path, state: ProjectState) -> Owner:
    project_id = read_project(essays).id if is_project(essays) else ""
    written = ((essay.name, essay.text) for essay in state.essays.values())
    return Owner.of_project(project_id) if project_id else Owner.of_download(essays, written)


def _write_sheets(args: argparse.Namespace, state: ProjectState, analysis: Analysis, inputs: Sequence[Path]) -> None:
    from aes_desk.reports.sheets.saving import SheetOrder, save_sheets

    is_draft, keys, concerns = not is_project(args.essays), list(state.essays), frozenset[int]()
    owner, title = _owner_of(args.essays, state), resolved(args.essays).stem
    with terminal_progress() as progress:
        if is_draft:
            state, concerns = with_drafts(state, analysis.essays, progress)
        else:
            state = with_approvals(state, read_state(args.essays))
        parts = SheetParts("essay" not in args.feedback_without, "score" not in args.feedback_without)
        order = SheetOrder(
            state,
            title,
            keys,
            PaperSize.named(args.feedback_paper),
            concerns=concerns,
            is_draft=is_draft,
            parts=parts,
            owner=owner,
        )
        notes = save_sheets(order, args.feedback, inputs, progress)
    if is_draft:
        tell(f"Wrote {counted(len(keys), 'draft sheet')}. Nobody has approved them: read them before a student does.")
    else:
        tell(f"Wrote {counted(len(keys), 'sheet')} with what the project has approved.")
    for note in [*([] if is_draft else unfinished(state, keys)), *notes]:
        tell(f"Note: {note}")
