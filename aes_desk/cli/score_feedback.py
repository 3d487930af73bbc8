"""`aes-desk score --feedback`: a sheet for each student."""

import argparse
import locale
from collections.abc import Sequence
from pathlib import Path

from aes_desk.assignment.intake.importing import is_project
from aes_desk.cli.progress import tell, terminal_progress
from aes_desk.reports.paper_size import PaperSize
from aes_desk.reports.sheets.cautions import unfinished
from aes_desk.reports.sheets.saving import SheetOrder, check_destination, save_sheets
from aes_desk.reports.sheets.unattended import with_approvals, with_drafts
from aes_desk.storage.database import read_state
from aes_desk.storage.state import ProjectState
from aes_desk.support.errors import ExportError
from aes_desk.support.paths import resolved
from aes_desk.support.phrases import counted


def check(target: Path, inputs: Sequence[Path]) -> None:
    check_destination(target, inputs)
    if any(path.is_dir() and resolved(target).is_relative_to(resolved(path)) for path in inputs):
        raise ExportError(
            f"{target} is in a folder of essays, where the sheets would be read as essays next time. Write elsewhere."
        )


def write(args: argparse.Namespace, state: ProjectState, inputs: Sequence[Path]) -> None:
    is_draft, keys, concerns = not is_project(args.essays), list(state.essays), frozenset[int]()
    paper = PaperSize.for_locale(locale.getlocale()[0] or "")
    if args.feedback_paper:
        paper = PaperSize[args.feedback_paper.upper()]
    with terminal_progress() as progress:
        if is_draft:
            state, concerns = with_drafts(state, not args.no_encoder, args.cache, progress)
        else:
            state = with_approvals(state, read_state(args.essays))
        order = SheetOrder(state, resolved(args.essays).stem, keys, paper, concerns=concerns, is_draft=is_draft)
        notes = save_sheets(order, args.feedback, inputs, progress)
    if is_draft:
        tell(f"Wrote {counted(len(keys), 'draft sheet')}. Nobody has approved them: read them before a student does.")
    else:
        tell(f"Wrote {counted(len(keys), 'sheet')} with what the project has approved.")
    for note in [*([] if is_draft else unfinished(state, keys)), *notes]:
        tell(f"Note: {note}")
