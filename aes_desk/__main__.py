"""The entry point: the window, or one of the commands."""

import multiprocessing
import sys
from collections.abc import Sequence

from aes_desk.cli.parser import parse
from aes_desk.cli.terminal import run_command


def main(argv: Sequence[str] | None = None) -> int:
    multiprocessing.freeze_support()
    args = parse(sys.argv[1:] if argv is None else argv)
    if args.run:
        return run_command(args)
    from aes_desk.ui.shell.app import run

    return run(args.project, args.demo)


if __name__ == "__main__":
    sys.exit(main())
