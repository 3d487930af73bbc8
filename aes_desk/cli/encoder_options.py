"""`--no-encoder` and `--cache`, for the commands that read essays with the encoder."""

import argparse
from pathlib import Path

from aes_desk.cli.progress import tell
from aes_desk.encoder.catalogue import DOWNLOAD_MEGABYTES
from aes_desk.encoder.loading import encoder_name
from aes_desk.support.errors import InputError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("the encoder").add_argument
    add("--no-encoder", action="store_true", help="work without the encoder, even if it is installed")
    add("--cache", metavar="DIR", type=Path, help="keep what is worked out from each text here, for later runs")


def chosen_encoder(args: argparse.Namespace) -> str | None:
    """Its name. If it is wanted and not installed, a note says so: nothing is ever downloaded unasked."""
    name = None if args.no_encoder else encoder_name()
    if not (name or args.no_encoder):
        tell(
            "Note: the encoder is not installed, so the default scorer is less accurate, and only half as many signs "
            "that a child may need help are found. "
            f"“aes-desk models install” downloads it, {DOWNLOAD_MEGABYTES} MB."
        )
    return name


def chosen_cache(args: argparse.Namespace) -> Path | None:
    if args.cache:
        try:
            args.cache.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise InputError(f"{args.cache} cannot be the cache ({error.strerror}). Give --cache a folder.") from error
    return args.cache
