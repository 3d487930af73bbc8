import argparse
import errno
import sys
from unittest.mock import Mock

import pytest

from aes_desk.cli.terminal import run_command


@pytest.mark.parametrize(
    ("platform", "filename", "status"), [("win32", None, 141), ("win32", "a?.csv", 70), ("linux", None, 70)]
)
def test_a_closed_pipe_is_an_invalid_argument_on_windows(monkeypatch, platform, filename, status):
    def run(args):
        raise OSError(errno.EINVAL, "Invalid argument", filename)

    monkeypatch.setattr("aes_desk.cli.terminal.sys", argparse.Namespace(**vars(sys) | {"platform": platform}))
    monkeypatch.setattr("aes_desk.cli.terminal.os", Mock())
    assert run_command(argparse.Namespace(run=run)) == status
