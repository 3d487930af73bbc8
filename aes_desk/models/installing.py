"""Installing the models. They are made and checked in a folder apart, and take their place by a rename."""

import errno
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import islice
from pathlib import Path, PurePosixPath

from filelock import FileLock, Timeout

from aes_desk.models.catalogue import DOWNLOAD_MEGABYTES, INSTALLED_MEGABYTES, MODELS, PinnedFile, PretrainedModel
from aes_desk.support.errors import MAX_FILES, ModelError
from aes_desk.support.folders import models_folder
from aes_desk.support.messages import Cancelled, Progress, reported, silent
from aes_desk.support.paths import rename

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


_LOCK, _UNFINISHED = ".lock", ".unfinished"
_DISK_FULL = (errno.ENOSPC, errno.EDQUOT)


def install(origin: Path | None = None, progress: Progress = silent) -> bool:
    """Install what is absent or damaged, from a folder or else from the hub. False if all was there."""
    home = models_folder()
    if not _missing(home):
        return False
    try:
        home.mkdir(parents=True, exist_ok=True)
        with _sole_installer(home, progress) as scratch:
            missing = _missing(home)
            found = from_folder(missing, origin, progress) if origin else from_hub(missing, scratch, progress)
            for model in reported(missing, "Preparing the encoder", progress):
                (scratch / model.name).mkdir()
                for file in model.installed:
                    _make(file, found[file], scratch / model.name / file.name)
            progress("Preparing the encoder", len(missing), len(missing))
            for model in missing:
                with suppress(FileNotFoundError):
                    rename(home / model.name, scratch / f"damaged-{model.name}")
                rename(scratch / model.name, home / model.name)
    except OSError as error:
        if error.errno in _DISK_FULL:
            discard_unfinished()
        raise _explain(error, home) from error
    return bool(missing)


def discard_unfinished() -> None:
    """Free the space that an unfinished installation holds, unless another is at work."""
    home = models_folder()
    if (home / _UNFINISHED).exists():
        with suppress(OSError), FileLock(home / _LOCK, timeout=0):
            shutil.rmtree(home / _UNFINISHED)


def _missing(home: Path) -> list[PretrainedModel]:
    return [model for model in MODELS if not model.is_whole_in(home)]


@contextmanager
def _sole_installer(home: Path, progress: Progress) -> Iterator[Path]:
    """Waits for any other installer, then gives a scratch folder. Its files, the downloads, outlast a failure."""
    lock, scratch = FileLock(home / _LOCK), home / _UNFINISHED
    while not lock.is_locked:
        try:
            lock.acquire(timeout=0.2)
        except Timeout:
            progress("Waiting for another installation to finish", 0, 0)
    try:
        _remove_folders(scratch)
        scratch.mkdir(exist_ok=True)
        yield scratch
        shutil.rmtree(scratch, ignore_errors=True)
    except (Cancelled, KeyboardInterrupt):
        shutil.rmtree(scratch, ignore_errors=True)
        raise
    finally:
        _remove_folders(scratch)
        lock.release()


def _remove_folders(scratch: Path) -> None:
    for folder in scratch.glob("*/"):
        shutil.rmtree(folder, ignore_errors=True)


def _make(file: PinnedFile, source: Path, target: Path) -> None:
    with target.open("wb") as made:
        made.write(source.read_bytes() if file.fits(source) else _quantised(source))
        made.flush()
        os.fsync(made.fileno())
    if not file.matches(target):
        raise ModelError(
            f"{file.name} did not come out as it should: its SHA-256 is wrong. Try again, or install the encoder "
            "from a copy of another computer's models folder. Nothing was installed."
        )


def _quantised(published: Path) -> bytes:
    from safetensors.numpy import load_file, save

    from aes_desk.models.quantising import quantise

    return save(quantise(load_file(published)))


def _explain(error: OSError, home: Path) -> ModelError:
    if error.errno in _DISK_FULL:
        cause = f"the disk is full. Installing needs {DOWNLOAD_MEGABYTES + INSTALLED_MEGABYTES} MB for a moment."
    else:
        cause = f"{error.strerror or error}. Set AES_DESK_MODELS to a folder that you can write to."
    return ModelError(f"The encoder cannot be installed in {home}: {cause}")
