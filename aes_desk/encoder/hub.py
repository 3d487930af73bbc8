"""Fetching a published file from the Hugging Face Hub: the only network call in the product."""

import os
import threading
from collections.abc import Callable
from pathlib import Path
from typing import Any

from tqdm import tqdm

from aes_desk.encoder.catalogue import PinnedFile, PretrainedModel
from aes_desk.support.errors import ModelError
from aes_desk.support.progress import Cancelled

# The client reads these when it loads. Its plain transfer reports progress on our thread, so it can be stopped.
os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"
os.environ.setdefault("HF_HUB_DISABLE_XET", "1")
os.environ.setdefault("HF_HUB_VERBOSITY", "error")

from huggingface_hub import hf_hub_download, try_to_load_from_cache

_REMEDY = "Check the network and try again, or install the encoder from a folder. Nothing was installed."


def fetch(model: PretrainedModel, file: PinnedFile, folder: Path, received: Callable[[int], None]) -> Path:
    """The file, checked: from the client's own cache if it is there, or else downloaded into `folder`."""
    cached = try_to_load_from_cache(model.repository, file.name, revision=model.revision)
    if isinstance(cached, str) and file.matches(Path(cached)):
        return Path(cached)
    try:
        path = hf_hub_download(
            model.repository,
            file.name,
            revision=model.revision,
            local_dir=folder,
            # A cache of its own, or the client would copy a damaged file from the usual one.
            cache_dir=folder,
            tqdm_class=_reporting_to(received),
        )
    except Cancelled:
        raise
    except Exception as error:  # The client passes on the errors of whichever HTTP library it uses.
        if isinstance(error, OSError) and error.errno and not isinstance(error, ConnectionError | TimeoutError):
            raise
        reason = str(error.__cause__ or error).strip().partition("\n")[0].rstrip(".") or type(error).__name__
        raise ModelError(f"{model.repository} could not be downloaded ({reason}). {_REMEDY}") from error
    if not file.matches(Path(path)):
        raise ModelError(f"{file.name} of {model.repository} arrived damaged: its SHA-256 is wrong. {_REMEDY}")
    return Path(path)


def _reporting_to(received: Callable[[int], None]) -> type[tqdm]:
    class Report(tqdm):
        def __init__(self, **options: Any) -> None:
            super().__init__(**options | {"disable": True})

        def update(self, n: float | None = 1) -> None:
            self.n += n or 0
            received(int(self.n))

    # Its own lock is a semaphore, which leaks when the window ends the installing process.
    Report.set_lock(threading.RLock())
    return Report
