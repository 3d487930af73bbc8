import errno
import hashlib
import json
import os
import shutil
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

import pytest

from aes_desk.__main__ import main
from aes_desk.cli import models as command
from aes_desk.encoder import hub as client
from aes_desk.encoder import installing, loading
from aes_desk.encoder.catalogue import PinnedFile, PretrainedModel
from aes_desk.encoder.installing import discard_unfinished, install
from aes_desk.support.errors import ModelError
from aes_desk.support.folders import models_folder
from aes_desk.support.progress import Cancelled

REVISION = "c" * 40
PUBLISHED = {"maker/one": b"first model " * 50, "maker/two": b"second model " * 70}


def small_model(repository, data):
    pin = (len(data), hashlib.sha256(data).hexdigest())
    published, installed = (PinnedFile("onnx/weights.bin", *pin),), (PinnedFile("model.bin", *pin),)
    return PretrainedModel(repository.split("/")[1], "reads", repository, REVISION, "MIT", published, installed)


SMALL = tuple(small_model(*each) for each in PUBLISHED.items())


@pytest.fixture
def small(monkeypatch):
    for module in (installing, loading, command):
        monkeypatch.setattr(module, "MODELS", SMALL)


@pytest.fixture
def hub(small, monkeypatch, tmp_path):
    """A hub on this machine, reached through the real client. `sends` is what it gives for each repository."""
    state = SimpleNamespace(sends=dict(PUBLISHED), downloads=[], agents=set())

    class Handler(BaseHTTPRequestHandler):
        def do_HEAD(self):
            state.agents.add(self.headers["User-Agent"])
            repository, _, rest = self.path[1:].partition("/resolve/")
            self.data = state.sends.get(repository) if rest == f"{REVISION}/onnx/weights.bin" else None
            self.send_response(200 if self.data else 404)
            self.send_header("X-Repo-Commit", REVISION)
            self.send_header("ETag", f'"{len(state.downloads)}"')
            self.send_header("Content-Length", str(len(self.data or b"")))
            self.end_headers()

        def do_GET(self):
            self.do_HEAD()
            state.downloads.append(self.path.split("/")[2])
            self.wfile.write(self.data or b"")

        def log_message(self, *arguments):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        thread = threading.Thread(target=server.serve_forever, args=(0.01,))
        thread.start()
        download, address = client.hf_hub_download, f"http://127.0.0.1:{server.server_port}"
        monkeypatch.setattr(client, "hf_hub_download", lambda *a, **k: download(*a, **k, endpoint=address, token=False))
        yield state
        server.shutdown()
        thread.join()


def contents():
    files = (path for path in models_folder().rglob("*") if path.is_file() and path.name != ".lock")
    return {path.relative_to(models_folder()).as_posix(): path.read_bytes() for path in files}


WHOLE = {"one/model.bin": PUBLISHED["maker/one"], "two/model.bin": PUBLISHED["maker/two"]}


def status(capsys):
    capsys.readouterr()
    assert main(["models", "status", "--json"]) == 0
    found = json.loads(capsys.readouterr().out)
    return found["installed"], [model["state"] for model in found["models"]]


def test_each_file_is_downloaded_once(hub, capsys):
    assert status(capsys) == (False, ["missing", "missing"]) and loading.encoder_name() is None
    assert main(["models", "install"]) == main(["models", "install"]) == 0
    assert "already installed" in capsys.readouterr().out
    assert (contents(), hub.downloads) == (WHOLE, ["one", "two"])
    assert status(capsys) == (True, ["installed", "installed"]) and loading.encoder_name()
    assert not [agent for agent in hub.agents if "torch" in agent or "agent/" in agent]


def test_a_damaged_model_is_noticed_and_alone_fetched_again(hub, capsys):
    install()
    (models_folder() / "two" / "model.bin").write_bytes(PUBLISHED["maker/two"].upper())
    assert status(capsys) == (False, ["installed", "damaged"])
    assert install()
    assert (contents(), hub.downloads) == (WHOLE, ["one", "two", "two"])


@pytest.mark.parametrize(
    ("sent", "message"),
    [(PUBLISHED["maker/two"].upper(), "SHA-256 is wrong"), (b"cut", "SHA-256 is wrong"), (None, "not be downloaded")],
    ids=["altered", "short", "absent"],
)
def test_a_bad_download_installs_nothing_and_the_next_try_works(hub, capsys, sent, message):
    hub.sends["maker/two"] = sent
    assert main(["models", "install"]) == 1
    assert message in capsys.readouterr().err and contents() == {}
    hub.sends = PUBLISHED
    assert install() and contents() == WHOLE


@pytest.mark.parametrize("stop", [Cancelled, KeyboardInterrupt])
def test_stopping_at_any_report_leaves_nothing(hub, stop):
    allowed = 0
    while True:
        reports = iter(range(allowed))

        def progress(stage, done, total, reports=reports):
            if next(reports, None) is None:
                raise stop

        try:
            install(None, progress)
            break
        except stop:
            assert contents() == {}
            allowed += 1
    assert allowed >= 6 and contents() == WHOLE


def test_two_installers_at_once_download_once(hub):
    with ThreadPoolExecutor(2) as pool:
        changed = list(pool.map(lambda _: install(), range(2)))
    assert (sorted(changed), contents(), hub.downloads) == ([False, True], WHOLE, ["one", "two"])


def test_what_a_killed_installer_left_is_discarded_but_not_what_a_live_one_holds(hub):
    left = models_folder() / ".unfinished" / "one" / "model.bin"
    left.parent.mkdir(parents=True)
    left.write_bytes(b"half")
    discard_unfinished()
    assert contents() == {}
    with ThreadPoolExecutor(1) as pool:
        install(None, lambda *report: pool.submit(discard_unfinished).result())
    assert contents() == WHOLE


def test_a_full_disk_is_named(hub, monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(installing.os, "fsync", full)
    with pytest.raises(ModelError, match="the disk is full"):
        install()
    assert contents() == {}


@pytest.fixture
def stick(small, tmp_path):
    for repository, data in PUBLISHED.items():
        (tmp_path / "stick" / repository).mkdir(parents=True)
        (tmp_path / "stick" / repository / "weights (1).bin").write_bytes(data)
    return tmp_path / "stick"


def test_files_are_found_in_a_folder_by_their_contents(stick):
    assert main(["models", "install", "--from", str(stick)]) == 0
    assert contents() == WHOLE


@pytest.mark.parametrize(
    ("harm", "message"),
    [
        (lambda file: file.write_bytes(file.read_bytes().upper()), r"weights \(1\).bin is damaged"),
        (lambda file: file.unlink(), "no whole copy of weights.bin from maker/two"),
        (lambda file: shutil.rmtree(file.parents[2]), "is not a folder"),
    ],
)
def test_a_bad_folder_installs_nothing(stick, harm, message):
    harm(stick / "maker" / "two" / "weights (1).bin")
    with pytest.raises(ModelError, match=message):
        install(stick)
    assert contents() == {}


def test_offline_the_error_offers_the_folder(tmp_path):
    offline = os.environ | {"HF_HUB_OFFLINE": "1", "HF_HUB_CACHE": str(tmp_path)}
    done = subprocess.run([sys.executable, "-m", "aes_desk", "models", "install"], env=offline, capture_output=True)
    assert done.returncode == 1 and b"from a folder" in done.stderr and b"Traceback" not in done.stderr
    assert contents() == {}


def test_the_real_encoder_installs_from_another_computers_folder_and_damage_stops_it(models, tmp_path, monkeypatch):
    monkeypatch.setenv("AES_DESK_MODELS", str(tmp_path))
    assert install(models) and loading.encoder_name()
    with next(tmp_path.glob("*/weights.safetensors")).open("r+b") as weights:
        weights.seek(50_000_000)
        weights.write(b"scratched")
    with pytest.raises(ModelError, match="damaged"):
        loading.load_encoder()
