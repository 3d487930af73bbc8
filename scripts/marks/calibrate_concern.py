"""Remake resources/marks/concern-calibration.npz: the chance from which a passage is flagged."""

from pathlib import Path

import numpy as np

from aes_desk.languages.english.concerns.detector import read_passages
from aes_desk.languages.english.concerns.rules import LABELS
from aes_desk.models.cache import Cache
from aes_desk.models.weights import Weights
from scripts.marks import concern_examples, corpora
from scripts.marks.corpora import save

ORDINARY_FLAGGED = 0.005
"""The share of ordinary essays, on prompts that training never saw, that the threshold flags."""
_ESSAYS_A_GROUP = 200


def peak(text: str, cache: Path | None) -> float:
    return float(read_passages(text, Cache(cache))["chances"].max(initial=0))


def main() -> None:
    args = corpora.parser(__doc__).parse_args()
    groups = corpora.unseen_by_concern(args.data, False, _ESSAYS_A_GROUP)
    peaks = [peak(text, args.cache) for texts in groups.values() for text in texts]
    threshold = float(np.quantile(peaks, 1 - ORDINARY_FLAGGED))
    print(f"Threshold {threshold:.3f}, from {len(peaks)} essays")
    held_out = concern_examples.written(held_out=True)
    for number, name in enumerate(("none", *LABELS)):
        flagged = [peak(passage, args.cache) >= threshold for passage, label in held_out if label == number]
        print(f"Held-out passages of {name}: {sum(flagged)} of {len(flagged)} flagged")
    save("concern-calibration", Weights({}), threshold=threshold)


if __name__ == "__main__":
    main()
