"""`--no-encoder` and `--cache`, for the commands that read essays with the encoder."""

import argparse
from pathlib import Path

from aes_desk.cli.progress import tell
from aes_desk.models.cache import Cache
from aes_desk.models.catalogue import DOWNLOAD_MEGABYTES
from aes_desk.models.loading import NO_MODELS, Models, all_installed, installed_models
from aes_desk.support.errors import InputError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("the encoder").add_argument
    add("--no-encoder", action="store_true", help="work without the encoder, even if it is installed")
    add("--cache", metavar="DIR", type=Path, help="keep what is worked out from each text here, for later runs")


def chosen_models(args: argparse.Namespace) -> Models:
    """If one is wanted and not installed, a note says so: nothing is ever downloaded unasked."""
    if not (args.no_encoder or all_installed()):
        tell(
            "Note: the encoder is not installed, so the default scorer is less accurate, and only half as many signs "
            "that a child may need help are found. "
            f"“aes-desk models install” downloads it, {DOWNLOAD_MEGABYTES} MB."
        )
    return NO_MODELS if args.no_encoder else installed_models()


def chosen_cache(args: argparse.Namespace) -> Cache:
    if args.cache:
        try:
            args.cache.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise InputError(f"{args.cache} cannot be the cache ({error.strerror}). Give --cache a folder.") from error
    return Cache(args.cache)
