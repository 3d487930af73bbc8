"""The installed models, each loaded once in a process. Importing this module loads no library of theirs."""

from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from aes_desk.encoder.catalogue import MINILM, MODELS, ROBERTA, PretrainedModel
from aes_desk.support.errors import ModelError
from aes_desk.support.folders import models_folder

if TYPE_CHECKING:
    from aes_desk.encoder.minilm import TopicEncoder
    from aes_desk.encoder.roberta import Encoder


def encoder_name() -> str | None:
    """None unless every model is installed. A damaged one counts, so that it stops the work and is not passed over."""
    return ROBERTA.name if all((models_folder() / model.name).exists() for model in MODELS) else None


def load_encoder() -> "Encoder | None":
    return _encoder(models_folder()) if encoder_name() else None


def load_topic_encoder() -> "TopicEncoder | None":
    return _topic_encoder(models_folder()) if encoder_name() else None


def load_adapted_topic_encoder(adapter: str) -> "TopicEncoder":
    """MiniLM as fine-tuned by the bundled head of this name. The models must be installed."""
    return _adapted_topic_encoder(models_folder(), adapter)


@cache
def _adapted_topic_encoder(models: Path, adapter: str) -> "TopicEncoder":
    from aes_desk.encoder.adapting import adapted
    from aes_desk.encoder.heads import Head
    from aes_desk.encoder.minilm import TopicEncoder

    return TopicEncoder(_checked(MINILM, models), lambda graph: adapted(graph, Head.load(adapter)))


@cache
def _encoder(models: Path) -> "Encoder":
    from aes_desk.encoder.roberta import Encoder

    return Encoder(_checked(ROBERTA, models))


@cache
def _topic_encoder(models: Path) -> "TopicEncoder":
    from aes_desk.encoder.minilm import TopicEncoder

    return TopicEncoder(_checked(MINILM, models))


def _checked(model: PretrainedModel, models: Path) -> Path:
    """Damaged weights would load without complaint, and give wrong scores."""
    if not model.is_whole_in(models):
        raise ModelError(
            f"The encoder's files in {models / model.name} are damaged. Install it again, "
            "from the Help menu or with “aes-desk models install”, or delete that folder to work without it."
        )
    return models / model.name
