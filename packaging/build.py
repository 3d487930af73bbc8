"""Build this system's bundle in dist/, smoke-test it, and pack it for download."""

import os
import platform
import shutil
import subprocess
import sys
from pathlib import Path

from aes_desk import __version__
from aes_desk.support.folders import ICONS

HERE = Path(__file__).resolve().parent
DIST = HERE.parent / "dist"
FOLDER = DIST / "aes-desk"
APP = DIST / "AES Desk.app"


def run(*command: str | Path) -> None:
    if subprocess.call(command, cwd=HERE.parent) != 0:
        sys.exit(f"Stopped, as this failed: {' '.join(map(str, command))}")


def pack_linux(name: str) -> None:
    for file in (*(HERE / "linux").iterdir(), ICONS / "aes-desk.svg"):
        shutil.copy(file, FOLDER)
    shutil.make_archive(str(DIST / name), "gztar", DIST, FOLDER.name)


def pack_macos(name: str) -> None:
    image = HERE.parent / "build" / "image"
    shutil.rmtree(image, ignore_errors=True)
    # ditto keeps the links and attributes that the app's signature covers.
    run("ditto", APP, image / APP.name)
    (image / "Applications").symlink_to("/Applications")
    run("hdiutil", "create", "-ov", "-format", "UDZO", "-volname", APP.stem, "-srcfolder", image, DIST / f"{name}.dmg")


def pack_windows(name: str) -> None:
    compiler = shutil.which("iscc") or Path(os.environ["PROGRAMFILES(X86)"], "Inno Setup 6", "ISCC.exe")
    if not Path(compiler).is_file():
        sys.exit(f"The programs are in {FOLDER}. To make their installer too, install Inno Setup 6.")
    run(compiler, f"/DVersion={__version__}", f"/O{DIST}", f"/F{name}", HERE / "windows" / "aes-desk.iss")


SYSTEMS = {
    "linux": ("linux", [FOLDER / "aes-desk"], pack_linux),
    "darwin": ("macos", [APP / "Contents" / "MacOS" / "aes-desk"], pack_macos),
    "win32": ("windows", [FOLDER / "aes-desk.exe", FOLDER / "AES Desk.exe"], pack_windows),
}


def main() -> None:
    system, programs, pack = SYSTEMS[sys.platform]
    run(sys.executable, "-m", "PyInstaller", "--noconfirm", "--clean", HERE / "aes-desk.spec")
    run(sys.executable, HERE / "smoke.py", "--bundled", *programs)
    pack(f"aes-desk-{__version__}-{system}-{platform.machine().lower()}")


if __name__ == "__main__":
    main()
