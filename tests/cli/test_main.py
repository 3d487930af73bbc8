import errno
import subprocess
import sys
from argparse import Namespace
from pathlib import Path
from unittest.mock import Mock

import pytest

from aes_desk.cli.parser import parse
from aes_desk.cli.terminal import run_command, terminal_progress


@pytest.mark.parametrize(
    ("argv", "project", "demo"), [([], None, False), (["demo"], None, True), (["a.aesdesk"], Path("a.aesdesk"), False)]
)
def test_what_opens_the_window(argv, project, demo):
    assert parse(argv) == Namespace(run=None, project=project, demo=demo)


def test_a_mistyped_command_opens_no_window(capsys):
    with pytest.raises(SystemExit, match="2"):
        parse(["scor", "class.csv"])
    assert "Did you mean “score”?" in capsys.readouterr().err


@pytest.mark.parametrize("command", ["score", "inspect", "bench"])
def test_every_command_has_help(command, capsys):
    with pytest.raises(SystemExit, match="0"):
        parse([command, "--help"])
    assert f"usage: aes-desk {command}" in capsys.readouterr().out


@pytest.mark.parametrize(("error", "status"), [(KeyboardInterrupt, 130), (MemoryError, 1), (ZeroDivisionError, 70)])
def test_whatever_stops_a_command_is_one_line(error, status, capsys, private_home):
    def stop(_):
        raise error

    assert run_command(Namespace(run=stop)) == status
    assert len(capsys.readouterr().err.splitlines()) == 1
    assert len(list(private_home.glob("logs/*"))) == (status == 70)


def test_progress_in_a_log_is_a_line_for_each_stage(capsys):
    with terminal_progress() as progress:
        for done in range(100):
            progress("Reading", done, 100)
            progress("Scoring", done, 100)
    assert capsys.readouterr() == ("", "Reading\nScoring\n")


def test_the_entry_point_and_an_assignment_load_no_heavy_library():
    modules = "aes_desk.__main__, aes_desk.jobs.requests, aes_desk.library.sample"
    modules += ", aes_desk.assignment.intake.importing, aes_desk.analysis.quiz"
    code = f"import sys, {modules}; print(*{{'numpy', 'matplotlib', 'PySide6'}} & set(sys.modules))"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, check=True).stdout.split() == []


@pytest.mark.parametrize(
    ("platform", "filename", "status"), [("win32", None, 141), ("win32", "a?.csv", 70), ("linux", None, 70)]
)
def test_a_closed_pipe_is_an_invalid_argument_on_windows(monkeypatch, platform, filename, status):
    def run(args):
        raise OSError(errno.EINVAL, "Invalid argument", filename)

    monkeypatch.setattr("aes_desk.cli.terminal.sys", Namespace(**vars(sys) | {"platform": platform}))
    monkeypatch.setattr("aes_desk.cli.terminal.os", Mock())
    assert run_command(Namespace(run=run)) == status
