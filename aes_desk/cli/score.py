"""`aes-desk score`: the whole job without the window, and without a project file."""

import argparse
import json
from collections import defaultdict
from pathlib import Path

from aes_desk.assignment.intake.importing import is_project
from aes_desk.assignment.scoring.analysis import Analysis, Curve, ScoringInput, teaching
from aes_desk.assignment.scoring.concerns import unread_concerns
from aes_desk.assignment.scoring.scores import Scores
from aes_desk.cli import encoder_options, reading, score_outputs
from aes_desk.cli.progress import tell, terminal_progress
from aes_desk.cli.score_inputs import read_inputs
from aes_desk.cli.score_summary import as_json, as_lines, concern_lines
from aes_desk.models.catalogue import ROBERTA
from aes_desk.scoring.methods import DEFAULT_METHOD, METHODS
from aes_desk.support.errors import InputError, ScoringError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("essays", metavar="CLASS", type=Path, help="a table, a folder, a zip or a project")
    add = parser.add_argument
    add("--source", metavar="PATH", type=Path, action="append", help="graded essays on an earlier prompt; repeatable")
    for prefix, whose, action in (("", "the class's", "store"), ("source-", "an earlier prompt's", "append")):
        add(f"--{prefix}task", metavar="FILE", type=Path, action=action, help=f"{whose} task")
        add(f"--{prefix}passage", metavar="FILE", type=Path, action=action, help=f"{whose} reading passage")
    parser.add_argument("--method", metavar="NAME", choices=METHODS, default=DEFAULT_METHOD, help=", ".join(METHODS))
    parser.add_argument("--vectors", metavar="FILE", type=Path, help="word2vec or GloVe vectors for the BOSWE methods")
    parser.add_argument("--json", action="store_true", help="print the figures as one JSON object")
    encoder_options.add_arguments(parser)
    score_outputs.add_arguments(parser)
    reading.add_arguments(parser)
    reading.add_arguments(parser, "source-")


def run(args: argparse.Namespace) -> int:
    _check_options(args)
    outputs = score_outputs.Outputs(args)
    with terminal_progress() as progress:
        session, notes = read_inputs(args, progress)
    for note in notes:
        tell(note)
    scores, curves = Scores(session), defaultdict[int, Curve](Curve)
    outputs.check(session)
    cache, models = encoder_options.chosen_cache(args), encoder_options.chosen_models(args)
    with terminal_progress() as progress:
        model = ScoringInput.of(session.state).analyse(cache, progress, models)
        try:
            scores.keep(Analysis(session.state, model).score(progress))
        except ScoringError as error:
            raise ScoringError(f"{args.essays.name}: {error}") from error
        analysis = Analysis(session.state, model)
        assessments = [curves[criterion].latest(analysis, criterion, progress) for criterion in analysis.criteria]
    sheet, sources = scores.sheet(), [source.title for source in teaching(session.state)]
    try:
        outputs.write(session, analysis, curves)
    finally:
        for line in concern_lines(unread_concerns(session.state)):
            tell(line)
    if args.json:
        encoder = ROBERTA.name if ROBERTA in models else None
        print(json.dumps(as_json(args.method, sheet, assessments, sources) | {"encoder": encoder}))
    for line in as_lines(sheet, assessments, sources):
        (tell if args.json else print)(line)
    return 0


def _check_options(args: argparse.Namespace) -> None:
    own_scales = args.criterion and all("=" in criterion for criterion in args.criterion)
    if args.scale is None and not own_scales and not is_project(args.essays):
        raise InputError("The class's scale is missing. Give it as --scale 1-6, --scale 1-5/0.5 or --scale F,D,C,B,A.")
    for name, value in vars(args).items():
        needed = name.partition("_")[0]
        if needed in ("source", "gradebook") and value is not None and getattr(args, needed) is None:
            raise InputError(f"--{name.replace('_', '-')} has no use without --{needed}. Add that, or leave it out.")
    if args.vectors and not METHODS[args.method].uses_vectors:
        raise InputError(f"The method {args.method} uses no word vectors. Leave out --vectors, or add --method boswe.")
