"""Remake the scorer's heads, with and without the encoder: python scripts/train_heads.py DATA [--cache DIR]"""

import argparse
from dataclasses import replace
from pathlib import Path

from aes_desk.cli.progress import terminal_progress
from aes_desk.experiments.choices import BenchSettings
from aes_desk.experiments.lab import Lab
from aes_desk.features.heads import heads_file

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds asap, persuade, ellipse and ellipse-more")
    parser.add_argument("--cache", type=Path)
    args = parser.parse_args()
    for use_encoder in (False, True):
        with terminal_progress() as progress:
            trainer = Lab(args.data, BenchSettings(use_encoder=use_encoder, cache=args.cache), progress).trainer
        replace(trainer.fit(), error=trainer.error()).save(heads_file(use_encoder))
