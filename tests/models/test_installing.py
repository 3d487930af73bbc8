import errno
import hashlib
import json
import os
import shutil
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

import pytest
from huggingface_hub import constants

from aes_desk.__main__ import main
from aes_desk.cli import models as command
from aes_desk.models import installing, loading
from aes_desk.models.catalogue import MODELS, PinnedFile, PretrainedModel
from aes_desk.models.installing import discard_unfinished, install
from aes_desk.support.errors import ModelError
from aes_desk.support.folders import RESOURCES, models_folder
from aes_desk.support.messages import Cancelled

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
    """A hub on this machine, reached through the real client. `sends` is what it gives for each repository.

    A download drops after `most` bytes, and once `budget` bytes are spent. A `block` is a filter's status.
    """
    state = SimpleNamespace(sends=dict(PUBLISHED), downloads=[], agents=set(), most=None, budget=10**6, block=None)
    state.takes_ranges = True

    class Handler(BaseHTTPRequestHandler):
        def do_HEAD(self):
            state.agents.add(self.headers["User-Agent"])
            repository, _, rest = self.path[1:].partition("/resolve/")
            self.data = state.sends.get(repository) if rest == f"{REVISION}/onnx/weights.bin" else None
            start = int(self.headers.get("Range", "bytes=0-")[6:-1]) if state.takes_ranges else 0
            self.send_response(state.block or ((206 if start else 200) if self.data else 404))
            self.data = b"<html>Blocked</html>" if state.block else (self.data or b"")[start:]
            self.send_header("Content-Type", "text/html" if state.block else "application/octet-stream")
            self.send_header("X-Repo-Commit", REVISION)
            self.send_header("ETag", f'"{len(state.downloads)}"')
            self.send_header("Content-Length", str(len(self.data)))
            self.end_headers()

        def do_GET(self):
            self.do_HEAD()
            state.downloads.append(self.path.split("/")[2])
            sent = self.data[: state.most][: state.budget]
            state.budget -= len(sent)
            self.wfile.write(sent)

        def log_message(self, *arguments):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        thread = threading.Thread(target=server.serve_forever, args=(0.01,))
        thread.start()
        template = f"http://127.0.0.1:{server.server_port}/{{repo_id}}/resolve/{{revision}}/{{filename}}"
        monkeypatch.setattr(constants, "HUGGINGFACE_CO_URL_TEMPLATE", template)
        monkeypatch.setattr(constants, "HF_HUB_DISABLE_IMPLICIT_TOKEN", True)
        monkeypatch.setattr(time, "sleep", lambda seconds: None)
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
    assert status(capsys) == (False, ["missing", "missing"]) and not loading.installed_models()
    assert main(["models", "install"]) == main(["models", "install"]) == 0
    assert "already installed" in capsys.readouterr().out
    assert (contents(), hub.downloads) == (WHOLE, ["one", "two"])
    assert status(capsys) == (True, ["installed", "installed"]) and loading.all_installed()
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
    assert message in capsys.readouterr().err and status(capsys) == (False, ["missing", "missing"])
    assert list(contents().values()) == [PUBLISHED["maker/one"]]
    hub.sends = PUBLISHED
    assert install() and contents() == WHOLE and hub.downloads.count("one") == 1


def test_a_connection_that_keeps_dropping_gets_each_byte_once(hub):
    hub.most, hub.budget = 100, sum(map(len, PUBLISHED.values()))
    assert install() and contents() == WHOLE


@pytest.mark.parametrize(("takes_ranges", "needed"), [(True, 710), (False, 910)])
def test_the_next_try_goes_on_where_the_network_failed(hub, takes_ranges, needed):
    hub.budget = 800
    with pytest.raises(ModelError, match="go on where it stopped"):
        install()
    hub.budget, hub.takes_ranges = needed, takes_ranges
    assert install() and contents() == WHOLE


@pytest.mark.parametrize("answer", [200, 403, 407, 451, 503])
def test_a_filters_refusal_is_explained(hub, answer):
    hub.block = answer
    with pytest.raises(ModelError, match=r"web filter.*allow 127\.0\.0\.1.*from a folder"):
        install()
    hub.block = None
    assert install() and contents() == WHOLE


def test_the_models_are_installed_though_a_scanner_holds_them(hub, scanner):
    assert install() and contents() == WHOLE and scanner


def test_a_failure_after_the_download_does_not_cost_another(hub, monkeypatch):
    with monkeypatch.context() as patch, pytest.raises(ModelError, match="cannot be installed"):
        patch.setattr(installing.os, "fsync", lambda descriptor: os.close(-1))
        install()
    assert install() and (contents(), hub.downloads) == (WHOLE, ["one", "two"])


@pytest.mark.parametrize("harm", [lambda file: file.write_bytes(b"first"), lambda file: file.unlink()])
def test_a_model_that_is_cut_short_stops_scoring(tmp_path, capsys, harm):
    for model in MODELS:
        (models_folder() / model.name).mkdir(parents=True)
        (models_folder() / model.name / "tokenizer.json").touch()
        harm(models_folder() / model.name / "tokenizer.json")
    scores = tmp_path / "scores.csv"
    assert main(["score", str(RESOURCES / "sample" / "class.csv"), "--scale", "1-6", "--out", str(scores)]) == 1
    said = capsys.readouterr().err
    assert "are damaged" in said and "not installed" not in said and not scores.exists()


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
    assert install(models) and loading.all_installed()
    with next(tmp_path.glob("*/weights.safetensors")).open("r+b") as weights:
        weights.seek(50_000_000)
        weights.write(b"scratched")
    with pytest.raises(ModelError, match="damaged"):
        loading.load_encoder()
