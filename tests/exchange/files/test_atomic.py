import errno
import os
from pathlib import Path

import pytest

from aes_desk.exchange.files.atomic import write_whole
from aes_desk.support.errors import ExportError


@pytest.fixture
def target(tmp_path):
    path = tmp_path / "scores.csv"
    path.write_bytes(b"old")
    return path


def test_replaces_the_file_and_leaves_nothing_else(target):
    write_whole(target, b"new")
    assert [path.read_bytes() for path in target.parent.iterdir()] == [b"new"]


@pytest.mark.parametrize(
    ("owner", "step", "code", "message"),
    [
        (os, "fsync", errno.ENOSPC, "disk is full"),
        (Path, "open", errno.EACCES, "folder is read-only"),
        (Path, "open", errno.EROFS, "folder is read-only"),
        (Path, "replace", errno.EACCES, "open in another program"),
    ],
)
def test_a_failure_is_explained_and_changes_nothing(target, monkeypatch, owner, step, code, message):
    def fail(*args, **kwargs):
        raise OSError(code, os.strerror(code))

    with monkeypatch.context() as patch, pytest.raises(ExportError, match=f"scores.csv.*{message}"):
        patch.setattr(owner, step, fail)
        write_whole(target, b"new")
    assert [path.read_bytes() for path in target.parent.iterdir()] == [b"old"]


def test_an_input_is_refused_under_any_name(target):
    alias = target.with_name("alias.csv")
    alias.hardlink_to(target)
    with pytest.raises(ExportError, match="files that were read"):
        write_whole(alias, b"new", inputs=[target.with_name("gone.csv"), target])
    assert alias.read_bytes() == b"old"


@pytest.mark.parametrize(("name", "message"), [(".", "is a folder"), ("absent/scores.csv", "does not exist")])
def test_a_target_that_cannot_be_a_file_is_named(tmp_path, name, message):
    with pytest.raises(ExportError, match=message):
        write_whole(tmp_path / name, b"new")
