"""Install the last commit in each way that users do, in a new environment, and smoke-test each outside the checkout.

From a checkout: .venv/bin/python packaging/installs.py [wheel] [git] [bundle]
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

from build import SYSTEMS

ROOT = Path(__file__).resolve().parents[1]
WAYS = ("wheel", "git", "bundle")


class Trial:
    """A clone and a virtual environment, which has only what the package itself asks for."""

    def __init__(self, folder: Path) -> None:
        self._folder, self._clone = folder, folder / "clone"
        self._programs = folder / "venv" / ("Scripts" if sys.platform == "win32" else "bin")
        self._run("git", "clone", "--quiet", ROOT, self._clone)
        self._run(sys.executable, "-m", "venv", folder / "venv")

    def wheel(self) -> None:
        self._pip("wheel", "--no-deps", "--wheel-dir", self._folder, self._clone)
        self._install(*self._folder.glob("*.whl"))
        self._smoke(self._programs / "aes-desk")

    def git(self) -> None:
        """It makes the same wheel, so the main job is enough."""
        self._pip("uninstall", "--yes", "aes-desk")
        self._install(f"git+{self._clone.as_uri()}")
        self._smoke("--main-job", self._programs / "aes-desk")

    def bundle(self) -> None:
        packaging = self._clone / "packaging"
        self._install(self._clone, "--requirement", packaging / "requirements.txt")
        self._run(self._programs / "python", "-m", "aes_desk", "models", "install")
        self._run(self._programs / "python", "-m", "PyInstaller", "--log-level=WARN", packaging / "aes-desk.spec")
        programs = (self._folder / program.relative_to(ROOT) for program in SYSTEMS[sys.platform][1])
        self._smoke("--bundled", *programs)

    def _install(self, *what: str | Path) -> None:
        self._pip("install", "--constraint", self._clone / "constraints.txt", *what)

    def _pip(self, *arguments: str | Path) -> None:
        self._run(self._programs / "python", "-m", "pip", "--quiet", *arguments)

    def _smoke(self, *arguments: str | Path) -> None:
        self._run(sys.executable, self._clone / "packaging" / "smoke.py", *arguments)

    def _run(self, *command: str | Path) -> None:
        if subprocess.call(command, cwd=self._folder) != 0:
            sys.exit(f"Stopped, as this failed: {' '.join(map(str, command))}")


def main(ways: list[str]) -> None:
    os.environ.pop("PYTHONPATH", None)
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        trial = Trial(Path(folder))
        for way in ways:
            print(f"\n{way}", flush=True)
            getattr(trial, way)()


if __name__ == "__main__":
    if not set(sys.argv[1:]) <= set(WAYS):
        sys.exit(__doc__)
    main(sys.argv[1:] or list(WAYS))
