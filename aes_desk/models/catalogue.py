"""The models, where each comes from, and the SHA-256 of every file fetched or installed."""

import hashlib
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class PinnedFile:
    name: str
    size: int
    sha256: str

    def fits(self, path: Path) -> bool:
        """A quick look, at the size alone."""
        with suppress(OSError):
            return path.is_file() and path.stat().st_size == self.size
        return False

    def matches(self, path: Path) -> bool:
        if self.fits(path):
            with suppress(OSError), path.open("rb") as file:
                return hashlib.file_digest(file, "sha256").hexdigest() == self.sha256
        return False


@dataclass(frozen=True)
class PretrainedModel:
    name: str
    """Also its folder, and part of every cache key: other weights need another name."""
    purpose: str
    repository: str
    revision: str
    licence: str
    published: tuple[PinnedFile, ...]
    installed: tuple[PinnedFile, ...]
    """Each is made from the published file in the same place."""

    def seems_in(self, models: Path) -> bool:
        return all(file.fits(models / self.name / file.name) for file in self.installed)

    def is_whole_in(self, models: Path) -> bool:
        return all(file.matches(models / self.name / file.name) for file in self.installed)


_ROBERTA_TOKENISER = PinnedFile(
    "tokenizer.json", 1_355_863, "847bbeab6174d66a88898f729d52fa8d355fafe1bea101cf960dd404581df70e"
)
_MINILM_TOKENISER = PinnedFile(
    "tokenizer.json", 711_661, "da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0"
)
_DEBERTA_TOKENISER = PinnedFile(
    "tokenizer.json", 8_656_624, "5124ef2ead1a10a717703bc436de7f353da76d6340e4587719b42b1693707964"
)
_MINILM_GRAPH = (22_972_370, "afdb6f1a0e45b715d0bb9b11772f032c399babd23bfc31fed1c170afc848bdb1")

ROBERTA = PretrainedModel(
    name="distilroberta-base-int8",
    purpose="reads essays, for scores and marks",
    repository="distilbert/distilroberta-base",
    revision="fb53ab8802853c8e4fbdbcd0529f21fc6f459b2b",
    licence="Apache-2.0",
    published=(
        _ROBERTA_TOKENISER,
        PinnedFile(
            "model.safetensors", 331_055_963, "2b11ca9cf3d2cbb44cc1a93ad96aedc2894231ae6e33e2d2268c3d7b1ff97663"
        ),
    ),
    installed=(
        _ROBERTA_TOKENISER,
        PinnedFile(
            "weights.safetensors", 86_867_712, "3267b55195c0222e26b873a26e5f4adbdb9f340e81361c07240fa9fbbb5349fc"
        ),
    ),
)
MINILM = PretrainedModel(
    name="all-MiniLM-L6-v2-int8",
    purpose="finds passages that are off the topic",
    repository="Xenova/all-MiniLM-L6-v2",
    revision="751bff37182d3f1213fa05d7196b954e230abad9",
    licence="Apache-2.0",
    published=(_MINILM_TOKENISER, PinnedFile("onnx/model_quantized.onnx", *_MINILM_GRAPH)),
    installed=(_MINILM_TOKENISER, PinnedFile("model.onnx", *_MINILM_GRAPH)),
)
ENTAILMENT = PretrainedModel(
    name="nli-deberta-v3-xsmall-int8",
    purpose="tells whether a short answer bears out a key point or denies it",
    repository="cross-encoder/nli-deberta-v3-xsmall",
    revision="a150876415327c80daeff35ca6f68f5ed8cf5c24",
    licence="Apache-2.0",
    published=(
        _DEBERTA_TOKENISER,
        PinnedFile(
            "model.safetensors", 283_353_172, "4e4fc4977f8d29d2a164255c8f69b9d6c158deeb309bb5e70445b94666ccd9e9"
        ),
    ),
    installed=(
        _DEBERTA_TOKENISER,
        PinnedFile(
            "weights.safetensors", 72_319_856, "810abf51c9123cb5e2cc4248b3a8537d694e944fccdf30f567f3f7875efdf72d"
        ),
    ),
)
MODELS = (ROBERTA, MINILM, ENTAILMENT)

DOWNLOAD_MEGABYTES = round(sum(file.size for model in MODELS for file in model.published) / 1e6)
INSTALLED_MEGABYTES = round(sum(file.size for model in MODELS for file in model.installed) / 1e6)
