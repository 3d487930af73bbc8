"""`aes-desk models`: whether the encoder is installed, and installing it."""

import argparse
import json
from pathlib import Path

from aes_desk.cli.terminal import terminal_progress
from aes_desk.models.catalogue import DOWNLOAD_MEGABYTES, MODELS, PretrainedModel
from aes_desk.models.installing import install
from aes_desk.support.folders import models_folder


def add_arguments(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(metavar="ACTION", required=True)
    status = actions.add_parser("status", help="check the installed files", allow_abbrev=False)
    status.add_argument("--json", action="store_true", help="print one JSON object")
    status.set_defaults(action=_status)
    installer = actions.add_parser("install", help=f"download the encoder, {DOWNLOAD_MEGABYTES} MB", allow_abbrev=False)
    installer.add_argument(
        "--from", dest="origin", metavar="DIR", type=Path, help="take the files from this folder, with no network"
    )
    installer.set_defaults(action=_install)


def run(args: argparse.Namespace) -> int:
    args.action(args)
    return 0


def _install(args: argparse.Namespace) -> None:
    with terminal_progress() as progress:
        changed = install(args.origin, progress)
    print(f"The encoder is {'now' if changed else 'already'} installed in {models_folder()}")


def _status(args: argparse.Namespace) -> None:
    folder = models_folder()
    states = {model: _state(model, folder) for model in MODELS}
    installed = all(state == "installed" for state in states.values())
    if args.json:
        models = [_as_json(model, state, folder) for model, state in states.items()]
        print(json.dumps({"installed": installed, "folder": str(folder), "models": models}))
        return
    for model, state in states.items():
        print(f"{model.name}: {state}. It {model.purpose}.")
    print(f"Folder: {folder}")
    if not installed:
        print("Without the encoder, AES Desk finds only half as many signs that a child may need help.")
        print(f"“aes-desk models install” downloads the encoder, {DOWNLOAD_MEGABYTES} MB. No essay is sent.")


def _state(model: PretrainedModel, folder: Path) -> str:
    if model.is_whole_in(folder):
        return "installed"
    return "damaged" if (folder / model.name).exists() else "missing"


def _as_json(model: PretrainedModel, state: str, folder: Path) -> dict[str, object]:
    return {
        "name": model.name,
        "installed": state == "installed",
        "state": state,
        "path": str(folder / model.name),
        "repository": model.repository,
        "revision": model.revision,
        "licence": model.licence,
        "bytes": sum(file.size for file in model.installed),
        "sha256": {file.name: file.sha256 for file in model.installed},
    }
