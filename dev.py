"""Set up a checkout of AES Desk, then run, test, check or bundle it.

python3 dev.py run [ARGS]     open the app; ARGS go to aes-desk
python3 dev.py test [ARGS]    run the tests; ARGS go to pytest
python3 dev.py check          lint, formatting, types and import layers
python3 dev.py bundle         build and smoke-test this system's download, in dist/
python3 dev.py installs       smoke-test a wheel, a git URL and a bundle, installed with no pins
"""

import ctypes
import hashlib
import importlib.util
import os
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

# Stands above every annotation, and the file keeps to the syntax of 3.6, so that an old Python gets this far.
if sys.version_info < (3, 11):  # noqa: UP036
    sys.exit(
        f"AES Desk needs Python 3.11 or newer, and this is {sys.version.split()[0]}. "
        "Install a newer Python and run dev.py with it."
    )

ROOT = Path(__file__).resolve().parent

# What Qt's Linux wheels link to but do not carry, with the Debian package of each.
QT_LIBRARIES = {
    "libEGL.so.1": "libegl1",
    "libGL.so.1": "libgl1",
    "libdbus-1.so.3": "libdbus-1-3",
    "libfontconfig.so.1": "libfontconfig1",
    "libglib-2.0.so.0": "libglib2.0-0",
    "libxkbcommon.so.0": "libxkbcommon0",
}
X11_LIBRARIES = {
    "libX11-xcb.so.1": "libx11-xcb1",
    "libxcb-cursor.so.0": "libxcb-cursor0",
    "libxcb-icccm.so.4": "libxcb-icccm4",
    "libxcb-keysyms.so.1": "libxcb-keysyms1",
    "libxcb-randr.so.0": "libxcb-randr0",
    "libxcb-shape.so.0": "libxcb-shape0",
    "libxcb-sync.so.1": "libxcb-sync1",
    "libxcb-xfixes.so.0": "libxcb-xfixes0",
    "libxkbcommon-x11.so.0": "libxkbcommon-x11-0",
}
FONT = "a font"

CHECKS = [
    ["-m", "ruff", "check", "."],
    ["-m", "ruff", "format", "--check", "."],
    ["-m", "mypy"],
    # The lint-imports script would break when the checkout is moved, and the package has no __main__.
    ["-c", "from importlinter.cli import lint_imports_command; lint_imports_command()"],
]


def say(message: str) -> None:
    """Set-up talks on stderr, so that the app's own output can be piped."""
    print(message, file=sys.stderr, flush=True)


def run_step(command: list[str]) -> bool:
    return subprocess.call(command, stdout=sys.stderr) == 0


def output_of(command: list[str]) -> bytes | None:
    """What a command prints, or None if it is absent or fails."""
    try:
        return subprocess.check_output(command, stderr=subprocess.DEVNULL)
    except (OSError, subprocess.CalledProcessError):
        return None


def can_load(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True


def missing_for_qt() -> list[str]:
    missing = [library for library in QT_LIBRARIES | X11_LIBRARIES if not can_load(library)]
    return missing if output_of(["fc-list"]) else [*missing, FONT]


def install_commands(missing: list[str]) -> list[list[str]]:
    """What root would run to supply `missing`; nothing under an unknown package manager."""
    libraries = [name for name in missing if name != FONT]
    if shutil.which("apt-get"):
        packages = [(QT_LIBRARIES | X11_LIBRARIES)[library] for library in libraries]
        fonts = ["fontconfig", "fonts-dejavu-core"] if FONT in missing else []
        return [["apt-get", "update"], ["apt-get", "install", "-y", *packages, *fonts]]
    if shutil.which("dnf"):
        fonts = ["fontconfig", "dejavu-sans-fonts"] if FONT in missing else []
        return [["dnf", "install", "-y", *(f"{library}()(64bit)" for library in libraries), *fonts]]
    return []


def root_prefix() -> list[str] | None:
    """The words that run a command as root without a password, or None if there are none."""
    if sys.platform != "win32" and os.geteuid() == 0:
        return []
    return None if output_of(["sudo", "-n", "true"]) is None else ["sudo", "-n"]


def prepare_linux() -> None:
    missing = missing_for_qt()
    if not missing:
        return
    commands, prefix = install_commands(missing), root_prefix()
    if commands and prefix is not None:
        say(f"Installing what Qt needs: {', '.join(missing)}")
        for command in commands:
            # One dead package source fails the update but seldom the install, so only the outcome is judged.
            run_step([*prefix, "env", "DEBIAN_FRONTEND=noninteractive", *command])
        missing = missing_for_qt()
        if not missing:
            return
    remedy = " && ".join(f"sudo {shlex.join(command)}" for command in install_commands(missing))
    message = f"Qt needs {', '.join(missing)}. Install with:\n\n    {remedy or 'your package manager'}\n"
    if not set(missing) <= X11_LIBRARIES.keys():
        sys.exit(message)
    say(f"{message}\nGoing on, as only a window on X11 needs these.")


def create_venv(folder: Path) -> None:
    if not (importlib.util.find_spec("venv") and importlib.util.find_spec("ensurepip")):
        sys.exit(
            "This Python lacks its venv module. On Debian and Ubuntu, install it with:\n\n"
            f"    sudo apt-get install python3.{sys.version_info.minor}-venv\n"
        )
    say(f"Making {folder}")
    if not run_step([sys.executable, "-m", "venv", "--clear", str(folder)]):
        sys.exit(f"Could not make {folder}. Check that you may write there and that the disk has room.")


def install(python: str, pins: Path, *what: str) -> None:
    pip = [python, "-m", "pip", "install", "--disable-pip-version-check", "--only-binary=:all:"]
    if not run_step([*pip, "--constraint", str(pins), *what]):
        sys.exit(
            "The libraries could not be installed; pip's reason is above. Check the network and try again. "
            "docs/reference/development.md lists the systems that the pinned versions support."
        )


def prepare_venv(root: Path) -> str:
    """Bring `root`/.venv up to date, and return its Python."""
    folder, pins = root / ".venv", root / "constraints.txt"
    python = str(folder / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python"))
    # This also fails in a half-made environment, and in one whose Python has been removed or upgraded.
    if output_of([python, "-I", "-c", "import pip"]) is None:
        create_venv(folder)
    # An editable install records the checkout's path, so a move counts as a change.
    wanted = hashlib.sha256(bytes(root) + (root / "pyproject.toml").read_bytes() + pins.read_bytes()).hexdigest()
    stamp = folder / "installed.sha256"
    if stamp.is_file() and stamp.read_text() == wanted:
        return python
    stamp.unlink(missing_ok=True)
    say("Installing the pinned libraries. The first time takes a few minutes.")
    install(python, pins, "--editable", f"{root}[dev]")
    stamp.write_text(wanted)
    return python


def prepare_encoder(python: str) -> None:
    if not run_step([python, "-m", "aes_desk", "models", "install"]):
        say("Going on without the encoder. Scores are less accurate, and the tests that need it are skipped.")


def main(arguments: list[str]) -> int:
    if arguments in (["-h"], ["--help"]):
        print(__doc__)
        return 0
    if arguments[:1] not in (["run"], ["test"], ["installs"]) and arguments not in (["check"], ["bundle"]):
        say(str(__doc__))
        return 2
    command, *rest = arguments
    if command != "check" and sys.platform == "linux":
        prepare_linux()
    python = prepare_venv(ROOT)
    if command != "check" and not (command == "run" and (rest[:1] == ["models"] or "--no-encoder" in rest)):
        prepare_encoder(python)
    if command == "run":
        return subprocess.call([python, "-m", "aes_desk", *rest])
    if command == "test":
        return subprocess.call([python, "-m", "pytest", *rest], cwd=ROOT)
    if command == "bundle":
        install(python, ROOT / "constraints.txt", "--requirement", str(ROOT / "packaging" / "requirements.txt"))
        return subprocess.call([python, str(ROOT / "packaging" / "build.py")])
    if command == "installs":
        return subprocess.call([python, str(ROOT / "packaging" / "installs.py"), *rest])
    failures = [check for check in CHECKS if subprocess.call([python, *check], cwd=ROOT) != 0]
    return 1 if failures else 0


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
