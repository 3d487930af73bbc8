"""The installed models, each loaded once in a process. Importing this module loads no library of theirs."""

import os
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from platformdirs import PlatformDirs

from aes_desk.encoder.catalogue import MINILM, ROBERTA

if TYPE_CHECKING:
    from aes_desk.encoder.minilm import TopicEncoder
    from aes_desk.encoder.roberta import Encoder


def models_folder() -> Path:
    return Path(
        os.environ.get("AES_DESK_MODELS") or PlatformDirs("AES Desk", appauthor=False).user_data_path / "models"
    )


def encoder_name() -> str | None:
    """None unless both models are installed."""
    return ROBERTA.name if all((models_folder() / model.name).is_dir() for model in (ROBERTA, MINILM)) else None


def load_encoder() -> "Encoder | None":
    return _encoder(models_folder() / ROBERTA.name) if encoder_name() else None


def load_topic_encoder() -> "TopicEncoder | None":
    return _topic_encoder(models_folder() / MINILM.name) if encoder_name() else None


@cache
def _encoder(folder: Path) -> "Encoder":
    from aes_desk.encoder.roberta import Encoder

    return Encoder(folder)


@cache
def _topic_encoder(folder: Path) -> "TopicEncoder":
    from aes_desk.encoder.minilm import TopicEncoder

    return TopicEncoder(folder)
