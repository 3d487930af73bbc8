import ast
import subprocess
import sys
import tomllib
from types import SimpleNamespace

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

import dev

SCRIPT = dev.ROOT / "dev.py"


@pytest.fixture
def linux(monkeypatch):
    """A pretend Debian machine, on which nothing is really run."""
    machine = SimpleNamespace(absent=set(), manager="apt-get", prefix=[], failing=None, commands=[])

    def run_step(command):
        machine.commands.append(command)
        if "install" in command and machine.failing != "install":
            machine.absent.clear()
        return machine.failing not in command

    monkeypatch.setattr(dev, "run_step", run_step)
    monkeypatch.setattr(dev, "can_load", lambda library: library not in machine.absent)
    monkeypatch.setattr(dev, "output_of", lambda command: b"" if dev.FONT in machine.absent else b"DejaVu Sans")
    monkeypatch.setattr(dev, "root_prefix", lambda: machine.prefix)
    monkeypatch.setattr(dev.shutil, "which", lambda name: name == machine.manager)
    return machine


@pytest.fixture
def checkout(tmp_path, monkeypatch):
    """A checkout whose `steps` record each use of venv and pip."""
    state = SimpleNamespace(root=tmp_path / "my checkout", steps=[], healthy=False, online=True)
    state.root.mkdir()
    (state.root / "pyproject.toml").write_text("[project]")
    (state.root / "constraints.txt").write_text("numpy==2.0")

    def run_step(command):
        state.steps.append(command[2])
        if command[2] == "pip":
            return state.online
        subprocess.run([*command, "--without-pip"], check=True)
        state.healthy = True
        return True

    monkeypatch.setattr(dev, "run_step", run_step)
    monkeypatch.setattr(dev, "output_of", lambda command: b"" if state.healthy else None)
    return state


@pytest.fixture
def calls(monkeypatch):
    """The commands that `main` starts; only the first one fails."""
    started = []

    def call(command, **options):
        started.append((command, options.get("cwd")))
        return 3 if len(started) == 1 else 0

    monkeypatch.setattr(dev, "prepare_linux", lambda: None)
    monkeypatch.setattr(dev, "prepare_venv", lambda root: "python")
    monkeypatch.setattr(dev, "run_step", lambda command: True)
    monkeypatch.setattr(dev.subprocess, "call", call)
    return started


def test_an_old_python_can_parse_the_script_and_is_told_what_it_needs():
    ast.parse(SCRIPT.read_text(encoding="utf-8"), feature_version=(3, 6))
    code = "import runpy, sys; sys.version_info = (3, 10); runpy.run_path(sys.argv[1])"
    result = subprocess.run([sys.executable, "-c", code, SCRIPT], capture_output=True, text=True)
    assert result.returncode == 1
    assert result.stderr.startswith("AES Desk needs Python 3.11 or newer")


def test_a_missing_venv_module_names_its_package(checkout, monkeypatch):
    monkeypatch.setitem(sys.modules, "ensurepip", None)
    with pytest.raises(SystemExit, match=r"apt-get install python3\.\d+-venv"):
        dev.prepare_venv(checkout.root)
    assert checkout.steps == []


@pytest.mark.parametrize("changed", ["pyproject.toml", "constraints.txt"])
def test_libraries_are_reinstalled_only_after_a_change(checkout, changed):
    dev.prepare_venv(checkout.root)
    python = dev.prepare_venv(checkout.root)
    assert subprocess.call([python, "-c", ""]) == 0
    assert checkout.steps == ["venv", "pip"]
    (checkout.root / changed).write_text("# changed")
    dev.prepare_venv(checkout.root)
    assert checkout.steps == ["venv", "pip", "pip"]


def test_a_moved_checkout_is_reinstalled(checkout):
    dev.prepare_venv(checkout.root)
    dev.prepare_venv(checkout.root.rename(checkout.root.with_name("moved")))
    assert checkout.steps == ["venv", "pip", "pip"]


def test_a_broken_environment_is_made_again(checkout):
    dev.prepare_venv(checkout.root)
    checkout.healthy = False
    dev.prepare_venv(checkout.root)
    assert checkout.steps == ["venv", "pip", "venv", "pip"]


def test_a_failed_install_is_tried_again(checkout):
    checkout.online = False
    with pytest.raises(SystemExit, match="could not be installed"):
        dev.prepare_venv(checkout.root)
    checkout.online = True
    dev.prepare_venv(checkout.root)
    assert checkout.steps == ["venv", "pip", "pip"]


def test_a_complete_system_is_left_alone(linux):
    dev.prepare_linux()
    assert linux.commands == []


@pytest.mark.parametrize("failing", [None, "update"])
def test_only_what_is_missing_is_installed(linux, failing):
    linux.absent, linux.prefix, linux.failing = {"libxcb-cursor.so.0", dev.FONT}, ["sudo", "-n"], failing
    dev.prepare_linux()
    command = " ".join(linux.commands[-1])
    assert command.startswith("sudo -n ")
    assert command.endswith("apt-get install -y libxcb-cursor0 fontconfig fonts-dejavu-core")


@pytest.mark.parametrize(
    ("manager", "remedy"),
    [
        ("apt-get", "sudo apt-get update && sudo apt-get install -y libegl1\n"),
        ("dnf", "sudo dnf install -y 'libEGL.so.1()(64bit)'\n"),
        ("pacman", "your package manager"),
    ],
)
def test_without_rights_the_command_is_printed(linux, manager, remedy):
    linux.absent, linux.manager, linux.prefix = {"libEGL.so.1"}, manager, None
    with pytest.raises(SystemExit, match=r"libEGL\.so\.1") as stop:
        dev.prepare_linux()
    assert remedy in str(stop.value)
    assert linux.commands == []


def test_a_failed_system_install_stops_with_the_command(linux):
    linux.absent, linux.failing = {"libGL.so.1"}, "install"
    with pytest.raises(SystemExit, match="install -y libgl1"):
        dev.prepare_linux()


def test_missing_x11_libraries_alone_do_not_stop_the_work(linux, capsys):
    linux.absent, linux.prefix = {"libxcb-cursor.so.0"}, None
    dev.prepare_linux()
    assert "install -y libxcb-cursor0" in capsys.readouterr().err


@pytest.mark.parametrize(("command", "module", "folder"), [("run", "aes_desk", None), ("test", "pytest", dev.ROOT)])
def test_arguments_and_exit_status_pass_through(calls, command, module, folder):
    assert dev.main([command, "--help", "two words"]) == 3
    assert calls == [(["python", "-m", module, "--help", "two words"], folder)]


@pytest.mark.parametrize(
    ("arguments", "wanted"),
    [("run", True), ("test -q", True), ("run models status", False), ("run score a.csv --no-encoder", False)],
)
def test_the_encoder_is_set_up_and_a_failure_does_not_stop_the_work(calls, monkeypatch, capsys, arguments, wanted):
    steps = []
    monkeypatch.setattr(dev, "run_step", steps.append)
    dev.main(arguments.split())
    assert steps == [["python", "-m", "aes_desk", "models", "install"]] * wanted
    assert ("without the encoder" in capsys.readouterr().err, len(calls)) == (wanted, 1)


def test_one_failed_check_fails_the_command_and_the_rest_still_run(calls):
    assert dev.main(["check"]) == 1
    assert len(calls) == len(dev.CHECKS)


def test_bundling_installs_its_pinned_tools_first(calls, monkeypatch):
    steps = []
    monkeypatch.setattr(dev, "run_step", lambda command: steps.append(command) is None)
    assert dev.main(["bundle"]) == 3
    assert steps[0][-2:] == ["models", "install"]
    assert steps[1][-4::2] == ["--constraint", "--requirement"]
    assert calls == [(["python", str(dev.ROOT / "packaging" / "build.py")], None)]


@pytest.mark.parametrize("arguments", [[], ["tset"], ["check", "--fix"]])
def test_wrong_arguments_get_the_usage(calls, capsys, arguments):
    assert dev.main(arguments) == 2
    assert "dev.py run" in capsys.readouterr().err
    assert calls == []


@pytest.mark.parametrize("system", ["linux x86_64", "win32 AMD64", "darwin arm64", "darwin x86_64"])
def test_every_dependency_is_pinned_within_its_range(system):
    def needed(lines):
        machine = dict(zip(("sys_platform", "platform_machine"), system.split(), strict=True))
        return [each for each in map(Requirement, lines) if not each.marker or each.marker.evaluate(machine)]

    project = tomllib.loads((dev.ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    pins = needed((dev.ROOT / "constraints.txt").read_text(encoding="utf-8").splitlines())
    assert all([clause.operator for clause in pin.specifier] == ["=="] for pin in pins)
    bundling = (dev.ROOT / "packaging" / "requirements.txt").read_text(encoding="utf-8").splitlines()
    for wanted in needed(project["dependencies"] + project["optional-dependencies"]["dev"] + bundling):
        versions = [c.version for pin in pins if pin.name == canonicalize_name(wanted.name) for c in pin.specifier]
        assert versions, f"{wanted.name} has no pin; docs/reference/development.md says how to refresh the pins"
        assert all(version in wanted.specifier for version in versions), wanted
