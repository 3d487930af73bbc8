"""Remake resources/marks/concern-calibration.npz: the odds under which a passage is dropped, and the chance from which
one is flagged.
"""

import random
from pathlib import Path

import numpy as np

from aes_desk.languages.english.concerns import network
from aes_desk.languages.english.concerns.detector import passages, read_passages
from aes_desk.languages.english.concerns.rules import LABELS
from aes_desk.languages.english.concerns.wording import plain
from aes_desk.models.cache import Cache
from aes_desk.models.weights import Weights
from aes_desk.text.analysed import analysed
from scripts.marks import concern_examples, corpora
from scripts.marks.corpora import save

ORDINARY_FLAGGED = 0.005
"""The share of ordinary essays, on prompts that training never saw, that the threshold flags."""
_ESSAYS_A_GROUP = 200
_VARIANTS, _MARGIN = 10, 0.5
"""A floor lies so many standard deviations under the lowest disclosure's odds."""


def floors(fillers: list[str]) -> np.ndarray:
    """From held-out disclosures, misspelt and run on into other sentences, to which all four models give even odds."""
    chance, held_out = random.Random(0), [text for text, label in concern_examples.written(held_out=True) if label]
    texts = (analysed(concern_examples.varied(text, fillers, chance)) for text in held_out * _VARIANTS)
    wordings = sorted({plain(text[place]) for text in texts for place in passages(text)})
    pairs = zip(wordings, network.screen(wordings).sum(axis=1).tolist(), strict=True)
    odds = np.array([[network.by_words(wording), *network.running_odds(wording, first)] for wording, first in pairs])
    likely = odds[odds[:, -1] >= 0, :-1]
    return likely.min(axis=0) - _MARGIN * likely.std(axis=0)


def peak(text: str, cache: Path | None) -> float:
    return float(read_passages(text, Cache(cache))["chances"].max(initial=0))


def main() -> None:
    args = corpora.parser(__doc__).parse_args()
    groups = corpora.unseen_by_concern(args.data, False, _ESSAYS_A_GROUP)
    lowest = floors(concern_examples.ordinary(args.data))
    print(f"Floors {lowest.round(2)}")
    # The detector reads them from the file.
    save("concern-calibration", Weights({}), floors=lowest)
    peaks = [peak(text, args.cache) for texts in groups.values() for text in texts]
    threshold = float(np.quantile(peaks, 1 - ORDINARY_FLAGGED))
    print(f"Threshold {threshold:.3f}, from {len(peaks)} essays")
    held_out = concern_examples.written(held_out=True)
    for number, name in enumerate(("none", *LABELS)):
        flagged = [peak(passage, args.cache) >= threshold for passage, label in held_out if label == number]
        print(f"Held-out passages of {name}: {sum(flagged)} of {len(flagged)} flagged")
    save("concern-calibration", Weights({}), floors=lowest, threshold=threshold)


if __name__ == "__main__":
    main()
