"""Fetching a published file from the Hugging Face Hub: the only network call in the product."""

import os
import re
import time
from collections.abc import Callable
from pathlib import Path
from urllib.parse import urlsplit

from aes_desk.models.catalogue import PinnedFile, PretrainedModel
from aes_desk.support.errors import ModelError
from aes_desk.support.messages import Cancelled

# The client reads these when it loads.
os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"
os.environ.setdefault("HF_HUB_VERBOSITY", "error")

from huggingface_hub import constants, get_session, hf_hub_url, try_to_load_from_cache
from huggingface_hub.utils import build_hf_headers

_RETRIES = 5
# A filter refuses the request or the tunnel, answers with a page of its own, or opens the connection to look inside.
_FILTERED = re.compile(r"^(403|407|451)\b|a web page|certificate", re.IGNORECASE)
_OTHERWISE = "or install the encoder from a folder. Nothing was installed."


def fetch(model: PretrainedModel, file: PinnedFile, folder: Path, received: Callable[[int], None]) -> Path:
    """The file, checked: from the client's own cache if it is there, or else downloaded into `folder`.

    It goes on from what `folder` holds. The client's own download cannot, as it deletes an unfinished file.
    """
    cached = try_to_load_from_cache(model.repository, file.name, revision=model.revision)
    if isinstance(cached, str) and file.matches(Path(cached)):
        return Path(cached)
    path, url, retries = folder / file.sha256, hf_hub_url(model.repository, file.name, revision=model.revision), 0
    while (before := _size(path)) < file.size:
        try:
            _append(url, path, received)
            break
        except Exception as error:  # The client passes on the errors of whichever HTTP library it uses.
            if isinstance(error, Cancelled) or (isinstance(error, OSError) and error.errno):
                raise
            retries = _RETRIES if _size(path) > before else retries - 1
            if retries < 0:
                raise _explain(error, url) from error
            time.sleep(1)
    if not file.matches(path):
        path.unlink()
        raise ModelError(
            f"{file.name} of {model.repository} arrived damaged: its SHA-256 is wrong. Try again, {_OTHERWISE}"
        )
    return path


def _size(path: Path) -> int:
    return path.stat().st_size if path.exists() else 0


def _append(url: str, path: Path, received: Callable[[int], None]) -> None:
    headers = build_hf_headers() | {"Range": f"bytes={_size(path)}-", "Accept-Encoding": "identity"}
    with get_session().stream("GET", url, headers=headers, timeout=constants.HF_HUB_DOWNLOAD_TIMEOUT) as answer:
        is_page = answer.headers.get("Content-Type", "").startswith("text/html")
        if not answer.is_success:
            raise ConnectionError(f"{answer.status_code} {answer.reason_phrase}" + ", with a web page" * is_page)
        if is_page:
            raise ConnectionError("a web page came in its place")
        with path.open("ab") as part:
            # A proxy may ignore the range, and send the file from its start.
            position = part.tell() if answer.status_code == 206 else 0
            for chunk in answer.iter_bytes():
                part.write(chunk[part.tell() - position :])
                position += len(chunk)
                received(part.tell())


def _explain(error: Exception, url: str) -> ModelError:
    reason = str(error).strip().partition("\n")[0].rstrip(".") or type(error).__name__
    if _FILTERED.search(reason):
        return ModelError(
            f"A web filter or a sign-in page on this network seems to block the download ({reason}). Ask your IT staff "
            f"to allow {urlsplit(url).hostname} and hf.co with their subdomains, use another network, {_OTHERWISE}"
        )
    return ModelError(
        f"The encoder could not be downloaded ({reason}). "
        f"Check the network and try again, to go on where it stopped, {_OTHERWISE}"
    )
