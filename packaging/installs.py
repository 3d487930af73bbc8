"""Install AES Desk as users do, with no pins, in a new environment each time, and smoke-test it outside the checkout.

python3 dev.py installs [wheel] [git] [bundle] [lowest]
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

from build import SYSTEMS

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent
WAYS = ("wheel", "git", "bundle", "lowest")


class Trial:
    """A virtual environment, which has only what the package itself asks for."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._programs = folder / "venv" / ("Scripts" if sys.platform == "win32" else "bin")
        self._run(sys.executable, "-m", "venv", folder / "venv")

    def wheel(self) -> None:
        self._pip("wheel", "--no-deps", "--wheel-dir", self._folder, ROOT)
        self._pip("install", *self._folder.glob("*.whl"))
        self._smoke(self._programs / "aes-desk")

    def git(self) -> None:
        """The last commit. It makes the same wheel, so the main job is enough."""
        self._pip("install", f"git+{ROOT.as_uri()}")
        self._smoke("--main-job", self._programs / "aes-desk")

    def bundle(self) -> None:
        self._pip("install", ROOT, "--requirement", HERE / "requirements.txt")
        self._run(self._programs / "python", "-m", "aes_desk", "models", "install")
        self._run(self._programs / "python", "-m", "PyInstaller", "--log-level=WARN", HERE / "aes-desk.spec")
        programs = (self._folder / program.relative_to(ROOT) for program in SYSTEMS[sys.platform][1])
        self._smoke("--bundled", *programs)

    def lowest(self) -> None:
        """The oldest version of each dependency that pyproject.toml allows, through the smoke test and the tests."""
        python = self._programs / "python"
        self._pip("install", "uv")
        oldest = ("--resolution=lowest-direct", "--only-binary=:all:", "--link-mode=copy")
        self._run(python, "-m", "uv", "pip", "install", "--quiet", *oldest, "-r", ROOT / "pyproject.toml")
        self._pip("install", f"{ROOT}[dev]")
        self._smoke(self._programs / "aes-desk")
        self._run(python, "-m", "pytest", "--quiet", ROOT / "tests")

    def _pip(self, *arguments: str | Path) -> None:
        self._run(self._programs / "python", "-m", "pip", "--quiet", *arguments)

    def _smoke(self, *arguments: str | Path) -> None:
        self._run(sys.executable, HERE / "smoke.py", *arguments)

    def _run(self, *command: str | Path) -> None:
        if subprocess.call(command, cwd=self._folder) != 0:
            sys.exit(f"Stopped, as this failed: {' '.join(map(str, command))}")


def main(ways: list[str]) -> None:
    for name in ("PYTHONPATH", "PIP_CONSTRAINT"):
        os.environ.pop(name, None)
    for way in ways:
        print(f"\n{way}", flush=True)
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
            getattr(Trial(Path(folder)), way)()


if __name__ == "__main__":
    if not set(sys.argv[1:]) <= set(WAYS):
        sys.exit(__doc__)
    main(sys.argv[1:] or list(WAYS[:-1]))
