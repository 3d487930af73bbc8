"""The user's own folders. Each is made by whoever first writes to it."""

import hashlib
import os
from pathlib import Path

from platformdirs import PlatformDirs

from aes_desk.support.bundled import BUNDLED_MODELS

_PLATFORM = PlatformDirs("AES Desk", appauthor=False)


def _folder(name: str, usual: Path) -> Path:
    home = os.environ.get("AES_DESK_HOME")
    return Path(home, name) if home else usual


def _tag(project: Path) -> str:
    """Made from the path alone, so that a project too damaged to read still leads to its backups."""
    digest = hashlib.sha256(os.fsencode(os.path.normcase(project.resolve()))).hexdigest()
    return f"{project.resolve().stem[:40]}-{digest[:12]}"


def settings_folder() -> Path:
    return _folder("settings", _PLATFORM.user_config_path)


def log_folder() -> Path:
    return _folder("logs", _PLATFORM.user_log_path)


def sample_folder() -> Path:
    return _folder("sample", _PLATFORM.user_data_path / "sample")


def models_folder() -> Path:
    if chosen := os.environ.get("AES_DESK_MODELS"):
        return Path(chosen)
    return BUNDLED_MODELS if BUNDLED_MODELS.is_dir() else _folder("models", _PLATFORM.user_data_path / "models")


def cache_folder(project: Path) -> Path:
    return _folder("cache", _PLATFORM.user_cache_path) / _tag(project)


def backup_folder(project: Path) -> Path:
    return _folder("backups", _PLATFORM.user_data_path / "backups") / _tag(project)


def lock_file(project: Path) -> Path:
    return _folder("locks", _PLATFORM.user_data_path / "locks") / f"{_tag(project)}.lock"
