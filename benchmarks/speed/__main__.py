"""Speed, as ratios of processor time on one thread within one run. Exits with 1 if a target is missed."""

import argparse
import os
import sys
import tempfile
from pathlib import Path

from aes_desk.models.loading import all_installed

# The libraries read these when they load.
os.environ |= dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")

from aes_desk.experiments.corpora import load_corpora
from benchmarks.speed.command import growth, large, memory
from benchmarks.speed.encoder import encoding, quantising
from benchmarks.speed.kernel import counters, kernel
from benchmarks.speed.scorer import criteria, late, live, points
from benchmarks.speed.timing import Material

PARTS = {
    part.__name__: part
    for part in (encoding, quantising, kernel, counters, live, criteria, late, points, memory, growth, large)
}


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
        material = Material(load_corpora(arguments.data), (arguments.cache or Path(scratch)).absolute())
        for name in arguments.parts or PARTS:
            for figure in PARTS[name](material):
                print(figure, flush=True)
                missed |= not figure.is_met
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
