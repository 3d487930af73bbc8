"""Remake resources/topics: python scripts/train_off_topic.py FOLDER_OF_CORPORA. It needs the encoder installed."""

import json
import sys
from collections.abc import Sequence
from dataclasses import asdict
from functools import cache
from itertools import product
from pathlib import Path

import numpy as np

from aes_desk.encoder.loading import load_topic_encoder
from aes_desk.experiments.corpora import load_corpora, load_small_prompts
from aes_desk.experiments.off_topic import fit, open_sets, planted_essays, tuning_sets, usual_word_shares
from aes_desk.text.aside.off_topic import WEIGHTS_FILE, weights_name
from aes_desk.text.aside.topic_evidence import WORD_SHARES_FILE


def main(data: Path) -> None:
    if (encoder := load_topic_encoder()) is None:
        sys.exit("Install the encoder first: aes-desk models install")
    vector = cache(lambda sentence: encoder.vectors([sentence])[0])

    def vectors(sentences: Sequence[str]) -> np.ndarray:
        return np.array([vector(sentence) for sentence in sentences])

    sets, small = tuning_sets(load_corpora(data)), open_sets(load_small_prompts(data))
    WORD_SHARES_FILE.write_text(json.dumps(usual_word_shares(sets), indent=0) + "\n", encoding="utf-8")
    stored = {}
    for has_encoder, has_task in product((False, True), repeat=2):
        meanings = vectors if has_encoder else None
        weights = fit(
            list(planted_essays(sets, meanings, has_task)), list(planted_essays(small, meanings, has_task, small=True))
        )
        stored[weights_name(has_encoder, has_task)] = {
            part: each.round(4).tolist() for part, each in asdict(weights).items()
        }
    WEIGHTS_FILE.write_text(json.dumps(stored, indent=1) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
