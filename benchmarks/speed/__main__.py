"""Speed, as ratios of processor time on one thread within one run. Exits with 1 if a target is missed."""

import argparse
import os
import sys
import tempfile
from pathlib import Path

from aes_desk.models.loading import all_installed
from benchmarks.speed import THREAD_LIMITS

# The libraries read these when they load.
os.environ |= dict.fromkeys(THREAD_LIMITS, "1")

from aes_desk.experiments.corpora import load_corpora
from benchmarks.speed.command import cached, cores, growth, memory, unseen
from benchmarks.speed.encoder import encoding, layers, quantising
from benchmarks.speed.kernel import kernel
from benchmarks.speed.scorer import criteria, late, live, points
from benchmarks.speed.timing import Material

_OF_ENCODER, _OF_COMMAND = (encoding, layers, quantising), (unseen, cached, cores, memory, growth)
PARTS = {part.__name__: part for part in (*_OF_ENCODER, *_OF_COMMAND, kernel, live, criteria, late, points)}


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.speed", description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds asap, persuade and ellipse")
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"some of: {', '.join(PARTS)} (default: all)")
    parser.add_argument("--cache", type=Path, help="keep between runs the analysis that is not being timed")
    arguments = parser.parse_args()
    if unknown := set(arguments.parts) - set(PARTS):
        parser.error(f"there is no part {', '.join(sorted(unknown))}")
    if not all_installed():
        parser.error("the encoder is not installed; run “aes-desk models install”")
    missed = False
    with tempfile.TemporaryDirectory() as scratch:
        material = Material(arguments.data, load_corpora(arguments.data), (arguments.cache or Path(scratch)).absolute())
        for name in arguments.parts or PARTS:
            for figure in PARTS[name](material):
                print(figure, flush=True)
                missed |= not figure.is_met
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
