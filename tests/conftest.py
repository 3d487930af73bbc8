import os
from pathlib import Path

import pytest
from hypothesis import settings

pytest_plugins = ["tests.assignment.fixtures"]

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")

settings.register_profile("quick", max_examples=40, derandomize=True, deadline=None, database=None)
settings.load_profile("quick")


@pytest.fixture(autouse=True)
def private_home(tmp_path_factory, monkeypatch):
    """Keep settings, caches, backups and logs out of the real user's folders."""
    home = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("AES_DESK_HOME", str(home))
    return home


@pytest.fixture(scope="session")
def shared():
    """The folder that holds the public corpora (`data`) and sample inputs (`inputs`)."""
    folder = Path(os.environ.get("AES_DESK_SHARED", Path(__file__).parents[2] / "shared"))
    if not (folder / "data").is_dir():
        pytest.skip("the public corpora are absent; set AES_DESK_SHARED to the folder that holds data/")
    return folder
