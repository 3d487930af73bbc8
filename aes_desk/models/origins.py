"""Where an installation gets its files. Each origin gives, for every installed file, itself or what it is made from."""

import os
from itertools import islice
from pathlib import Path, PurePosixPath

from aes_desk.models.catalogue import PinnedFile, PretrainedModel
from aes_desk.support.errors import MAX_FILES, ModelError
from aes_desk.support.messages import Progress

_MEGABYTE = 10**6


def from_hub(models: list[PretrainedModel], scratch: Path, progress: Progress) -> dict[PinnedFile, Path]:
    from aes_desk.models.hub import fetch

    found: dict[PinnedFile, Path] = {}
    total, done = sum(file.size for model in models for file in model.published), 0

    def received(size: int) -> None:
        progress("Downloading the encoder, in MB", round((done + size) / _MEGABYTE), round(total / _MEGABYTE))

    for model in models:
        for published, installed in zip(model.published, model.installed, strict=True):
            received(0)
            found[installed] = fetch(model, published, scratch, received)
            done += published.size
    return found


def from_folder(models: list[PretrainedModel], folder: Path, progress: Progress) -> dict[PinnedFile, Path]:
    """Files are known by their contents, so they may lie anywhere under `folder`, by any name."""
    if not folder.is_dir():
        raise ModelError(f"{folder} is not a folder. Give the folder that holds the encoder's files.")
    progress("Looking for the encoder's files", 0, 0)
    paths = list(islice((Path(root, name) for root, _, names in os.walk(folder) for name in names), MAX_FILES))
    found = {}
    for model in models:
        for published, installed in zip(model.published, model.installed, strict=True):
            progress("Looking for the encoder's files", 0, 0)
            path = next((path for file in (installed, published) for path in paths if file.matches(path)), None)
            if path is None:
                raise ModelError(f"{_why_not(model, published, installed, folder, paths)} Nothing was installed.")
            found[installed] = path
    return found


def _why_not(
    model: PretrainedModel, published: PinnedFile, installed: PinnedFile, folder: Path, paths: list[Path]
) -> str:
    for path in paths:
        if path.match(f"{model.name}/{installed.name}") or published.fits(path) or installed.fits(path):
            return f"{path} is damaged: its SHA-256 is wrong. Copy it again."
    return (
        f"{folder} has no whole copy of {PurePosixPath(published.name).name} from {model.repository}. "
        "Give a copy of the models folder from a computer that has the encoder, or a folder with the hub's files."
    )
