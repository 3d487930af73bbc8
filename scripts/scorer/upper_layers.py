"""Remake the map from the encoder's lower layers to the mean of its upper ones. No score is used.

python -m scripts.scorer.upper_layers DATA
"""

import argparse
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from scipy import linalg

from aes_desk.analysis.embedding import UPPER_LAYERS, unmasked
from aes_desk.experiments.corpora import ASAP, PERSUADE, TUNING_PROMPTS, load_corpora, load_small_prompts
from aes_desk.models.loading import load_encoder
from aes_desk.models.roberta import windows
from aes_desk.models.weights import weights_file
from aes_desk.text.tokens import fold

_ESSAYS, _EVERY_SMALL = slice(300, 350), 5
"""After those on which figures are reported."""
_SPAN, _RIDGE = 8, 30
"""The map serves means, so it is fitted to those of so many tokens."""


def texts(data: Path) -> list[str]:
    corpora = load_corpora(data)
    sets = (corpora[name][prompt] for name in (ASAP, PERSUADE) for prompt in TUNING_PROMPTS[name])
    small = [text for essays in load_small_prompts(data).values() for text in essays.prompt.texts]
    return [*(text for essays in sets for text in essays.prompt.texts[_ESSAYS]), *small[::_EVERY_SMALL]]


def spans(essays: list[str]) -> Iterator[np.ndarray]:
    """From one window of each essay: the lower state and the upper, side by side."""
    encoder, random = load_encoder(), np.random.default_rng(0)
    for text in (unmasked(fold(essay)) for essay in essays):
        _, starts, ends = encoder.tokenise(text)
        window = random.choice(np.array(windows(text, ends)))
        read = encoder.read(text[starts[window][0] : ends[window][-1]])
        rows = np.hstack([encoder.at_cut(read.ids), read.upper])
        yield rows[: len(rows) // _SPAN * _SPAN].reshape(-1, _SPAN, rows.shape[1]).mean(axis=1)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds asap, persuade and ellipse-more")
    lower, upper = np.hsplit(np.vstack(list(spans(texts(parser.parse_args().data))), dtype=float), 2)
    centre, spread = lower.mean(axis=0), lower.std(axis=0)
    rows = (lower - centre) / spread
    slopes = linalg.solve(rows.T @ rows + _RIDGE * np.eye(len(centre)), rows.T @ upper, assume_a="pos")
    exact = {"centre": centre.astype(np.float32), "upper.bias": upper.mean(axis=0).astype(np.float32)}
    np.savez_compressed(weights_file(UPPER_LAYERS), **exact | {"upper.weight": (slopes.T / spread).astype(np.float16)})
