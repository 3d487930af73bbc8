"""`aes-desk score --feedback`: a sheet for each student, and the paper and owner of whatever else is written."""

import argparse
import locale
from collections.abc import Sequence
from pathlib import Path

from aes_desk.assignment.intake.importing import is_project
from aes_desk.assignment.scoring.analysis import Analysis
from aes_desk.cli.progress import tell, terminal_progress
from aes_desk.exchange.exporting.ownership import Owner
from aes_desk.reports.sheets.approvals import unfinished, with_approvals, with_drafts
from aes_desk.reports.typesetting import PaperSize
from aes_desk.storage.database import read_project, read_state
from aes_desk.storage.state import ProjectState
from aes_desk.support.errors import ExportError
from aes_desk.support.messages import counted
from aes_desk.support.paths import resolved


def check(target: Path, inputs: Sequence[Path]) -> None:
    # Imported on use, so that a run without sheets does not load the typesetter.
    from aes_desk.reports.sheets.saving import check_destination

    check_destination(target, inputs)
    if any(path.is_dir() and resolved(target).is_relative_to(resolved(path)) for path in inputs):
        raise ExportError(
            f"{target} is in a folder of essays, where the sheets would be read as essays next time. Write elsewhere."
        )


def owner_of(essays: Path, state: ProjectState) -> Owner:
    project_id = read_project(essays).id if is_project(essays) else ""
    return Owner.of_project(project_id) if project_id else Owner.of_download(essays, state.essays.values())


def paper(args: argparse.Namespace) -> PaperSize:
    chosen = args.feedback_paper
    return PaperSize[chosen.upper()] if chosen else PaperSize.for_locale(locale.getlocale()[0] or "")


def write(args: argparse.Namespace, state: ProjectState, analysis: Analysis, inputs: Sequence[Path]) -> None:
    from aes_desk.reports.sheets.saving import SheetOrder, save_sheets

    is_draft, keys, concerns = not is_project(args.essays), list(state.essays), frozenset[int]()
    owner, title = owner_of(args.essays, state), resolved(args.essays).stem
    with terminal_progress() as progress:
        if is_draft:
            state, concerns = with_drafts(state, analysis.essays, progress)
        else:
            state = with_approvals(state, read_state(args.essays))
        order = SheetOrder(state, title, keys, paper(args), concerns=concerns, is_draft=is_draft, owner=owner)
        notes = save_sheets(order, args.feedback, inputs, progress)
    if is_draft:
        tell(f"Wrote {counted(len(keys), 'draft sheet')}. Nobody has approved them: read them before a student does.")
    else:
        tell(f"Wrote {counted(len(keys), 'sheet')} with what the project has approved.")
    for note in [*([] if is_draft else unfinished(state, keys)), *notes]:
        tell(f"Note: {note}")
