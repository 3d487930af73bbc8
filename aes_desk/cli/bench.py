"""`aes-desk bench`: the papers' experiments on a folder of corpora."""

import argparse
from collections.abc import Callable
from pathlib import Path

from aes_desk.cli.options import add_encoder_arguments, chosen_cache, chosen_models
from aes_desk.cli.terminal import terminal_progress
from aes_desk.experiments.choices import BENCH_METHODS, DEFAULT_METHODS, STUDIES, BenchSettings
from aes_desk.models.cache import Cache


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "data",
        type=Path,
        metavar="DATA",
        help="a folder that holds asap, persuade and ellipse, one of those folders, or Kaggle's training_set_rel3.tsv",
    )
    parser.add_argument(
        "--out", type=Path, required=True, metavar="FOLDER", help="for the results; run again with it to resume"
    )
    parser.add_argument(
        "--protocol",
        action="append",
        choices=[*DEFAULT_METHODS, *STUDIES],
        help="repeatable (default: the first three)",
    )
    parser.add_argument(
        "--method",
        action="append",
        choices=BENCH_METHODS,
        metavar="NAME",
        help=f"repeatable: {', '.join(BENCH_METHODS)} (default: each protocol's own)",
    )
    parser.add_argument("--redo", action="store_true", help="discard the stored results of what is chosen")
    parser.add_argument("--vectors", type=Path, metavar="FILE", help="word2vec or GloVe vectors for BOSWE")
    for option, least, default, meaning in (
        ("--repeats", 1, BenchSettings.repeats, "times to run each protocol, with fresh folds and samples"),
        ("--class-size", 1, BenchSettings.class_size, "classroom: essays in the class"),
        ("--source-size", 0, BenchSettings.source_size, "classroom: essays in the source, or 0 for none"),
        ("--graded", 1, BenchSettings.graded, "classroom: essays that the teacher grades"),
    ):
        parser.add_argument(
            option, type=_at_least(least), default=default, metavar="N", help=f"{meaning} (default: {default})"
        )
    parser.add_argument("--most", type=_at_least(5), metavar="N", help="use only the first N essays of each prompt")
    add_encoder_arguments(parser)


def run(args: argparse.Namespace) -> int:
    from aes_desk.experiments.bench import run_bench

    settings = BenchSettings(
        args.repeats,
        args.class_size,
        args.source_size,
        args.graded,
        args.vectors,
        models=chosen_models(args),
        cache=chosen_cache(args) if args.cache else Cache(args.out / "cache"),
        most=args.most,
    )
    with terminal_progress() as progress:
        tables = run_bench(args.data, args.out, settings, args.protocol or (), args.method or (), args.redo, progress)
    print(tables, end="")
    return 0


def _at_least(least: int) -> Callable[[str], int]:
    def count(text: str) -> int:
        if not text.isdecimal() or int(text) < least:
            raise argparse.ArgumentTypeError(f"“{text}” is not a whole number of {least} or more")
        return int(text)

    return count
