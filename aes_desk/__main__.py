"""The entry point: the window, or one of the commands."""

import atexit
import gc
import multiprocessing
import sys
from collections.abc import Sequence

from aes_desk.cli.parser import parse
from aes_desk.cli.terminal import run_command

_OBJECTS_A_COLLECTION = 50_000
"""Imports and word tables make many objects and no garbage. The window sets its own."""


def main(argv: Sequence[str] | None = None) -> int:
    multiprocessing.freeze_support()
    gc.set_threshold(_OBJECTS_A_COLLECTION)
    args = parse(sys.argv[1:] if argv is None else argv)
    if args.run:
        atexit.register(gc.freeze)  # The last collections would take a quarter of a second, and free nothing in time.
        return run_command(args)
    from aes_desk.ui.shell.app import run

    return run(args.project, args.demo)


if __name__ == "__main__":
    sys.exit(main())
