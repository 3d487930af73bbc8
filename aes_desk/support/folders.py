"""The program's bundled folders and the user's own. Each of the user's is made by whoever first writes to it."""

import hashlib
import os
from pathlib import Path

from platformdirs import PlatformDirs

from aes_desk.support.paths import resolved

_PACKAGE = Path(__file__).resolve().parents[1]
# A wheel maps these folders into the package; a checkout has them beside it.
_ROOT = _PACKAGE / "_bundled" if (_PACKAGE / "_bundled").is_dir() else _PACKAGE.parent

RESOURCES = _ROOT / "resources"
ICONS = _ROOT / "icons"
DOCS = _ROOT / "docs"
LANGUAGE_FOLDERS = _PACKAGE / "languages"
BUNDLED_MODELS = _PACKAGE / "_bundled" / "models"
"""Only a frozen bundle has this."""

SAMPLE_NOTICE = (
    "This is a sample. Its essays are model-written and the grades that came with them are model-labelled, "
    "so its figures say nothing about real classes."
)


_PLATFORM = PlatformDirs("AES Desk", appauthor=False)


def _folder(name: str, usual: Path) -> Path:
    home = os.environ.get("AES_DESK_HOME")
    return Path(home, name) if home else usual


def _tag(project: Path) -> str:
    path = resolved(project)
    return f"{path.stem[:40]}-{hashlib.sha256(os.fsencode(os.path.normcase(path))).hexdigest()[:12]}"


def settings_folder() -> Path:
    return _folder("settings", _PLATFORM.user_config_path)


def log_folder() -> Path:
    return _folder("logs", _PLATFORM.user_log_path)


def library_folder() -> Path:
    return _folder("library", _PLATFORM.user_data_path / "library")


def sample_folder() -> Path:
    return _folder("sample", _PLATFORM.user_data_path / "sample")


def models_folder() -> Path:
    if chosen := os.environ.get("AES_DESK_MODELS"):
        return Path(chosen)
    return BUNDLED_MODELS if BUNDLED_MODELS.is_dir() else _folder("models", _PLATFORM.user_data_path / "models")


def recovery_folder() -> Path:
    return _folder("recovered", _PLATFORM.user_data_path / "recovered")


def all_backups_folder() -> Path:
    return _folder("backups", _PLATFORM.user_data_path / "backups")


def backup_folder(project_id: str) -> Path:
    return all_backups_folder() / project_id


def all_caches_folder() -> Path:
    return _folder("cache", _PLATFORM.user_cache_path)


def cache_folder(project_id: str) -> Path:
    return all_caches_folder() / project_id


def version_1_folders(project: Path) -> tuple[Path, Path]:
    """The backups and the cache of a project that has no id yet, which are filed by its path."""
    return backup_folder(_tag(project)), cache_folder(_tag(project))


def lock_file(project: Path) -> Path:
    return _folder("locks", _PLATFORM.user_data_path / "locks") / f"{_tag(project)}.lock"
