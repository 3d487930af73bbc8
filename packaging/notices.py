"""The third-party notices of a bundle, gathered from what is really installed."""

import platform
import re
import subprocess
import sys
import sysconfig
from collections.abc import Iterable, Iterator
from importlib import metadata
from pathlib import Path

from aes_desk.models.catalogue import MODELS, PretrainedModel
from aes_desk.support.folders import RESOURCES

_LICENCES = Path(__file__).parent / "licences"
_NOTICE_FILE = re.compile(
    r"(?!.*\.(pyc?|so|pyd)$)(.*\.dist-info/licenses/.*|(.*/)?(licen[cs]e|copying|notice)[^/]*)", re.I
)
# Their wheels lack the text of their licence, so licences/ supplies it.
_SUPPLIED = ("pyside6_essentials", "shiboken6", "tokenizers")
_RESOURCE_NOTICES = ("NOTICE.txt", "README.md")

Notice = tuple[str, str]


def notices(distributions: Iterable[metadata.Distribution], system_libraries: Iterable[str]) -> str:
    """`system_libraries` are the names of the files that were taken from a Debian or Ubuntu system."""
    sections = [
        *((path.stem, _read(path)) for path in sorted(_LICENCES.glob("*.txt"), key=lambda path: path.stem != "NOTICE")),
        *map(_model, MODELS),
        *((f"Data: {path.parent.name}", _read(path)) for name in _RESOURCE_NOTICES for path in _resources(name)),
        _python(),
        *map(distribution_notice, distributions),
        *_system(system_libraries),
    ]
    rule = "=" * 100
    return "\n".join(f"{rule}\n{title}\n{rule}\n\n{text.strip()}\n" for title, text in sections)


def distribution_notice(distribution: metadata.Distribution) -> Notice:
    about, title = distribution.metadata, f"{distribution.name} {distribution.version}"
    files = [file for file in distribution.files or [] if _NOTICE_FILE.fullmatch(str(file))]
    if not files and distribution.name.lower() not in _SUPPLIED:
        raise LookupError(f"{title} comes without a licence text. Add one to {_LICENCES} before bundling it.")
    facts = [
        *about.get_all("License-Expression", []),
        *about.get_all("Home-page", []),
        *about.get_all("Project-URL", []),
    ]
    return title, "\n\n".join(["\n".join(facts), *(f"--- {file}\n\n{_read(Path(file.locate()))}" for file in files)])


def _model(model: PretrainedModel) -> Notice:
    about = f"{model.repository} on the Hugging Face Hub, at revision {model.revision}. Licence: {model.licence}."
    is_changed = any(
        made.sha256 != source.sha256 for made, source in zip(model.installed, model.published, strict=True)
    )
    return f"Model: {model.name}", about + "\nChanged: its weights are rounded to 8-bit integers." * is_changed


def _resources(name: str) -> list[Path]:
    return sorted(RESOURCES.rglob(name))


def _python() -> Notice:
    folder = sys.base_prefix if sys.platform == "win32" else sysconfig.get_path("stdlib")
    # conda-forge's build calls it LICENSE_PYTHON.txt.
    return f"Python {platform.python_version()}", _read(min(Path(folder).glob("LICENSE*.txt")))


def _system(libraries: Iterable[str]) -> Iterator[Notice]:
    for library in sorted(libraries):
        package = subprocess.check_output(["dpkg-query", "--search", f"/*lib/*-linux-gnu/{library}"], text=True)
        yield library, _read(Path("/usr/share/doc", package.partition(":")[0], "copyright"))


def _read(path: Path) -> str:
    return path.read_text(encoding="utf-8", errors="replace")
