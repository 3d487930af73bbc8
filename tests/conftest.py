import errno
import os
import sys
from collections import Counter
from functools import partial
from pathlib import Path

import pytest
from hypothesis import settings

from aes_desk.models.loading import all_installed, load_encoder, load_topic_encoder
from aes_desk.support.folders import models_folder

pytest_plugins = ["tests.assignment.fixtures", "tests.jobs.fixtures"]

# The programs that tests start run this checkout too, whether or not it is installed.
os.environ["PYTHONPATH"] = str(Path(__file__).parents[1])

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
if sys.platform == "win32":
    # Offscreen, Qt reads fonts from one folder instead of asking Windows.
    os.environ.setdefault("QT_QPA_FONTDIR", str(Path(os.environ["SYSTEMROOT"], "Fonts")))
elif sys.platform == "darwin":
    # Offscreen, Qt asks for "Sans Serif", and warns that macOS has no such family before using another.
    os.environ.setdefault("QT_LOGGING_RULES", "qt.qpa.fonts.warning=false")

# Only a test that asks for the encoder finds it, so the rest are fast and the same on every machine.
INSTALLED_MODELS = models_folder()
os.environ["AES_DESK_MODELS"] = str(Path(__file__).with_name("no-models"))

settings.register_profile("quick", max_examples=40, derandomize=True, deadline=None, database=None)
settings.load_profile("quick")


@pytest.fixture(autouse=True)
def private_home(tmp_path_factory, monkeypatch):
    """Keep settings, caches, backups and logs out of the real user's folders."""
    home = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("AES_DESK_HOME", str(home))
    monkeypatch.setenv("AES_DESK_MODELS", str(home / "models"))
    return home


@pytest.fixture
def models(private_home, monkeypatch):
    """The folder of the real encoder, which the product now finds installed. Never write to it."""
    monkeypatch.setenv("AES_DESK_MODELS", str(INSTALLED_MODELS))
    if not all_installed():
        pytest.skip("the encoder is not installed; run `aes-desk models install`")
    return INSTALLED_MODELS


@pytest.fixture
def encoder(models):
    return load_encoder()


@pytest.fixture
def topic_encoder(models):
    return load_topic_encoder()


@pytest.fixture
def no_file_ids(monkeypatch):
    """As on WebDAV under Windows."""
    real = os.stat
    monkeypatch.setattr(os, "stat", lambda *a, **k: os.stat_result(((found := real(*a, **k))[0], 0, *found[2:])))


@pytest.fixture
def scanner(monkeypatch):
    """As a virus scanner on Windows, refuses the first two tries to rename each file. Counts the tries by path."""
    tries = Counter()

    def held(move, source, target, **options):
        tries[source] += 1
        if tries[source] <= 2 and Path(source).exists():
            raise PermissionError(errno.EACCES, "The file is being used by another process", str(source))
        move(source, target, **options)

    for name in ("rename", "replace"):
        monkeypatch.setattr(os, name, partial(held, getattr(os, name)))
    return tries


@pytest.fixture(scope="session")
def shared():
    """The folder that holds the public corpora (`data`) and sample inputs (`inputs`)."""
    folder = Path(os.environ.get("AES_DESK_SHARED", Path(__file__).parents[2] / "shared"))
    if not (folder / "data").is_dir():
        pytest.skip("the public corpora are absent; set AES_DESK_SHARED to the folder that holds data/")
    return folder
