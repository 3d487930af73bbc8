"""Reads the command line. Only the chosen command's module is imported."""

import argparse
from collections.abc import Sequence
from difflib import get_close_matches
from importlib import import_module
from pathlib import Path

from aes_desk import __version__

_PROGRAM = "aes-desk"
_COMMANDS = {
    "demo": "open the window on the bundled sample",
    "score": "score a class from the grades that some of its essays have",
    "inspect": "show how a file, folder or zip of essays is read",
    "annotate": "mark each essay's argument and language, and draft feedback",
    "record": "print a student's record for an appeal",
    "library": "list the year's assignments and students, or export their growth",
    "models": "check or install the pretrained encoder",
    "bench": "run the accuracy experiments on a folder of corpora",
}


def parse(argv: Sequence[str]) -> argparse.Namespace:
    """`run` is the command's function; for the window it is None, and `project` and `demo` say what to open."""
    if not argv or argv[0] not in _COMMANDS:
        return _parse_window(argv)
    name = argv[0]
    # An abbreviation that works today would stop working when an option is added.
    parser = argparse.ArgumentParser(f"{_PROGRAM} {name}", description=_COMMANDS[name], allow_abbrev=False)
    if name == "demo":
        parser.set_defaults(run=None, project=None, demo=True)
    else:
        command = import_module(f"aes_desk.cli.{name}")
        command.add_arguments(parser)
        parser.set_defaults(run=command.run)
    return parser.parse_args(argv[1:])


def _parse_window(argv: Sequence[str]) -> argparse.Namespace:
    commands = "\n".join(f"  {name:10}{summary}" for name, summary in _COMMANDS.items())
    parser = argparse.ArgumentParser(
        _PROGRAM,
        usage="%(prog)s [PROJECT.aesdesk]\n       %(prog)s COMMAND ...",
        description="Learns a teacher's grading from a few essays and scores the rest, offline.",
        epilog=f"commands:\n{commands}\n\n{_PROGRAM} COMMAND --help lists a command's options.",
        formatter_class=argparse.RawDescriptionHelpFormatter,
        allow_abbrev=False,
    )
    parser.add_argument("project", nargs="?", type=Path, metavar="PROJECT", help="a project to open in the window")
    parser.add_argument("--version", action="version", version=f"AES Desk {__version__}")
    parser.set_defaults(run=None, demo=False)
    if argv and argv[0].isalpha() and not Path(argv[0]).is_file():
        nearest = get_close_matches(argv[0].lower(), _COMMANDS, n=1)
        hint = f"Did you mean “{nearest[0]}”?" if nearest else f"Choose one of: {', '.join(_COMMANDS)}."
        parser.error(f"there is no command “{argv[0]}”. {hint}")
    return parser.parse_args(argv)
