"""`aes-desk record`: one student's record for an appeal."""

import argparse
from pathlib import Path

from aes_desk.assignment.appeals.history import rows_of
from aes_desk.assignment.people.students import essay_of
from aes_desk.cli.options import add_encoder_arguments, chosen_cache, chosen_models
from aes_desk.cli.terminal import tell, terminal_progress
from aes_desk.exchange.exporting.ownership import Owner
from aes_desk.exchange.files.atomic import check_target
from aes_desk.models.cache import Cache
from aes_desk.reports.typesetting import PaperSize
from aes_desk.scoring.interface import Options
from aes_desk.scoring.methods import analyse
from aes_desk.storage.database import read_project
from aes_desk.storage.state import class_prompts
from aes_desk.support.folders import cache_folder


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("project", metavar="PROJECT", type=Path, help="the assignment, which is not changed")
    parser.add_argument("student", metavar="STUDENT", help="an id or a name")
    parser.add_argument("-o", "--out", metavar="FILE.pdf", type=Path, required=True, help="where to write it")
    parser.add_argument("--paper", choices=("a4", "letter"), help="the default is the locale's")
    add_encoder_arguments(parser)
    parser.set_defaults(refuse=parser.error)


def run(args: argparse.Namespace) -> int:
    from aes_desk.analysis.quiz import submissions
    from aes_desk.reports.record import RecordOrder, save_record

    if args.out.suffix.lower() != ".pdf":
        args.refuse("the record is a PDF, so --out must end in .pdf")
    project = read_project(args.project)
    state, owner = project.state, Owner.of_project(project.id)
    key = essay_of(state, args.student)
    check_target(args.out, [args.project])
    owner.check(args.out)
    paper = PaperSize.named(args.paper)
    order = RecordOrder(key, args.project.stem, rows_of(state, project.history, key), owner, args.out, paper)
    # The window has probably read these essays already.
    cache = Cache(cache_folder(project.id)) if project.id and not args.cache else chosen_cache(args)
    options = Options(cache=cache, models=chosen_models(args))
    with terminal_progress() as progress:
        classes = [analyse(prompt, state.setup.method, options, progress) for prompt in class_prompts(state).values()]
        texts = [essay.text for essay in state.essays.values()]
        essays = dict(zip(state.essays, submissions(texts, classes, bool(state.setup.questions)), strict=True))
        notes = save_record(state, order, lambda key: essays[key].annotation)
    for note in notes:
        tell(f"Note: {note}")
    print(f"Wrote {args.out}.")
    return 0
