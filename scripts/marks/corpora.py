"""The essays on which the marks are trained and judged, and the saving of what is trained."""

import argparse
import csv
import gzip
import json
import random
import zlib
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from aes_desk.models.cache import Arrays, Cache, CacheKey
from aes_desk.models.catalogue import ROBERTA
from aes_desk.models.loading import load_encoder
from aes_desk.models.roberta import Encoder
from aes_desk.models.weights import Weights, weights_file
from aes_desk.text.analysed import analysed
from aes_desk.text.annotation import ELEMENTS

UNLABELLED = len(ELEMENTS)
HELD_OUT = (
    ("driverless-cars", "community-service"),
    ("distance-learning", "exploring-venus"),
    ("seeking-multiple-opinions", "car-free-cities", "cell-phones-at-school"),
)
"""The prompts that each argument network never sees."""
ENCODED = 2200
"""How many of the labelled arguments the encoder reads. The rest teach through their wording and layout alone."""


def parser(description: str | None) -> argparse.ArgumentParser:
    made = argparse.ArgumentParser(description=description)
    made.add_argument("data", type=Path, help="the folder of corpora")
    made.add_argument("--cache", type=Path, help="a folder that keeps the encoder's outputs between runs")
    return made


def rows(data: Path, pattern: str) -> list[dict[str, str]]:
    """The rows of the matching tables, shuffled the same way each time."""
    found: list[dict[str, str]] = []
    for path in sorted(data.glob(f"{pattern}.csv")):
        with path.open(encoding="utf-8-sig", newline="") as file:
            found += csv.DictReader(file)
    if not found:
        raise SystemExit(f"{data} has no {pattern}.csv")
    random.Random(0).shuffle(found)
    return found


def essays(data: Path, pattern: str, count: int | None = None) -> list[str]:
    return [row["essay"] for row in rows(data, pattern)[:count]]


def is_reported(text: str) -> bool:
    """Half of the held-out essays guide choices and calibration. Figures come from the other half."""
    return zlib.crc32(text.encode()) % 2 == 1


def unseen_by_concern(data: Path, reported: bool, each: int) -> dict[str, list[str]]:
    """Ordinary essays on prompts that the concern network was not trained on, by the pattern of their tables."""
    patterns = ("persuade/seeking*", "persuade/exploring-venus", "ellipse/[e-s]*", "ellipse/[t-z]*")
    others = ("asap/set2", "asap/set[46]", "asap/set8", *(["summaries/*"] if reported else []))
    return {
        pattern: [text for text in essays(data, pattern) if is_reported(text) == reported][:each]
        for pattern in (*patterns, *others)
    }


@dataclass(frozen=True)
class LabelledArgument:
    prompt: str
    text: str
    score: int
    """Zero where the corpus gives none."""
    spans: list[tuple[str, int, int]]

    @property
    def is_reported(self) -> bool:
        return is_reported(self.text)

    def has(self) -> np.ndarray:
        return np.isin(ELEMENTS, [label for label, _, _ in self.spans])

    def sentence_labels(self) -> np.ndarray:
        """For each sentence, the index of the element that covers most of it, or `UNLABELLED`."""
        cover = np.full(len(self.text), UNLABELLED)
        for label, start, end in self.spans:
            cover[start:end] = ELEMENTS.index(label)
        return np.array([np.bincount(cover[start:end]).argmax() for start, end in analysed(self.text).sentences])


def arguments(data: Path) -> list[LabelledArgument]:
    with gzip.open(data / "argument" / "persuade.jsonl.gz", "rt", encoding="utf-8") as file:
        lines = map(json.loads, file)
        found = [LabelledArgument(row["prompt"], row["text"], row["score"] or 0, row["spans"]) for row in lines]
    random.Random(0).shuffle(found)
    return found


def installed_encoder() -> Encoder:
    encoder = load_encoder()
    if encoder is None:
        raise SystemExit("Install the encoder first: aes-desk models install")
    return encoder


def sentence_vectors(text: str, cache: Path | None) -> np.ndarray:
    def read(text: str) -> Arrays:
        return {"sentences": installed_encoder().read(text).span_means(analysed(text).sentences).astype(np.float16)}

    return Cache(cache).get(CacheKey("sentence-vectors", ROBERTA.name, 1), text, read)["sentences"]


def as_head(module: Any) -> Weights:
    """Rounded as it will be stored, so that calibration sees what ships."""
    return Weights({name: weight.half().float().numpy() for name, weight in module.state_dict().items()})


def save(name: str, head: Weights, **exact: np.ndarray | float) -> None:
    halved = {key: weight.astype(np.float16) for key, weight in head.weights.items()}
    np.savez_compressed(path := weights_file(f"marks/{name}"), allow_pickle=False, **halved, **exact)
    print(f"Wrote {path.name}, {path.stat().st_size / 1e6:.1f} MB")
