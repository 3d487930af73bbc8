"""The installed models, each loaded once in a process. Importing this module loads no library of theirs."""

from pathlib import Path
from typing import TYPE_CHECKING

from aes_desk.models.catalogue import ENTAILMENT, MINILM, MODELS, ROBERTA, PretrainedModel
from aes_desk.models.threads import once
from aes_desk.support.errors import ModelError
from aes_desk.support.folders import models_folder

if TYPE_CHECKING:
    from aes_desk.models.deberta import EntailmentModel
    from aes_desk.models.minilm import TopicEncoder
    from aes_desk.models.roberta import Encoder


Models = frozenset[PretrainedModel]
"""The models that an analysis may use. Each step asks for its own, and does without if that is absent."""

NO_MODELS: Models = frozenset()


def installed_models() -> Models:
    """A damaged one counts, so that it stops the work and is not passed over."""
    return frozenset(model for model in MODELS if (models_folder() / model.name).exists())


def all_installed() -> bool:
    return installed_models() == set(MODELS)


def model_names(models: Models) -> str:
    """As it is stored with whatever they have made."""
    return "+".join(sorted(model.name for model in models))


def load_encoder() -> "Encoder":
    return _encoder(models_folder())


def load_topic_encoder(adapter: str = "") -> "TopicEncoder":
    """MiniLM, perhaps as fine-tuned by the shipped weights of this name."""
    return _topic_encoder(models_folder(), adapter)


def load_entailment_model() -> "EntailmentModel":
    return _entailment_model(models_folder())


@once
def _entailment_model(models: Path) -> "EntailmentModel":
    from aes_desk.models.deberta import EntailmentModel

    return EntailmentModel(_checked(ENTAILMENT, models))


@once
def _encoder(models: Path) -> "Encoder":
    from aes_desk.models.roberta import Encoder

    return Encoder(_checked(ROBERTA, models))


@once
def _topic_encoder(models: Path, adapter: str) -> "TopicEncoder":
    from aes_desk.models.minilm import TopicEncoder
    from aes_desk.models.weights import shipped_weights

    return TopicEncoder(_checked(MINILM, models), shipped_weights(adapter) if adapter else None)


def _checked(model: PretrainedModel, models: Path) -> Path:
    """Damaged weights would load without complaint, and give wrong scores."""
    if not (models / model.name).exists():
        raise ModelError("The encoder is not installed. Install it with “aes-desk models install”, or go without it.")
    if not model.is_whole_in(models):
        raise ModelError(
            f"The encoder's files in {models / model.name} are damaged. Install it again, "
            "from the Help menu or with “aes-desk models install”, or delete that folder to work without it."
        )
    return models / model.name
